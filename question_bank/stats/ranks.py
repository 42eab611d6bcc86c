"""Ranks, with 1 for the smallest value."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

Ranked = TypeVar("Ranked", float, Decimal)


def average_ranks(values: Sequence[Ranked]) -> list[float]:
    """Tied values share the mean of the places that they fill."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + 1 + bisect_right(ordered, value)) / 2 for value in values]


def lowest_ranks(values: Sequence[Ranked]) -> list[float]:
    """Tied values all take the first of their places, as a spreadsheet's RANK does."""
    ordered = sorted(values)
    return [bisect_left(ordered, value) + 1 for value in values]
