"""The term mark: a weighted mean, perhaps of only some assignments."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

_NO_GAIN = 1e-9


class Weighted(NamedTuple):
    percent: float
    weight: float


def term_mark(marks: Mapping[int, Weighted], best_of: int | None) -> tuple[float | None, set[int]]:
    """The highest mean that any `best_of` of the marks have, and the keys of those marks."""

    def mean(keys: Collection[int]) -> float:
        return sum(marks[key].percent * marks[key].weight for key in keys) / sum(marks[key].weight for key in keys)

    def pulling_hardest_above(level: float) -> set[int]:
        by_pull = sorted(marks, key=lambda key: marks[key].weight * (level - marks[key].percent))
        return set(by_pull[:best_of])

    if not marks:
        return None, set()
    if not best_of or best_of >= len(marks):
        return mean(marks), set(marks)
    # Dinkelbach's method: if any set beats a mean, the one that pulls hardest above that mean does.
    kept = pulling_hardest_above(0)
    while mean(better := pulling_hardest_above(mean(kept))) > mean(kept) + _NO_GAIN:
        kept = better
    return mean(kept), kept
