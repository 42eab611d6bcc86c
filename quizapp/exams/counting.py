"""Which of a student's attempts counts. Every page and export asks here."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar


class Scored(Protocol):
    @property
    def score(self) -> float | None: ...

    @property
    def provisional(self) -> bool: ...


S = TypeVar("S", bound=Scored)


def counted(rule: str, attempts: Sequence[S], is_known: Callable[[S], bool] = lambda _: True) -> tuple[S | None, bool]:
    """The attempt that counts so far, and whether a teacher's review could still change the mark.

    `attempts` are in order, and only marked ones for which `is_known` holds are considered.
    """
    eligible = attempts[:1] if rule == "first" else attempts
    marked = [attempt for attempt in eligible if attempt.score is not None and is_known(attempt)]
    if not marked:
        return None, False
    if rule == "best":
        return max(marked, key=lambda attempt: attempt.score or 0), any(attempt.provisional for attempt in marked)
    return marked[-1], marked[-1].provisional
