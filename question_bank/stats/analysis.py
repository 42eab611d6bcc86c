"""Correlation, regression, ANOVA and curve fits of one set of pairs."""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from question_bank.errors import InputError
from question_bank.stats.distributions import two_sided_p
from question_bank.stats.exact import ExactColumn, centred_product, pearson, signed_root
from question_bank.stats.ranks import average_ranks

QUANTITIES = (
    *("n", "mean_x", "mean_y", "sxx", "syy", "sxy", "cov_sample", "cov_population", "pearson_r", "spearman_rho"),
    *("slope", "intercept", "slope_x_on_y", "intercept_x_on_y"),
    *("ss_regression", "ss_residual", "ss_total", "ms_residual", "r_squared", "adjusted_r_squared"),
    *("f", "se_slope", "t", "p", "parabola_a", "parabola_b", "parabola_c", "exponential_a", "exponential_b"),
)

CONSTANT_X = "x has the same value in every pair"
CONSTANT_Y = "y has the same value in every pair"
OUT_OF_RANGE = "it is too large or too small to represent"

# A value, or the reason why there is none.
Outcomes = Iterator[tuple[str, Fraction | float | str]]


@dataclass(frozen=True)
class Analysis:
    """Each name in `QUANTITIES` is in `values` or, with its reason, in `undefined`."""

    values: dict[str, float]
    undefined: dict[str, str]

    def __getitem__(self, name: str) -> float:
        if name in self.undefined:
            raise InputError(f"{name} is undefined: {self.undefined[name]}.")
        return self.values[name]


def analyse(xs: Sequence[float], ys: Sequence[float]) -> Analysis:
    if len(xs) != len(ys):
        raise InputError(f"x has {len(xs)} values and y has {len(ys)}. They must come in pairs.")
    if len(xs) < 2:
        raise InputError(f"At least 2 pairs are needed, and there are {len(xs)}.")
    if not all(map(math.isfinite, (*xs, *ys))):
        raise InputError("Every value must be a finite number.")
    outcomes = dict(quantities(xs, ys))
    values = {name: outcome for name, outcome in outcomes.items() if not isinstance(outcome, str)}
    undefined = {name: outcome for name, outcome in outcomes.items() if isinstance(outcome, str)}
    return Analysis(values, undefined)


def quantities(xs: Sequence[float], ys: Sequence[float]) -> Iterator[tuple[str, float | str]]:
    """Each value or the reason why there is none, worked out only when it is reached."""
    fit = _Fit(xs, ys)
    yield "n", fit.n
    for group in (
        fit.pearson,
        fit.spearman,
        fit.moments,
        fit.line,
        fit.x_on_y,
        fit.slope_test,
        fit.parabola,
        fit.exponential,
    ):
        for name, outcome in group():
            yield name, outcome if isinstance(outcome, str) else _in_range(outcome)


def _in_range(exact: Fraction | float) -> float | str:
    try:
        value = float(exact)
    except OverflowError:
        return OUT_OF_RANGE
    return OUT_OF_RANGE if exact and not sys.float_info.min <= abs(value) <= sys.float_info.max else value


def _because(reason: str, *names: str) -> Outcomes:
    return ((name, reason) for name in names)


class _Fit:
    def __init__(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self.xs, self.ys, self.n = xs, ys, len(xs)
        self.x, self.y = ExactColumn.of(xs), ExactColumn.of(ys)
        self._constant = CONSTANT_X if self.x.is_constant else CONSTANT_Y if self.y.is_constant else ""
        """Why there is no correlation, if there is none."""

    @cached_property
    def sxx(self) -> Fraction:
        return centred_product(self.x, self.x)

    @cached_property
    def syy(self) -> Fraction:
        return centred_product(self.y, self.y)

    @cached_property
    def sxy(self) -> Fraction:
        return centred_product(self.x, self.y)

    def moments(self) -> Outcomes:
        yield "mean_x", self.x.mean()
        yield "mean_y", self.y.mean()
        yield "sxx", self.sxx
        yield "syy", self.syy
        yield "sxy", self.sxy
        yield "ss_total", self.syy
        yield "cov_sample", self.sxy / (self.n - 1)
        yield "cov_population", self.sxy / self.n
        yield "r_squared", self._constant or self.sxy**2 / (self.sxx * self.syy)

    def pearson(self) -> Outcomes:
        yield "pearson_r", self._constant or pearson(self.x, self.y)

    def spearman(self) -> Outcomes:
        ranks = (ExactColumn.of(average_ranks(values)) for values in (self.xs, self.ys))
        yield "spearman_rho", self._constant or pearson(*ranks)

    def x_on_y(self) -> Outcomes:
        if not self.syy:
            yield from _because(CONSTANT_Y, "slope_x_on_y", "intercept_x_on_y")
            return
        yield "slope_x_on_y", self.sxy / self.syy
        yield "intercept_x_on_y", self.x.mean() - self.sxy / self.syy * self.y.mean()

    def line(self) -> Outcomes:
        if not self.sxx:
            yield from _because(CONSTANT_X, "slope", "intercept", "ss_regression", "ss_residual")
            return
        slope = self.sxy / self.sxx
        yield "slope", slope
        yield "intercept", self.y.mean() - slope * self.x.mean()
        yield "ss_regression", slope * self.sxy
        yield "ss_residual", self.syy - slope * self.sxy

    def slope_test(self) -> Outcomes:
        if not self.sxx or self.n < 3:
            reason = "it needs at least 3 pairs" if self.sxx else CONSTANT_X
            yield from _because(reason, "ms_residual", "se_slope", "adjusted_r_squared", "f", "t", "p")
            return
        explained = self.sxy**2 / self.sxx
        mean_square = (self.syy - explained) / (self.n - 2)
        yield "ms_residual", mean_square
        yield "se_slope", signed_root(mean_square / self.sxx)
        yield "adjusted_r_squared", 1 - mean_square * (self.n - 1) / self.syy if self.syy else CONSTANT_Y
        if not mean_square:
            yield from _because("the line passes through every point" if self.syy else CONSTANT_Y, "f", "t", "p")
            return
        t = signed_root(explained / mean_square, self.sxy)
        yield "f", explained / mean_square
        yield "t", t
        p = two_sided_p(t, self.n - 2)
        yield "p", p if p >= sys.float_info.min else 0.0

    def parabola(self) -> Outcomes:
        if len(set(self.xs)) < 3:
            yield from _because("it needs at least 3 different values of x", "parabola_a", "parabola_b", "parabola_c")
            return
        square = self.x.squared()
        sxq, sqq, sqy = (centred_product(square, other) for other in (self.x, square, self.y))
        determinant = self.sxx * sqq - sxq**2
        b = (self.sxy * sqq - sqy * sxq) / determinant
        c = (sqy * self.sxx - self.sxy * sxq) / determinant
        yield "parabola_a", self.y.mean() - b * self.x.mean() - c * square.mean()
        yield "parabola_b", b
        yield "parabola_c", c

    def exponential(self) -> Outcomes:
        if not self.sxx or min(self.ys) <= 0:
            reason = "logarithms need every y to be above 0" if self.sxx else CONSTANT_X
            yield from _because(reason, "exponential_a", "exponential_b")
            return
        logs = ExactColumn.of([math.log(y) for y in self.ys])
        log_b = centred_product(self.x, logs) / self.sxx
        for name, log in (("exponential_a", logs.mean() - log_b * self.x.mean()), ("exponential_b", log_b)):
            yield name, math.exp(log) if abs(log) < 700 else OUT_OF_RANGE
