"""The ways in which a printed table is honestly read. Each is the same formula, with other functions behind it."""

import ast
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from functools import lru_cache, partial
from itertools import pairwise

from question_bank.model.formula import Formula, compile_formula, formula
from question_bank.model.functions import FUNCTIONS, Function
from question_bank.model.rounding import to_decimals
from question_bank.model.values import each

_Reader = Callable[..., Decimal]
"""Takes the function's arguments, and gives what is read from the table."""

# Every book has the rows from 1 to 30. These are the later rows of the usual layouts.
_LATER_ROWS = (
    (40, 60, 120, 10**6),
    (40, 50, 60, 80, 100, 1000, 10**6),
    (35, 40, 45, 50, 60, 70, 80, 90, 100, 120, 10**6),
    range(31, 1001),
)
# Areas in the upper tail.
_COLUMNS = (
    "0.5 0.25 0.1 0.05 0.025 0.01 0.005 0.001 0.0005",
    "0.5 0.25 0.2 0.15 0.1 0.05 0.025 0.02 0.01 0.005 0.0025 0.001 0.0005",
    "0.9 0.5 0.2 0.1 0.05 0.01 0.001",
)
_HALF_A_COLUMN = Decimal("0.005")
_WITH_DF = ("t", "chi2", "f")


def _exact(name: str) -> _Reader:
    reader: _Reader = FUNCTIONS[name].value
    return reader


def _normal_area(name: str, z_places: int, halves: str, z: Decimal) -> Decimal:
    return to_decimals(_exact(name)(to_decimals(z, z_places, halves)), 4)


def _normal_areas(z_places: int, halves: str = ROUND_HALF_UP) -> dict[str, _Reader]:
    return {name: partial(_normal_area, name, z_places, halves) for name in ("normal_below", "normal_above")}


def _interpolated_area(name: str, z: Decimal) -> Decimal:
    """On a straight line between two entries, which were themselves rounded."""
    left = to_decimals(z, 2, ROUND_FLOOR)
    first, second = (to_decimals(_exact(name)(entry), 4) for entry in (left, left + 2 * _HALF_A_COLUMN))
    return to_decimals(first + (second - first) * 100 * (z - left), 4)


def _normal_point(places: int, below: Decimal) -> Decimal:
    return to_decimals(_exact("normal_inverse")(below), places)


def _between_two_entries(side: int, below: Decimal) -> Decimal:
    """Where the area falls about halfway between two entries, books give either, or their middle: 1.64, 1.65, 1.645."""
    z = _exact("normal_inverse")(below)
    middle = (math.floor(100 * z) + Decimal("0.5")) / 100
    return middle + side * _HALF_A_COLUMN if abs(z - middle) < Decimal("0.002") else z


def _row_below(rows: Sequence[int], df: Decimal) -> Decimal:
    return Decimal(max([min(max(1, math.floor(df)), 30), *(row for row in rows if row <= df)]))


def _nearest_row(rows: Sequence[int], df: Decimal) -> Decimal:
    """Beyond the last row, the one for infinity."""
    if df > rows[-2]:
        return Decimal(rows[-1])
    return to_decimals(df, 0) if df <= 30 else Decimal(min((30, *rows), key=lambda row: (abs(row - df), -row)))


def _in_row(name: str, row_for: Callable[[Decimal], Decimal], first: Decimal, *dfs: Decimal) -> Decimal:
    return _exact(name)(first, *map(row_for, dfs))


def _interpolated(distribution: str, columns: str, statistic: Decimal, *dfs: Decimal) -> Decimal:
    """The area above it, on a straight line between two columns."""
    if distribution == "t" and statistic < 0:
        return 1 - _interpolated(distribution, columns, -statistic, *dfs)
    area = _exact(f"{distribution}_above")(statistic, *dfs)
    for larger, smaller in pairwise(map(Decimal, columns.split())):
        if smaller < area < larger:
            rows = [_row_below(_LATER_ROWS[-1], df) for df in dfs]
            left, right = (_exact(f"{distribution}_inverse")(1 - end, *rows) for end in (larger, smaller))
            return larger + (smaller - larger) * (statistic - left) / (right - left)
    return area


def _by_interpolation(columns: str) -> dict[str, _Reader]:
    above = {each: partial(_interpolated, each, columns) for each in _WITH_DF}
    return {
        **{f"{name}_above": reader for name, reader in above.items()},
        **{f"{name}_below": partial(_complement, reader) for name, reader in above.items()},
        "p_of_t": lambda t, df: 2 * above["t"](abs(t), df),
    }


def _complement(reader: _Reader, *arguments: Decimal) -> Decimal:
    return 1 - reader(*arguments)


def _from_running_totals(distribution: str, places: int) -> dict[str, _Reader]:
    def at_most(k: Decimal, *parameters: Decimal) -> Decimal:
        return to_decimals(_exact(f"{distribution}_at_most")(k, *parameters), places)

    return {
        f"{distribution}_at_most": at_most,
        f"{distribution}_at_least": lambda k, *rest: 1 - at_most(Decimal(math.ceil(k) - 1), *rest),
        f"{distribution}_exactly": lambda k, *rest: at_most(k, *rest) - at_most(k - 1, *rest),
    }


def _readers() -> Iterator[Mapping[str, _Reader]]:
    """The commonest come first, since a marker keeps only a few."""
    for z_places, inverse_places in ((2, 2), (4, 3)):
        yield {**_normal_areas(z_places), "normal_inverse": partial(_normal_point, inverse_places)}
    # A z such as 0.625 lies exactly between two entries.
    yield from (_normal_areas(2, halves) for halves in (ROUND_HALF_DOWN, ROUND_HALF_EVEN))
    yield {name: partial(_interpolated_area, name) for name in ("normal_below", "normal_above")}
    for side in (0, -1, 1):
        yield {"normal_inverse": partial(_between_two_entries, side)}
    by_row = ["p_of_t", *(f"{name}_{use}" for name in _WITH_DF for use in ("inverse", "above", "below"))]
    for rows in _LATER_ROWS:
        for row_for in (_row_below, _nearest_row):
            yield {name: partial(_in_row, name, partial(row_for, rows)) for name in by_row}
    for places in (4, 3):
        yield _from_running_totals("binomial", places) | _from_running_totals("poisson", places)
    yield from map(_by_interpolation, _COLUMNS)


_WAYS: list[dict[str, Function]] = [
    {name: FUNCTIONS[name]._replace(value=each(reader, FUNCTIONS[name].cost)) for name, reader in way.items()}
    for way in _readers()
]
# `_readers` ends with one way of interpolating for each set of columns.
_INTERPOLATING = range(len(_WAYS) - len(_COLUMNS), len(_WAYS))


@lru_cache(maxsize=4096)
def table_readings(route: str) -> dict[int, Formula]:
    """The formula as each way of reading works it out, by the number of the way. Empty if it needs no table."""
    calls = formula(route).functions
    return {place: compile_formula(route, way) for place, way in enumerate(_WAYS) if way.keys() & calls}


def with_readings(routes: Sequence[str]) -> list[Formula]:
    """The routes themselves, and then each as every way of reading a table works it out."""
    return [*map(formula, routes), *(read for route in routes for read in table_readings(route).values())]


def is_interpolated(reading: Formula) -> bool:
    """Whether it is one of `table_readings` that estimates between two columns."""
    return any(reading is table_readings(reading.text).get(place) for place in _INTERPOLATING)


def distribution_of(function: str) -> str | None:
    """Such as "t" for t_inverse, if a book of tables has it."""
    name = function.replace("p_of_t", "t_above").partition("_")[0]
    return name if function in FUNCTIONS and FUNCTIONS[function].is_tabled else None


@lru_cache(maxsize=4096)
def distributions_in(route: Formula) -> frozenset[str]:
    return frozenset(filter(None, map(distribution_of, route.functions)))


@lru_cache(maxsize=4096)
def is_between_columns(route: str) -> bool:
    """Whether it is a tail area of t, χ² or F, which a table can only place between two of its columns."""
    return _is_area(formula(route).tree)


def _is_area(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="if"), args=[_, then, otherwise]):
            return _is_area(then) and _is_area(otherwise)
        case ast.BinOp(ast.Constant(2), ast.Mult(), rest) | ast.BinOp(ast.Constant(1), ast.Sub(), rest):
            return _is_area(rest)
        case ast.Call(func=ast.Name(id=name)):
            return distribution_of(name) in _WITH_DF and not name.endswith("inverse")
    return False
