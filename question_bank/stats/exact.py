"""Sums of squares and products with no rounding error.

Each value is taken as the decimal that was typed, and scaled to a whole number. Nothing is lost to cancellation, so
years as x or a nearly perfect fit cost no accuracy, and a zero is exactly zero.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from operator import mul
from typing import Self

_WIDE = Context(prec=40)


@dataclass(frozen=True)
class ExactColumn:
    wholes: list[int]
    scale: int

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        ratios = [(value, 1) if type(value) is int else Decimal(str(value)).as_integer_ratio() for value in values]
        scale = math.lcm(*{denominator for _, denominator in ratios})
        return cls([numerator * (scale // denominator) for numerator, denominator in ratios], scale)

    def squared(self) -> "ExactColumn":
        return ExactColumn([whole * whole for whole in self.wholes], self.scale**2)

    def mean(self) -> Fraction:
        return Fraction(sum(self.wholes), len(self.wholes) * self.scale)


def centred_product(u: ExactColumn, v: ExactColumn) -> Fraction:
    """Σ(u − ū)(v − v̄)."""
    n = len(u.wholes)
    return Fraction(n * sum(map(mul, u.wholes, v.wholes)) - sum(u.wholes) * sum(v.wholes), n * u.scale * v.scale)


def signed_root(square: Fraction, sign: Fraction | int = 1) -> float:
    """The square may lie outside the range of a float where its root does not."""
    root = float(_WIDE.sqrt(_WIDE.divide(square.numerator, square.denominator)))
    return -root if sign < 0 else root
