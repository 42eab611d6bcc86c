"""Named quantities: the givens of a question, and the steps worked from them."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Self

from pydantic import Field, PositiveInt

from question_bank.model.formula import formula
from question_bank.model.record import FormulaText, Record
from question_bank.model.rounding import decimal, decimals_for, places_in, plain, settle
from question_bank.model.table_reading import is_between_columns, table_readings
from question_bank.model.values import Rows, Value


class Given(Record):
    """A number, column or table that the student is shown. `symbol` is LaTeX."""

    symbol: str
    value: int | float | tuple[int | float, ...]
    rows: tuple[PositiveInt, ...] | None = None
    """The length of each row of a table, whose `value` is its cells row by row."""

    @classmethod
    def of(cls, symbol: str, value: Value) -> Self:
        figures = tuple(map(plain, value)) if isinstance(value, tuple) else plain(value)
        return cls(symbol=symbol, value=figures, rows=value.lengths if isinstance(value, Rows) else None)

    def exact(self) -> Value:
        if not isinstance(self.value, tuple):
            return decimal(self.value)
        return Rows.of(map(decimal, self.value), self.rows) if self.rows else tuple(map(decimal, self.value))


class Slip(Record):
    """A known mistake: the formulas that it amounts to, and what to tell the student, in plain text."""

    id: str
    formulas: tuple[FormulaText, ...]
    feedback: str
    report: str | None = None
    """As a report words it: "11 of 32 regressed x on y"."""


class Bounds(Record):
    """The values that a quantity can take at all, and the check that says so."""

    low: float | None = None
    high: float | None = None
    check: str

    def exclude(self, value: Decimal) -> bool:
        return (self.low is not None and value < decimal(self.low)) or (
            self.high is not None and value > decimal(self.high)
        )


class Step(Record):
    """A number or a column that is worked out. The first route gives the key, and all must agree."""

    id: str
    label: str
    symbol: str
    routes: tuple[FormulaText, ...] = Field(min_length=1)
    slips: tuple[Slip, ...] = ()
    bounds: Bounds | None = None
    exact: bool = False
    """A count or a rank, which is never rounded."""
    figures: int = Field(default=3, ge=1, le=10)
    within: float | None = Field(default=None, gt=0)
    """An answer this near is right too, as when the question asks for a rough figure or one from a table."""
    either_sign: bool = False
    """Only its size is asked for, as with a critical value. A minus sign or ± before an answer is ignored."""
    size_will_do: bool = False
    """A negative value may be given without its sign, as for a two-sided test. Its box does not show this."""

    @cached_property
    def inputs(self) -> frozenset[str]:
        return frozenset(name for route in self.routes for name in formula(route).names)

    @cached_property
    def formulas(self) -> tuple[str, ...]:
        return (*self.routes, *(text for slip in self.slips for text in slip.formulas))

    @cached_property
    def mentions(self) -> tuple[str, ...]:
        """The names in its routes and in its slips."""
        return tuple(dict.fromkeys(name for text in self.formulas for name in formula(text).names))

    @property
    def is_proportion(self) -> bool:
        return self.bounds is not None and self.bounds.high == 1

    @cached_property
    def is_looked_up(self) -> bool:
        return any(map(table_readings, self.routes))

    @property
    def may_be_a_range(self) -> bool:
        """It is a p-value that a table gives only as lying between two columns."""
        return is_between_columns(self.routes[0])

    def is_within(self, entry: Decimal, value: Decimal) -> bool:
        return self.within is not None and abs(entry - settle(value)) <= decimal(self.within)

    def decimals(self, value: Decimal) -> int:
        if self.exact:
            return max(0, places_in(value))
        return decimals_for(value, self.figures)


class Convention(Record):
    """Another accepted way to work, such as ranks from the top, made by changing some givens."""

    id: str
    label: str
    givens: dict[str, float] = {}


def foundations(steps: Iterable[Step]) -> dict[str, set[str]]:
    """For each step, the givens and steps that it rests on by any route, however far back."""
    rests_on: dict[str, set[str]] = {}
    for step in steps:
        inputs = set(step.inputs)
        rests_on[step.id] = inputs.union(*(rests_on.get(name, ()) for name in inputs))
    return rests_on


def resting_on_tables(steps: Iterable[Step]) -> set[str]:
    """Those that are looked up, and those that are worked from one that is."""
    found: set[str] = set()
    for step in steps:
        if step.is_looked_up or (found and not found.isdisjoint(step.inputs)):
            found.add(step.id)
    return found


def work_out(givens: Mapping[str, Given], steps: Iterable[Step], convention: Convention | None) -> dict[str, Value]:
    values = {name: given.exact() for name, given in givens.items()}
    if convention:
        values |= {name: decimal(value) for name, value in convention.givens.items()}
    for step in steps:
        values[step.id] = formula(step.routes[0])(values)
    return values
