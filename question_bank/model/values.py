"""What formulas work on: numbers, columns and tables, in decimal arithmetic."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Context, Decimal
from functools import reduce
from itertools import accumulate, pairwise, repeat
from typing import Any, Self

from question_bank.errors import InputError
from question_bank.model.rounding import settle

Column = tuple[Decimal, ...]
Value = Decimal | Column
Values = Mapping[str, Value]

ARITHMETIC = Context(prec=40, Emax=999, Emin=-999)
MAX_CELLS = 1000
ZERO = Decimal(0)
MARKING_ALLOWANCE = 20_000_000
"""Ten times what the bank's heaviest question needs, on the longest dataset."""
_NOISE_DIGITS = 32
_WORK_LEFT: ContextVar[list[int] | None] = ContextVar("work_left", default=None)


class Undefined(ArithmeticError):
    """A formula has no value for these inputs."""


class Rows(tuple[Decimal, ...]):
    """A table: its cells row by row, so that it can be used as a column, and the length of each row."""

    lengths: tuple[int, ...]

    @classmethod
    def of(cls, values: Iterable[Decimal], lengths: Iterable[int]) -> Self:
        table = cls(values)
        table.lengths = tuple(lengths)
        return table


def cells(value: Value) -> Column:
    return value if isinstance(value, tuple) else (value,)


def rows(value: Value) -> list[Column]:
    if not isinstance(value, Rows):
        raise Undefined("a table is needed")
    return [value[start:end] for start, end in pairwise(accumulate(value.lengths, initial=0))]


def shaped(figures: Sequence[Decimal], like: Value) -> Value:
    """As a number, a column or a table, whichever `like` is."""
    if not isinstance(like, tuple):
        return figures[0]
    return Rows.of(figures, like.lengths) if isinstance(like, Rows) else tuple(figures)


class TooMuchWork(InputError):
    """The allowance of `metered` has run out."""

    def __init__(self) -> None:
        super().__init__("This question takes too much work. It needs shorter columns or fewer formulas.")


@contextmanager
def metered(allowance: int) -> Iterator[None]:
    """Limits the work done inside it. Work is counted in additions, so that the limit is the same on every machine."""
    token = _WORK_LEFT.set([allowance])
    try:
        yield
    finally:
        _WORK_LEFT.reset(token)


def charge(work: int) -> None:
    """Takes work from the allowance of the enclosing `metered`, if any. Raises `TooMuchWork` once that is spent."""
    if left := _WORK_LEFT.get():
        left[0] -= work
        if left[0] < 0:
            raise TooMuchWork


def work_left() -> float:
    left = _WORK_LEFT.get()
    return left[0] if left else math.inf


def each(function: Callable[..., Decimal], cost: int = 1) -> Callable[..., Value]:
    """Applies a function of numbers cell by cell. A number goes with every cell, and a table stays a table."""

    def apply(*values: Value) -> Value:
        for column in values:
            if isinstance(column, tuple):
                break
        else:
            return function(*values)
        charge(cost * len(column))
        spread = []
        for value in values:
            if isinstance(value, tuple) and len(value) != len(column):
                raise Undefined("the columns differ in length")
            if type(value) is type(column) is Rows and value.lengths != column.lengths:
                raise Undefined("the tables differ in shape")
            spread.append(value if isinstance(value, tuple) else repeat(value))
            column = value if type(value) is Rows else column
        results = map(function, *spread)
        return Rows.of(results, column.lengths) if type(column) is Rows else tuple(results)

    return apply


def pairs_of(function: Callable[..., Decimal], cost: int = 1) -> Callable[[Any, Any], Value]:
    """As `each` for a function of two numbers, with short cuts for what is no table."""
    in_general = each(function, cost)

    def apply(a: Any, b: Any) -> Value:
        if type(a) is tuple:
            if type(b) is Decimal or (type(b) is tuple and len(a) == len(b)):
                charge(cost * len(a))
                return tuple(map(function, a, b if type(b) is tuple else repeat(b)))
        elif not (isinstance(a, tuple) or isinstance(b, tuple)):
            return function(a, b)
        return in_general(a, b)

    return apply


def whole(value: Value, least: float = 0, most: float = 10**6) -> int:
    """A count or a place, as an int. Raises `Undefined` unless it is whole and within the limits."""
    if isinstance(value, tuple) or (exact := settle(value)) != int(exact) or not least <= exact <= most:
        raise Undefined(f"a whole number from {least} to {most} is needed")
    return int(exact)


def add(a: Decimal, b: Decimal) -> Decimal:
    # What is left after near-total cancellation is the noise of a recurring decimal.
    total = a + b
    return ZERO if total and total.adjusted() < a.adjusted() - _NOISE_DIGITS and a else total


def subtract(a: Decimal, b: Decimal) -> Decimal:
    return add(a, -b)


def column_total(column: Value) -> Decimal:
    charge(len(figures := cells(column)))
    total, largest = reduce(ARITHMETIC.add, figures, ZERO), max(map(Decimal.copy_abs, figures))
    return ZERO if total.adjusted() < largest.adjusted() - _NOISE_DIGITS else total


def in_floats(function: Callable[..., float]) -> Callable[..., Decimal]:
    """Logs and powers are fifty times faster in floats, and 14 figures leave log 1000 at exactly 3."""
    return lambda *arguments: _finite(Decimal(f"{function(*map(float, arguments)):.14g}"))


_float_power = in_floats(math.pow)


def power(base: Decimal, exponent: Decimal) -> Decimal:
    if exponent == 2:
        return base * base
    if not exponent:
        return Decimal(1)
    is_whole = abs(exponent) <= MAX_CELLS and exponent == exponent.to_integral_value()
    return _finite(base**exponent) if is_whole else _float_power(base, exponent)


def _finite(value: Decimal) -> Decimal:
    """Decimal signals nothing for 0 ** -1, nor SciPy for a t with no degrees of freedom."""
    if not value.is_finite():
        raise Undefined
    return value
