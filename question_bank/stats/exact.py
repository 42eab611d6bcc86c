"""Sums of squares and products with no rounding error.

Each value is taken as the decimal that was typed, and scaled to a whole number. Nothing is lost to cancellation, so
years as x or a nearly perfect fit cost no accuracy, and a zero is exactly zero.
"""

import math
from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import NamedTuple, Self

_WIDE = Context(prec=40)


class ExactColumn(NamedTuple):
    wholes: list[int]
    scale: int

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        if set(map(type, values)) == {int}:
            return cls(list(map(int, values)), 1)
        ratios = list(map(_as_ratio, values))
        scale = math.lcm(*{denominator for _, denominator in ratios})
        return cls([numerator * (scale // denominator) for numerator, denominator in ratios], scale)

    @property
    def is_constant(self) -> bool:
        return len(set(self.wholes)) == 1

    def squared(self) -> "ExactColumn":
        return ExactColumn([whole * whole for whole in self.wholes], self.scale**2)

    def mean(self) -> Fraction:
        return Fraction(sum(self.wholes), len(self.wholes) * self.scale)


@lru_cache(maxsize=4096, typed=True)
def _as_ratio(value: float) -> tuple[int, int]:
    return Decimal(str(value)).as_integer_ratio()


def centred_product(u: ExactColumn, v: ExactColumn) -> Fraction:
    """Σ(u − ū)(v − v̄)."""
    return Fraction(_unscaled_product(u, v), len(u.wholes) * u.scale * v.scale)


def pearson(u: ExactColumn, v: ExactColumn) -> float:
    """Neither may be constant."""
    product = _unscaled_product(u, v)
    return _root(product**2, _unscaled_product(u, u) * _unscaled_product(v, v), product)


def _unscaled_product(u: ExactColumn, v: ExactColumn) -> int:
    products: int = sum(map(mul, u.wholes, v.wholes))
    return len(u.wholes) * products - sum(u.wholes) * sum(v.wholes)


def signed_root(square: Fraction, sign: Fraction | int = 1) -> float:
    """The square may lie outside the range of a float where its root does not."""
    return _root(square.numerator, square.denominator, sign)


def _root(top: int, bottom: int, sign: Fraction | int) -> float:
    root = float(_WIDE.sqrt(_WIDE.divide(top, bottom)))
    return -root if sign < 0 else root
