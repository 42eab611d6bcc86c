"""The functions of the formula language. Each has its value and its LaTeX here, and nowhere else."""

import math
import statistics
from collections.abc import Callable, Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import partial
from itertools import accumulate, chain
from typing import Any, NamedTuple

from question_bank.model.rounding import decimal, settle, to_decimals, to_figures
from question_bank.model.values import (
    MAX_CELLS,
    ZERO,
    Column,
    Rows,
    Value,
    add,
    cells,
    charge,
    column_total,
    each,
    in_floats,
    rows,
    whole,
)
from question_bank.stats import average_ranks, distributions, lowest_ranks
from question_bank.stats.distributions import least_count, with_df

_SLOW = 30


class Function(NamedTuple):
    usage: str
    """How it is written. An argument that ends in ? may be left out, and … stands for any number more."""
    value: Callable[..., Any]
    latex: str = ""
    """With #1, #2 and #3 for its arguments. By default, its name and then its arguments in brackets."""
    of_columns: bool = False
    """It takes whole columns, so a worked line shows its result and not its inputs."""
    is_tabled: bool = False
    """It is looked up, so a worked line shows what each argument comes to."""
    cost: int = 1
    """The work of one call on numbers, counted in additions."""
    lazy: bool = False
    """It is handed the scope, and its arguments as functions of the scope, to work out as it needs them."""

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    def takes(self, count: int) -> bool:
        arguments = [word for word in self.usage.partition("(")[2][:-1].split(", ") if word]
        needed = sum(word[-1] not in "?…" for word in arguments)
        return needed <= count and (count <= len(arguments) or "…" in arguments)


def _number(usage: str, function: Callable[..., Decimal], latex: str = "", cost: int = 3) -> Function:
    return Function(usage, each(function, cost), latex, cost=cost)


def _float(usage: str, function: Callable[..., float], latex: str = "", cost: int = _SLOW) -> Function:
    return _number(usage, in_floats(function), latex, cost)


def _tabled(usage: str, function: Callable[..., float], latex: str, cost: int = _SLOW) -> Function:
    return _float(usage, function, latex, cost)._replace(is_tabled=True)


def _column(usage: str, function: Callable[..., Any], latex: str = "") -> Function:
    def apply(first: Value, *rest: Value) -> Any:
        charge(5 * len(cells(first)))
        return function(cells(first), *rest)

    return Function(usage, apply, latex, of_columns=True)


def _if(scope: Any, test: Callable[..., Any], yes: Callable[..., Any], no: Callable[..., Any]) -> Any:
    if isinstance(holds := test(scope), tuple):
        return each(lambda cell, a, b: a if cell else b)(holds, yes(scope), no(scope))
    return (yes if holds else no)(scope)


def _pooled(values: Iterable[Value]) -> Column:
    column = tuple(chain.from_iterable(map(cells, values)))
    charge(len(column))
    return column


def joined(*values: Value) -> Column:
    """One column or, from several columns, the table that has them as its rows."""
    column = _pooled(values)
    whole(Decimal(len(column)), 1, MAX_CELLS)
    if len({isinstance(cell, str) for cell in column}) > 1:
        raise TypeError("words and numbers in one list")
    is_table = len(values) > 1 and all(isinstance(value, tuple) for value in values)
    return Rows.of(column, (len(cells(value)) for value in values)) if is_table else column


def _sequence(first: Decimal, last: Decimal, step: Decimal = Decimal(1)) -> Column:
    count = whole(Decimal(math.floor(settle((last - first) / step)) + 1), 1, MAX_CELLS)
    charge(count)
    return tuple(first + step * place for place in range(count))


def _places(value: Decimal) -> int:
    return whole(value, -100, 100)


def _few(k: Decimal, n: Decimal = ZERO) -> int:
    """Choosing k of n is choosing the rest, and one of the two must be small enough to count."""
    return whole(min(k, n - k) if k <= n else k, most=500)


def _nth(values: Column, place: Decimal) -> Decimal:
    """A place such as 2.25 lies a quarter of the way from the second smallest value to the third."""
    ordered, place = sorted(values), settle(place)
    below = whole(Decimal(math.floor(place)), 1, len(values))
    above = whole(Decimal(math.ceil(place)), 1, len(values))
    low, high = ordered[below - 1], ordered[above - 1]
    return low + (place - below) * (high - low)


def _variance(values: Column) -> Decimal:
    mean = column_total(values) / len(values)
    return sum((add(value, -mean) ** 2 for value in values), ZERO) / (len(values) - 1)


def _quartile(values: Column, which: Decimal) -> Decimal:
    """The first and third are the medians of the two halves, which leave out a middle value."""
    first = Decimal(len(values) // 2 + 1) / 2
    places = (first, Decimal(len(values) + 1) / 2, len(values) + 1 - first)
    return _nth(values, places[whole(which, 1, 3) - 1])


def _co_spread(x: Value, y: Value) -> Decimal:
    """The sum of the products of the deviations."""
    mean_x, mean_y = (column_total(each) / len(cells(each)) for each in (x, y))
    return sum((add(a, -mean_x) * add(b, -mean_y) for a, b in zip(cells(x), cells(y), strict=True)), ZERO)


def _slope(x: Column, y: Value) -> Decimal:
    return _co_spread(x, y) / _co_spread(x, x)


def _mode(values: Column) -> Decimal:
    (only,) = statistics.multimode(map(settle, values))
    return only


def _moving_average(values: Column, period: Decimal) -> Column:
    length = whole(period, 1, len(values))
    return tuple(column_total(values[start : start + length]) / length for start in range(len(values) - length + 1))


def _columns(table: Value) -> list[Column]:
    return list(zip(*rows(table), strict=True))


def _outer(down: Column, across: Value) -> Rows:
    charge(whole(Decimal(len(down) * len(cells(across))), 1, MAX_CELLS))
    return Rows.of((a * b for a in down for b in cells(across)), [len(cells(across))] * len(down))


_ALL = (
    Function("if(condition, then, otherwise)", _if, lazy=True),
    _number("abs(x)", abs, r"\left|#1\right|", 1),
    _number("sign(x)", lambda x: x.compare(ZERO)),
    _number("sqrt(x)", Decimal.sqrt, r"\sqrt{#1}", _SLOW),
    _float("exp(x)", math.exp, "e^{#1}"),
    _float("ln(x)", math.log, r"\ln(#1)"),
    _float("log(x, base?)", lambda x, base=10: math.log(x, base), r"\log_{#2}(#1)"),
    _float("atan(x)", lambda x: math.degrees(math.atan(x)), r"\tan^{-1}(#1)"),
    _number("mod(x, divisor)", lambda x, divisor: add(x, -divisor * math.floor(settle(x / divisor)))),
    # Rounding.
    _number("round(x, places?)", lambda x, places=ZERO: to_decimals(x, _places(places))),
    _number("round_up(x, places?)", lambda x, places=ZERO: to_decimals(x, _places(places), ROUND_CEILING)),
    _number("round_down(x, places?)", lambda x, places=ZERO: to_decimals(x, _places(places), ROUND_FLOOR)),
    _number("significant(x, figures)", lambda x, figures: to_figures(x, whole(figures, 1, 20))),
    # Counting.
    _number("factorial(n)", lambda n: +Decimal(math.factorial(whole(n, most=400))), "#1!", 10 * _SLOW),
    _number("choose(n, k)", lambda n, k: +Decimal(math.comb(whole(n), _few(k, n))), r"\binom{#1}{#2}", 10 * _SLOW),
    _number("arrange(n, k)", lambda n, k: +Decimal(math.perm(whole(n), _few(k))), "P(#1, #2)", 10 * _SLOW),
    # Columns.
    Function("sum(values)", column_total, r"\sum #1", of_columns=True),
    Function("min(values, …)", lambda *values: min(_pooled(values)), of_columns=True),
    Function("max(values, …)", lambda *values: max(_pooled(values)), of_columns=True),
    _column("count(values)", lambda values: Decimal(len(values))),
    _column("product(values)", math.prod, r"\prod #1"),
    _column("mean(values)", lambda values: column_total(values) / len(values)),
    _column("median(values)", lambda values: _nth(values, Decimal(len(values) + 1) / 2)),
    _column("mode(values)", _mode),
    _column("variance(values)", _variance),
    _column("sd(values)", lambda values: _variance(values).sqrt()),
    _column("quantile(values, share)", lambda values, share: _nth(values, 1 + share * (len(values) - 1))),
    _column("quartile(values, which)", _quartile),
    _column("correlation(x, y)", lambda x, y: _co_spread(x, y) / (_co_spread(x, x) * _co_spread(y, y)).sqrt()),
    _column("line_slope(x, y)", _slope),
    _column("line_intercept(x, y)", lambda x, y: add(column_total(y), -_slope(x, y) * column_total(x)) / len(x)),
    _column("nth_smallest(values, place)", _nth),
    _column("item(values, place)", lambda values, places: each(lambda at: values[whole(at, 1) - 1])(places)),
    _column(
        "only(values, condition)", lambda values, kept: joined(*(v for v, k in zip(values, kept, strict=True) if k))
    ),
    _column("distinct(values)", lambda values: tuple(dict.fromkeys(map(settle, values)))),
    _column("sort(values)", lambda values: tuple(sorted(values))),
    _column("cumulative(values)", lambda values: tuple(accumulate(values, add))),
    _column("moving_average(values, period)", _moving_average),
    _column("rank(values)", lambda values: tuple(map(decimal, average_ranks([*map(settle, values)])))),
    _column("lowest_rank(values)", lambda values: tuple(map(decimal, lowest_ranks([*map(settle, values)])))),
    Function("sequence(first, last, step?)", _sequence),
    # Tables.
    _column("row(table, place)", lambda table, place: rows(table)[whole(place, 1) - 1]),
    _column("column(table, place)", lambda table, place: _columns(table)[whole(place, 1) - 1]),
    _column("row_totals(table)", lambda table: tuple(map(column_total, rows(table)))),
    _column("column_totals(table)", lambda table: tuple(map(column_total, _columns(table)))),
    _column("row_counts(table)", lambda table: tuple(Decimal(len(row)) for row in rows(table))),
    _column("times_table(down, across)", _outer),
    # Distributions.
    _tabled("normal_below(z)", lambda z: math.erfc(-z / math.sqrt(2)) / 2, r"\Phi(#1)"),
    _tabled("normal_above(z)", lambda z: math.erfc(z / math.sqrt(2)) / 2, "P(Z > #1)"),
    _tabled("normal_inverse(below)", statistics.NormalDist().inv_cdf, r"\Phi^{-1}(#1)"),
    _tabled("t_below(t, df)", lambda t, df: with_df("stdtr", df, t), "P(T_{#2} < #1)"),
    _tabled("t_above(t, df)", lambda t, df: with_df("stdtr", df, -t), "P(T_{#2} > #1)"),
    _tabled("t_inverse(below, df)", lambda below, df: with_df("stdtrit", df, below), r"t_{#1,\,#2}"),
    _tabled("p_of_t(t, df)", distributions.two_sided_p, r"P(\left|T_{#2}\right| > \left|#1\right|)"),
    _tabled("chi2_below(x, df)", lambda x, df: with_df("chdtr", df, max(x, 0)), r"P(\chi^2_{#2} < #1)"),
    _tabled("chi2_above(x, df)", lambda x, df: with_df("chdtrc", df, max(x, 0)), r"P(\chi^2_{#2} > #1)"),
    _tabled("chi2_inverse(below, df)", lambda below, df: with_df("chdtri", df, 1 - below), r"\chi^2_{#1,\,#2}"),
    _tabled("f_below(x, df1, df2)", lambda x, *df: with_df("fdtr", *df, max(x, 0)), "P(F_{#2, #3} < #1)"),
    _tabled("f_above(x, df1, df2)", lambda x, *df: with_df("fdtrc", *df, max(x, 0)), "P(F_{#2, #3} > #1)"),
    _tabled("f_inverse(below, df1, df2)", lambda below, *df: with_df("fdtri", *df, below), r"F_{#1,\,#2,\,#3}"),
    _tabled("binomial_exactly(k, n, p)", distributions.binomial_exactly, "P(B(#2, #3) = #1)", 5 * _SLOW),
    _tabled("binomial_at_most(k, n, p)", distributions.binomial_at_most, r"P(B(#2, #3) \leq #1)"),
    _tabled("binomial_at_least(k, n, p)", distributions.binomial_at_least, r"P(B(#2, #3) \geq #1)"),
    _tabled("binomial_inverse(below, n, p)", partial(least_count, distributions.binomial_at_most), "", 30 * _SLOW),
    _tabled("poisson_exactly(k, rate)", distributions.poisson_exactly, r"P(\text{Po}(#2) = #1)"),
    _tabled("poisson_at_most(k, rate)", distributions.poisson_at_most, r"P(\text{Po}(#2) \leq #1)"),
    _tabled("poisson_at_least(k, rate)", distributions.poisson_at_least, r"P(\text{Po}(#2) \geq #1)"),
    _tabled("poisson_inverse(below, rate)", partial(least_count, distributions.poisson_at_most), "", 30 * _SLOW),
)

FUNCTIONS = {function.name: function for function in _ALL}
