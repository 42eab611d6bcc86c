"""Scenarios: who measured what, in which units, and what values make sense. They are the files in `scenarios/`."""

import tomllib
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict

from question_bank.model.dataset import Dataset, Names, Variable
from question_bank.model.record import Record
from question_bank.model.rounding import decimal, plain

Strength = Literal["strong", "moderate", "weak"]
SpecialKind = Literal["turning", "levelling", "growth", "power"]

_FOLDER = Path(__file__).parent


class Measure(Names):
    """A variable that is recorded in whole multiples of `step`."""

    model_config = ConfigDict(extra="forbid")

    usual: tuple[float, float]
    step: float = 1
    least: float = 0
    most: float = 1e9

    @cached_property
    def usual_steps(self) -> tuple[int, int]:
        return self.in_steps(self.usual[0]), self.in_steps(self.usual[1])

    def in_steps(self, value: float) -> int:
        return round(value / self.step)

    def from_steps(self, steps: int) -> int | float:
        return _from_steps(self.step, steps)

    def nearest(self, value: float) -> int | float:
        return self.from_steps(self.in_steps(value))

    def allows(self, value: float) -> bool:
        return self.least <= value <= self.most

    def variable(self, steps: Sequence[int]) -> Variable:
        # Whole steps of a scenario's own measure need no checking.
        values = tuple(map(_from_steps, repeat(self.step), steps))
        return _without_values(self.name, self.unit, self.aliases).model_copy(update={"values": values})


@lru_cache(maxsize=4096)
def _from_steps(step: float, steps: int) -> int | float:
    return steps * int(step) if step % 1 == 0 else plain(decimal(step) * steps)


@cache
def _without_values(name: str, unit: str, aliases: tuple[str, ...]) -> Variable:
    return Variable(name=name, unit=unit, aliases=aliases, values=())


class Scenario(Record):
    model_config = ConfigDict(extra="forbid")

    who: str
    items: str
    """What was measured, in the plural."""
    direction: Literal[1, -1]
    """For a curve that turns, 1 is a valley and −1 a hill."""
    strengths: tuple[Strength, ...] = ()
    x: Measure
    y: Measure
    confounders: tuple[str, ...]
    claim: str = ""
    """A causal claim that somebody might make. Empty where the cause is beyond dispute."""
    alternative: str = ""
    """Another explanation of the correlation, as a sentence."""
    reversible: bool = False
    """y could as well affect x."""
    assignable: bool = False
    """x can be assigned at random. With no claim, it always is."""

    @property
    def is_always_an_experiment(self) -> bool:
        return self.assignable and not self.claim

    def dataset(self, x_steps: Sequence[int], y_steps: Sequence[int]) -> Dataset:
        return Dataset.of({"x": self.x.variable(x_steps), "y": self.y.variable(y_steps)}, self.confounders)


@cache
def scenarios() -> tuple[Scenario, ...]:
    """Those with a straight-line trend. Each file is a field."""
    files = sorted(_FOLDER.glob("scenarios/*.toml"))
    return tuple(Scenario.model_validate(entry) for file in files for entry in _entries(file))


@cache
def special_scenarios(kind: SpecialKind) -> tuple[Scenario, ...]:
    return tuple(map(Scenario.model_validate, special_entries(kind)))


def special_entries(kind: str) -> list[Any]:
    return _entries(_FOLDER / "special" / f"{kind}.toml")


def _entries(file: Path) -> list[Any]:
    return list(tomllib.loads(file.read_text(encoding="utf-8")).values())
