"""What a question or a paper is worth, which may be a fraction such as 3.5, and how marks are written."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Annotated

from pydantic import AfterValidator

from question_bank.model.rounding import in_quarters, to_decimals

NOISE = 1e-9


def tidy(marks: float) -> int | float:
    """Without the noise of adding up shares, and an int if it is whole, so that 5 is never written as 5.0."""
    marks = round(marks, 10)
    return int(marks) if marks == int(marks) else marks


Marks = Annotated[float | int, AfterValidator(tidy)]


def total(marks: Iterable[float]) -> float:
    return tidy(math.fsum(marks))


def worth(marks: float) -> str:
    return f"{in_quarters(marks)} {'mark' if 0 < marks <= 1 + 1e-6 else 'marks'}"


def is_in_quarters(marks: float) -> bool:
    return abs(4 * marks - round(4 * marks)) < 1e-6


def adding_up(shares: Sequence[float]) -> list[float]:
    """To two decimals. Running totals are rounded, so that twelve shares of 1.5 still add up to it."""
    totals = [to_decimals(each, 2) for each in accumulate(shares, initial=0.0)]
    return [float(after - before) for before, after in pairwise(totals)]
