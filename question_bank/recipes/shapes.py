"""Data shaped to a question's purpose, with means that come out tidy."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import add, sub

from pydantic import Field

from question_bank.model.dataset import Dataset
from question_bank.model.record import OneOrMore
from question_bank.recipes.draw import Draw, Redraw
from question_bank.recipes.patterns import (
    Floats,
    correlation,
    places_by_size,
    standardised,
    stretched,
    with_correlation,
)
from question_bank.recipes.scenario import Measure, Scenario, Strength, scenarios
from question_bank.recipes.study import PairsRecipe, Study

# Each stays more than 0.05 from the edges of its band, at 0.4 and 0.7.
BANDS: dict[Strength, tuple[float, float]] = {"strong": (0.77, 0.97), "moderate": (0.46, 0.64), "weak": (0.2, 0.34)}
# With few points, the eye cannot place a middling r or see the direction of a smaller one.
_BANDS_BY_EYE: dict[Strength, tuple[float, float]] = BANDS | {"strong": (0.871, 0.97), "moderate": (0.551, 0.64)}
_TRIES = 40
_MOST_PLACES = 24


def observational(scenario: Scenario) -> bool:
    """Not an experiment or a law of nature, so that "this does not show cause" is a sensible thing to say."""
    return bool(scenario.claim)


class Linear(PairsRecipe):
    """A straight-line trend. A strength that is listed twice is twice as likely."""

    strength: OneOrMore[Strength] = Field(default=("strong",), min_length=1, max_length=20)
    observational: bool = False
    experiments: float = Field(default=0, ge=0, le=1)
    """The share of studies in which x was assigned at random."""
    from_zero: bool | None = None
    """Whether the usual values of x reach down to 0."""
    plottable: bool = False
    """Few enough places along each axis for a finger to hit one."""
    by_eye: bool = False
    """A strength that shows in a few points, whose values of x are far enough apart for a finger to tell them apart."""
    distinct: bool = False
    """No ties in y either, and the pairs in no order, for ranking."""
    evenly: bool = False
    """Equally spaced x, as in a planned experiment."""

    @property
    def _bands(self) -> dict[Strength, tuple[float, float]]:
        return _BANDS_BY_EYE if self.by_eye else BANDS

    def suits(self, scenario: Scenario) -> bool:
        places = (each.in_steps(each.usual[1] - each.usual[0]) for each in (scenario.x, scenario.y))
        return (
            (observational(scenario) or not self.observational)
            and self.from_zero in (None, scenario.x.usual[0] <= 0)
            and not (self.plottable and max(places) > _MOST_PLACES)
        )

    def holds(self, study: Study) -> bool:
        data = study.dataset
        r = study.facts["pearson_r"] * (study.scenario.direction if study.scenario else 1)
        in_band = any(low - 1e-9 <= r <= high + 1e-9 for low, high in map(self._bands.__getitem__, self.strength))
        return in_band and not (self.distinct and has_ties(data))

    def draw(self, draw: Draw, n: int) -> Study:
        strength, is_randomised = draw.pick(self.strength), bool(self.experiments) and draw.chance(self.experiments)
        scenario = draw.pick(_suited(self, strength, is_randomised))
        low, high = self._bands[strength]
        for _ in range(_TRIES):
            x = even_x(draw, scenario.x, n) if self.evenly else draw_x(draw, scenario.x, n, apart=self.by_eye)
            pattern = with_correlation(draw, standardised(x), scenario.direction * draw.between(low, high))
            y = fitted_to(draw, scenario.y, pattern)
            if not is_possible(scenario.y, y) or (self.distinct and len(set(y)) < n):
                continue
            if low <= scenario.direction * correlation(x, y) <= high:
                pairs = in_no_order(draw, x, y) if self.distinct else (x, y)
                return Study(scenario.dataset(*pairs), scenario, is_randomised)
        raise Redraw


@lru_cache(maxsize=256)
def _suited(shape: Linear, strength: Strength, is_randomised: bool) -> list[Scenario]:
    able = (scenario for scenario in scenarios() if scenario.assignable or not is_randomised)
    return [scenario for scenario in able if strength in scenario.strengths and shape.suits(scenario)]


def study_or_redraw(shape: PairsRecipe, scenario: Scenario, x: Sequence[int], y: Sequence[int]) -> Study:
    """From values in steps, if they have the shape."""
    if not (is_possible(scenario.y, y) and shape.holds(study := Study(scenario.dataset(x, y), scenario))):
        raise Redraw
    return study


def untied_study(shape: PairsRecipe, draw: Draw, scenario: Scenario, x: Sequence[int], y: Sequence[int]) -> Study:
    """In no order. Most draws that fail do so by a tie, which is quicker to see before they are made a dataset."""
    if len(set(y)) < len(y):
        raise Redraw
    return study_or_redraw(shape, scenario, *in_no_order(draw, x, y))


def is_possible(measure: Measure, steps: Sequence[int]) -> bool:
    return measure.allows(min(steps) * measure.step) and measure.allows(max(steps) * measure.step)


def in_no_order(draw: Draw, x: Sequence[int], y: Sequence[int]) -> tuple[list[int], list[int]]:
    """The same pairs."""
    order = draw.shuffled(range(len(x)))
    return [x[place] for place in order], [y[place] for place in order]


def draw_x(draw: Draw, measure: Measure, n: int, *, apart: bool = False) -> list[int]:
    """Different values in rising order, in steps. They span most of the usual range, and their mean is a whole step.

    If `apart`, they are drawn from a shorter range, and a step is then put between each two.
    """
    low, high = measure.usual_steps
    spaces = range(n) if apart else [0] * n
    places = range(low, high + 1 - spaces[-1])
    for _ in range(20 * n if len(places) >= n else 0):
        steps = draw.sample(places, n - 1)
        # The last is one of those that make the total a multiple of n.
        first_that_fits = -(sum(steps) + sum(spaces) + low) % n
        if not (fitting := [step for step in places[first_that_fits::n] if step not in steps]):
            continue
        steps = list(map(add, sorted([*steps, draw.pick(fitting)]), spaces))
        span = steps[-1] - steps[0]
        if span >= 0.7 * (high - low) and max(map(sub, steps[1:], steps)) <= 0.4 * span:
            return steps
    raise Redraw


def even_x(draw: Draw, measure: Measure, n: int) -> list[int]:
    low, high = measure.usual_steps
    return spaced(draw, measure, n, max(gap for gap in (1, 2, 4, 5, 10) if gap * (n - 1) <= high - low))


def spaced(draw: Draw, measure: Measure, n: int, gap: int) -> list[int]:
    """Values that are this many steps apart, somewhere in the usual range."""
    low, high = measure.usual_steps
    first = draw.whole(low, high - gap * (n - 1))
    return [first + gap * place for place in range(n)]


def has_ties(data: Dataset) -> bool:
    return any(len(set(variable.values)) < data.n for variable in (data.x, data.y))


def fitted_to(draw: Draw, measure: Measure, pattern: Floats) -> list[int]:
    """Stretches a pattern over most of the usual range, in whole steps with a whole mean."""
    low, high = measure.usual_steps
    span = (high - low) * draw.between(0.7, 1)
    start = draw.between(low, high - span)
    wanted = stretched(pattern, start, start + span)
    mean = sum(wanted) / len(wanted)
    shift = round(mean) - mean
    wanted = [value + shift for value in wanted]
    steps = list(map(math.floor, wanted))
    # Those that lost most by being rounded down are rounded up, until the total is reached.
    shortfall = round(mean) * len(steps) - sum(steps)
    for place in places_by_size(list(map(sub, steps, wanted)))[:shortfall]:
        steps[place] += 1
    return steps


def is_clear_of_band_edges(r: float) -> bool:
    return any(low <= abs(r) <= high for low, high in BANDS.values())
