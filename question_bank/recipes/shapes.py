"""Data shaped to a question's purpose, with means that come out tidy."""

import math
from functools import lru_cache
from operator import add, sub

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from question_bank.model.dataset import Dataset
from question_bank.model.record import OneOrMore
from question_bank.recipes.draw import Draw, Redraw
from question_bank.recipes.scenario import Measure, Scenario, Strength, scenarios
from question_bank.recipes.study import PairsRecipe, Study

Floats = NDArray[np.float64]
Wholes = NDArray[np.int64]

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
            if y is None or (self.distinct and len(set(y)) < n):
                continue
            if low <= scenario.direction * correlation(x, y) <= high:
                order = draw.rng.permutation(n) if self.distinct else np.arange(n)
                return Study(scenario.dataset(x[order].tolist(), y[order].tolist()), scenario, is_randomised)
        raise Redraw


@lru_cache(maxsize=256)
def _suited(shape: Linear, strength: Strength, is_randomised: bool) -> list[Scenario]:
    able = (scenario for scenario in scenarios() if scenario.assignable or not is_randomised)
    return [scenario for scenario in able if strength in scenario.strengths and shape.suits(scenario)]


def study_or_redraw(shape: PairsRecipe, scenario: Scenario, x: Wholes, y: Wholes | None) -> Study:
    """From values in steps, if they have the shape."""
    if y is None or not shape.holds(study := Study(scenario.dataset(x.tolist(), y.tolist()), scenario)):
        raise Redraw
    return study


def untied(y: Wholes | None) -> Wholes | None:
    """Most draws that fail do so by a tie, which is quicker to see before they are made a dataset."""
    return y if y is not None and len(set(y.tolist())) == len(y) else None


def draw_x(draw: Draw, measure: Measure, n: int, *, apart: bool = False) -> Wholes:
    """Different values in rising order, in steps. They span most of the usual range, and their mean is a whole step.

    If `apart`, they are drawn from a shorter range, and a step is then put between each two.
    """
    low, high = map(measure.in_steps, measure.usual)
    spaces = range(n if apart else 0)
    places = high - low + 1 - max(spaces, default=0)
    tries = draw.rng.random((20 * n, max(places, 0)))
    if places < n:
        raise Redraw
    added = sum(spaces)
    for chances in tries:
        steps = chances.argsort()[:n].tolist()
        if (sum(steps) + added) % n:
            continue
        steps.sort()
        if apart:
            steps = list(map(add, steps, spaces))
        span = steps[-1] - steps[0]
        if span >= 0.7 * (high - low) and max(map(sub, steps[1:], steps)) <= 0.4 * span:
            return np.array(steps, dtype=np.int64) + low
    raise Redraw


def even_x(draw: Draw, measure: Measure, n: int) -> Wholes:
    low, high = map(measure.in_steps, measure.usual)
    gap = max(gap for gap in (1, 2, 4, 5, 10) if gap * (n - 1) <= high - low)
    return draw.whole(low, high - gap * (n - 1)) + gap * np.arange(n, dtype=np.int64)


def has_ties(data: Dataset) -> bool:
    return any(len(set(variable.values)) < data.n for variable in (data.x, data.y))


def standardised(values: Floats | Wholes) -> Floats:
    deviations = values - _mean(values)
    return np.asarray(deviations / math.sqrt(deviations.dot(deviations) / len(values)))


def _mean(values: Floats | Wholes) -> float:
    """NumPy's own is ten times slower on so few values."""
    return math.fsum(values.tolist()) / len(values)


def correlation(x: Floats | Wholes, y: Floats | Wholes) -> float:
    dx, dy = x - _mean(x), y - _mean(y)
    return float(dx.dot(dy) / math.sqrt(dx.dot(dx) * dy.dot(dy)))


def with_correlation(draw: Draw, trend: Floats, r: float) -> Floats:
    """Adds even scatter, with no stray points, to a standardised trend."""
    noise = draw.rng.uniform(-1, 1, len(trend))
    noise -= trend * _mean(noise * trend) + _mean(noise)
    # With few points, chance alone often draws an arch, which would make "linear" the wrong answer.
    square = trend * trend
    bend = standardised(square - trend * _mean(square * trend))
    noise -= 0.85 * bend * _mean(noise * bend)
    return r * trend + math.sqrt(1 - r**2) * standardised(noise)


def fitted_to(draw: Draw, measure: Measure, pattern: Floats) -> Wholes | None:
    """Stretches a pattern over most of the usual range, in whole steps with a whole mean. None if it breaks a limit."""
    low, high = map(measure.in_steps, measure.usual)
    span = (high - low) * draw.between(0.7, 1)
    figures = pattern.tolist()
    least, most = min(figures), max(figures)
    wanted = (pattern - least) / (most - least) * span + draw.between(low, high - span)
    total = round(_mean(wanted)) * len(wanted)
    wanted += total / len(wanted) - _mean(wanted)
    steps = np.floor(wanted).astype(np.int64)
    # Those that lost most by being rounded down are rounded up, until the total is reached.
    shortfall = total - sum(steps.tolist())
    steps[(steps - wanted).argsort(kind="stable")[:shortfall]] += 1
    wholes = steps.tolist()
    return steps if measure.allows(min(wholes) * measure.step) and measure.allows(max(wholes) * measure.step) else None


def is_clear_of_band_edges(r: float) -> bool:
    return any(low <= abs(r) <= high for low, high in BANDS.values())
