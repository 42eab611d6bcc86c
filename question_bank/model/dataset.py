"""Paired data, and the words that its variables go by."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from question_bank.model.markup import literal, sentence_case
from question_bank.model.record import STORABLE, Record

MAX_PAIRS = 100_000


def _workable(value: int | float) -> int | float:
    if value and not 1e-100 <= abs(value) <= 1e100:
        raise ValueError("a value must be 0, or between 1e-100 and 1e100 in size")
    return value


Datum = Annotated[Annotated[int, Field(strict=True)] | Annotated[float, Field(strict=True)], AfterValidator(_workable)]
Words = Annotated[str, StringConstraints(max_length=200), STORABLE]


class Names(Record):
    """What a variable is called. In an f-string it gives its name, ready for question text."""

    name: Annotated[str, StringConstraints(min_length=1, max_length=200), STORABLE]
    unit: Words = ""
    aliases: tuple[Words, ...] = Field(default=(), max_length=50)

    def __str__(self) -> str:
        return literal(self.name)

    def names(self, *more_aliases: str) -> "Names":
        """Without whatever else a subclass holds."""
        return Names(name=self.name, unit=self.unit, aliases=(*self.aliases, *more_aliases))

    @property
    def units(self) -> str:
        return literal(self.unit or "units")

    @property
    def heading(self) -> str:
        """Plain text for an axis or a table."""
        says_unit = not self.unit or self.unit.lower() in self.name.lower().split()
        return sentence_case(self.name if says_unit else f"{self.name} ({self.unit})")


class Variable(Names):
    values: tuple[Datum, ...] = Field(max_length=MAX_PAIRS)


class Dataset(Record):
    x: Variable
    y: Variable
    confounders: tuple[Words, ...] = Field(default=(), max_length=50)

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.x.values) != len(self.y.values):
            raise ValueError(f"x has {len(self.x.values)} values and y has {len(self.y.values)}")
        return self

    @property
    def n(self) -> int:
        return len(self.x.values)
