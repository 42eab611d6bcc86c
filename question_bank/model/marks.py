"""What a question or a paper is worth, which may be a fraction such as 3.5, and how marks are written."""

import math
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from question_bank.model.rounding import in_quarters

NOISE = 1e-9


def tidy(marks: float) -> int | float:
    """Without the noise of adding up shares, and an int if it is whole, so that 5 is never written as 5.0."""
    marks = round(marks, 10)
    return int(marks) if marks == int(marks) else marks


Marks = Annotated[float | int, AfterValidator(tidy)]


def total(marks: Iterable[float]) -> float:
    return tidy(math.fsum(marks))


def worth(marks: float) -> str:
    return f"{in_quarters(marks)} {'marks' if marks > 1 + 1e-6 else 'mark'}"
