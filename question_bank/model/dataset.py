"""Data in named columns, and the words that its variables go by."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, model_validator

from question_bank.model.markup import literal, sentence_case
from question_bank.model.record import STORABLE, Entry, Record

MAX_ROWS = 100_000
_MAX_COLUMNS = 20
_MULTIPLE = re.compile(r"^(hundred|thousand|million|billion) (?=\S+$)")


def _workable(value: int | float) -> int | float:
    if value and not 1e-100 <= abs(value) <= 1e100:
        raise ValueError("a value must be 0, or between 1e-100 and 1e100 in size")
    return value


Datum = Annotated[Annotated[int, Field(strict=True)] | Annotated[float, Field(strict=True)], AfterValidator(_workable)]
ShortText = Annotated[str, StringConstraints(max_length=200), STORABLE]


class Names(Record):
    """What a variable is called."""

    name: Annotated[str, StringConstraints(min_length=1, max_length=200), STORABLE]
    unit: ShortText = ""
    aliases: tuple[ShortText, ...] = Field(default=(), max_length=50)

    def names(self, *more_aliases: str) -> "Names":
        """A plain `Names`, without whatever else a subclass holds, such as a variable's values."""
        return _names(self.name, self.unit, (*self.aliases, *more_aliases))

    def described(self, symbol: str) -> str:
        """As markup: "height ($x$, in cm)", or "price ($y$, in thousands of euros)"."""
        unit = _MULTIPLE.sub(r"\1s of ", self.unit)
        in_unit = f", in {literal(unit)}" if unit else ""
        return f"{literal(self.name)} (${symbol}${in_unit})"

    @property
    def heading(self) -> str:
        """Plain text for an axis or a table."""
        says_unit = not self.unit or self.unit.lower() in self.name.lower().split()
        return sentence_case(self.name if says_unit else f"{self.name} ({self.unit})")


@lru_cache(maxsize=1024)
def _names(name: str, unit: str, aliases: tuple[str, ...]) -> Names:
    return Names(name=name, unit=unit, aliases=aliases)


class Variable(Names):
    values: tuple[Datum, ...] = Field(max_length=MAX_ROWS)


class Dataset(Record):
    """Columns of one length, each under the name that formulas know it by. Pairs are the columns x and y."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Variable] = Field(init=False)

    confounders: tuple[ShortText, ...] = Field(default=(), max_length=50)

    @classmethod
    def of(cls, columns: Mapping[str, Variable], confounders: tuple[str, ...] = ()) -> Self:
        return cls.model_validate({**columns, "confounders": confounders})

    @model_validator(mode="before")
    @classmethod
    def _without_remarks(cls, given: Any) -> Any:
        """A key such as "source" is no column, and is passed over."""
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if key in ("x", "y", "confounders") or _is_column(value)}

    @model_validator(mode="after")
    def _rows_are_whole(self) -> Self:
        if not 1 <= len(self.columns) <= _MAX_COLUMNS:
            raise ValueError(f"give from 1 to {_MAX_COLUMNS} columns, such as x and y, each with a name and values")
        (first, _), *others = self.columns.items()
        for name, column in others:
            if len(column.values) != self.n:
                raise ValueError(f"{first} has {self.n} values and {name} has {len(column.values)}")
        return self

    def __hash__(self) -> int:
        return hash((*self.columns.items(), self.confounders))

    @property
    def columns(self) -> dict[str, Variable]:
        return self.__pydantic_extra__

    @property
    def is_pairs(self) -> bool:
        return "x" in self.columns and "y" in self.columns

    @property
    def x(self) -> Variable:
        return self.columns["x"]

    @property
    def y(self) -> Variable:
        return self.columns["y"]

    @property
    def n(self) -> int:
        return len(next(iter(self.columns.values())).values)


def _is_column(value: object) -> bool:
    return isinstance(value, Variable) or (isinstance(value, dict) and "values" in value)


Estimated = Literal["mean", "proportion", "difference of means", "difference of proportions"]
_Called = Annotated[str, StringConstraints(min_length=1, max_length=200, strip_whitespace=True), STORABLE]


class About(Entry):
    """What an interval or a test is about."""

    what = "context"

    parameter: Estimated
    quantity: _Called
    """What is measured or, for a proportion, what is counted, such as "arrive late"."""
    population: _Called
    unit: ShortText = ""
    groups: tuple[_Called, ...] = ()
    """A difference is the first minus the second."""
    aliases: tuple[ShortText, ...] = Field(default=(), max_length=50)

    @model_validator(mode="after")
    def _has_its_groups(self) -> Self:
        if self.parameter.startswith("difference") != bool(self.groups) or len(set(self.groups)) not in (0, 2):
            raise ValueError("a difference needs two different groups, and anything else none")
        return self
