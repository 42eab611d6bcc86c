"""What one measure or one proportion is about, and values drawn for it. The contexts are the files in `contexts/`."""

import math
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from question_bank.model.dataset import About, Dataset, Estimated, Names, Variable
from question_bank.model.record import OneOrMore
from question_bank.model.rounding import decimal, places_in, plain, unit
from question_bank.recipes.draw import Draw, Redraw
from question_bank.recipes.recipe import Recipe

GROUP_VARIABLES = ("first_group", "second_group")
_FOLDER = Path(__file__).parent / "contexts"
_LEAST_SHARE = 0.4
"""No drawn value is under this share of its story's mean, so that even a low outlier could have happened."""


class Context(About):
    """The defaults serve a context that a request brings, which has no typical figures."""

    who: str = "a researcher"
    that: Literal["that", "who"] = "that"
    mean: float = 50
    sd: float = 8
    step: float = 1
    """It is recorded in whole multiples of this."""
    share: float = 0.4
    experiment: bool = False
    """The groups were made at random."""
    change: str = ""
    """In paired data, what comes between the two measurements."""
    direction: Literal[1, -1] = 1
    """The way in which the first group, or the later measurement, is expected to differ."""

    @property
    def variables(self) -> dict[str, Names]:
        """A rubric knows the population as x, and the quantity as y."""
        quantity = Names(name=self.quantity, unit=self.unit, aliases=self.aliases)
        groups = {variable: Names(name=name) for variable, name in zip(GROUP_VARIABLES, self.groups, strict=False)}
        return {"x": Names(name=self.population), "y": quantity, **groups}

    @property
    def confounders(self) -> tuple[str, ...]:
        return ()


@cache
def contexts() -> tuple[Context, ...]:
    files = (tomllib.loads(file.read_text("utf-8")) for file in sorted(_FOLDER.glob("*.toml")))
    return tuple(
        Context.model_validate(entry | {"parameter": file["parameter"]}) for file in files for entry in file["context"]
    )


def _group(place: int) -> Callable[[Context, Draw], str]:
    return lambda context, draw: context.groups[place] if context.groups else ""


def _fact(name: str) -> Callable[[Any, Draw], Any]:
    return lambda drawn, draw: attrgetter(name)(drawn)


class InContext(Recipe):
    """A context with no figures of its own."""

    takes_n = False
    takes_about = True
    variables = ()
    offers = {
        "who": _fact("who"),
        **{f"about.{name}": _fact(name) for name in Context.model_fields.keys() - {"who", "groups", "aliases"}},
        "about.first": _group(0),
        "about.second": _group(1),
        "about.heading": lambda context, draw: context.variables["y"].heading,
    }

    parameter: OneOrMore[Estimated] = Field(default=("mean",), min_length=1)
    paired: bool = Field(default=False, strict=True)

    def draw(self, draw: Draw, n: int) -> Context:
        wanted = "difference of means" if self.paired else draw.pick(self.parameter)
        return draw.pick([each for each in contexts() if each.parameter == wanted and bool(each.change) == self.paired])

    def told(self, about: About, draw: Draw, n: int) -> Context:
        accepted = ("difference of means",) if self.paired else self.parameter
        if about.parameter not in accepted:
            raise Redraw(f"it is not about a {about.parameter}")
        return Context.model_validate(about.model_dump() | ({"change": "a change"} if self.paired else {}))


@dataclass(frozen=True)
class Sample:
    dataset: Dataset
    context: Context | None = None

    @property
    def variables(self) -> dict[str, Names]:
        return {"x": self.dataset.x}

    @property
    def confounders(self) -> tuple[str, ...]:
        return ()

    @property
    def step(self) -> float:
        """The last place to which any value is given."""
        places = max(places_in(decimal(value)) for value in self.dataset.x.values)
        return self.context.step if self.context else plain(unit(max(0, places)))


class OneVariable(Recipe):
    """Values of one measure, in no order."""

    takes_about = True
    variables = columns = ("x",)
    offers = {
        "who": lambda sample, draw: sample.context.who if sample.context else "a researcher",
        "items": lambda sample, draw: sample.context.population if sample.context else "cases",
        "data.n": _fact("dataset.n"),
        "x.values": _fact("dataset.x.values"),
        "x.step": _fact("step"),
    }

    skew: OneOrMore[Literal["none", "left", "right"]] = Field(default=("none",), min_length=1)
    outliers: float = Field(default=0, ge=0, le=1)
    """The share of samples that have one value far from the rest."""
    tidy: bool = Field(default=False, strict=True)
    """The mean has no more decimals than the values."""

    def draw(self, draw: Draw, n: int) -> Sample:
        return self._sample(InContext().draw(draw, n), draw, n)

    def told(self, about: About, draw: Draw, n: int) -> Sample:
        return self._sample(InContext().told(about, draw, n), draw, n)

    def on(self, dataset: Dataset) -> Sample:
        return Sample(dataset)

    def _sample(self, context: Context, draw: Draw, n: int) -> Sample:
        centre = context.mean + context.sd * draw.between(-0.6, 0.6)
        steps = [round((centre + context.sd * z) / context.step) for z in draw.shuffled(list(self._scores(draw, n)))]
        if self.tidy:
            for place in range(sum(steps) % n):
                steps[place] -= 1
        if min(steps) <= _LEAST_SHARE * context.mean / context.step:
            raise Redraw("a value would be too low to believe")
        values = tuple(plain(decimal(context.step) * each) for each in steps)
        column = Variable(name=context.quantity, unit=context.unit, aliases=context.aliases, values=values)
        return Sample(Dataset.of({"x": column}), context)

    def _scores(self, draw: Draw, n: int) -> Iterator[float]:
        way = {"none": 0, "left": -1, "right": 1}[draw.pick(self.skew)]
        has_outlier = draw.chance(self.outliers)
        for _ in range(n - 1 if has_outlier else n):
            z = min(max(draw.normal(0, 1), -2), 2)
            yield way * 1.2 * (math.exp(0.65 * z) - 1.2) if way else z
        if has_outlier:
            yield (way or draw.pick((-1, 1, 1))) * draw.between(3.6, 5)
