"""How well a test and its questions worked, from each student's mark on each question."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ItemStatistics:
    """None stands for a figure that the marks do not define."""

    facility: list[float]
    discrimination: list[float | None]
    """The correlation of each question with the rest of the test."""
    alpha: float | None
    standard_error: float | None


def item_statistics(marks: Sequence[Sequence[float]], maxima: Sequence[float]) -> ItemStatistics:
    """`marks` has a row for each student, and there must be at least one."""
    # It is slow to import, and only this report needs it.
    import numpy as np

    table = np.array(marks, dtype=float).reshape(len(marks), len(maxima))
    facility = (table.mean(axis=0) / maxima).tolist()
    totals, count = table.sum(axis=1), len(maxima)

    def varies(values: np.ndarray) -> bool:
        return bool(np.ptp(values) > 1e-9)

    discrimination = [
        float(np.corrcoef(item, totals - item)[0, 1]) if varies(item) and varies(totals - item) else None
        for item in table.T
    ]
    if count < 2 or not varies(totals):
        return ItemStatistics(facility, discrimination, None, None)
    alpha = float(count / (count - 1) * (1 - table.var(axis=0, ddof=1).sum() / totals.var(ddof=1)))
    return ItemStatistics(facility, discrimination, alpha, float(totals.std(ddof=1) * np.sqrt(max(0, 1 - alpha))))
