"""Which mark counts: among attempts, and between an assignment and its resits. Every page and export asks here."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from quizapp.assignments.models import Assignment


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


def raised_by_resit(first: Assignment, own: float | None, resit: Assignment, score: float) -> float | None:
    """The mark out of the first sitting's total that a resit's `score` gives, if that is better than their `own`."""
    percent = min(100 * score / resit.marks, 100 if resit.cap is None else resit.cap)
    raised = round(percent * first.marks / 100, 10)
    return raised if own is None or raised > round(own, 10) else None
