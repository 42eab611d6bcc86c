"""Data shaped to a question's purpose, with means that come out tidy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from question_bank.datasets.draw import Draw, Redraw
from question_bank.datasets.scenario import Measure, Scenario, Strength, scenarios
from question_bank.model.dataset import Dataset
from question_bank.stats import Analysis, analyse

Floats = NDArray[np.float64]
Wholes = NDArray[np.int64]

# Each stays more than 0.05 from the edges of its band, at 0.4 and 0.7.
BANDS: dict[Strength, tuple[float, float]] = {"strong": (0.77, 0.97), "moderate": (0.46, 0.64), "weak": (0.2, 0.34)}
_TRIES = 40


@dataclass(frozen=True)
class Study:
    """A dataset and, unless it is the user's own, the scenario that it was drawn for."""

    dataset: Dataset
    scenario: Scenario | None = None

    @property
    def drawn_for(self) -> Scenario:
        if self.scenario is None:
            raise ValueError("the user's own data has no scenario")
        return self.scenario


class Shape(Protocol):
    def __call__(self, draw: Draw) -> Study: ...

    def holds(self, study: Study) -> bool:
        """Whether data has this shape, judged by the numeric core."""


def observational(scenario: Scenario) -> bool:
    """Not an experiment or a law of nature, so that "this does not show cause" is a sensible thing to say."""
    return bool(scenario.claim)


def any_scenario(scenario: Scenario) -> bool:
    return True


@dataclass(frozen=True)
class Linear:
    """A straight-line trend. A strength that is listed twice is twice as likely."""

    n: int
    strengths: tuple[Strength, ...] = ("strong",)
    suits: Callable[[Scenario], bool] = any_scenario
    distinct: bool = False
    """No ties in y either, and the pairs in no order, for ranking."""
    evenly: bool = False
    """Equally spaced x, as in a planned experiment."""

    def holds(self, study: Study) -> bool:
        data = study.dataset
        r = facts(study)["pearson_r"] * (study.scenario.direction if study.scenario else 1)
        in_band = any(BANDS[strength][0] - 1e-9 <= r <= BANDS[strength][1] + 1e-9 for strength in self.strengths)
        return in_band and data.n == self.n and not (self.distinct and has_ties(data))

    def __call__(self, draw: Draw) -> Study:
        strength = draw.pick(self.strengths)
        scenario = draw.pick([s for s in scenarios() if strength in s.strengths and self.suits(s)])
        low, high = BANDS[strength]
        for _ in range(_TRIES):
            x = (even_x if self.evenly else draw_x)(draw, scenario.x, self.n)
            pattern = with_correlation(draw, standardised(x), scenario.direction * draw.between(low, high))
            y = fitted_to(draw, scenario.y, pattern)
            if y is None or (self.distinct and len(set(y)) < self.n):
                continue
            if low <= scenario.direction * correlation(x, y) <= high:
                order = draw.rng.permutation(self.n) if self.distinct else np.arange(self.n)
                return Study(scenario.dataset(x[order].tolist(), y[order].tolist()), scenario)
        raise Redraw


def study_or_redraw(shape: Shape, scenario: Scenario, x: Wholes, y: Wholes | None) -> Study:
    """From values in steps, if they have the shape."""
    if y is None or not shape.holds(study := Study(scenario.dataset(x.tolist(), y.tolist()), scenario)):
        raise Redraw
    return study


def draw_x(draw: Draw, measure: Measure, n: int) -> Wholes:
    """Different values in rising order, in steps. They span most of the usual range, and their mean is a whole step."""
    low, high = map(measure.in_steps, measure.usual)
    tries = np.sort(draw.rng.random((20 * n, high - low + 1)).argsort(axis=1)[:, :n], axis=1) + low
    span, gaps = tries[:, -1] - tries[:, 0], np.diff(tries, axis=1).max(axis=1)
    good = tries[(tries.sum(axis=1) % n == 0) & (span >= 0.7 * (high - low)) & (gaps <= 0.4 * span)]
    if not len(good) or tries.shape[1] < n:
        raise Redraw
    return np.asarray(good[0], dtype=np.int64)


def even_x(draw: Draw, measure: Measure, n: int) -> Wholes:
    low, high = map(measure.in_steps, measure.usual)
    gap = max(gap for gap in (1, 2, 4, 5, 10) if gap * (n - 1) <= high - low)
    return draw.whole(low, high - gap * (n - 1)) + gap * np.arange(n, dtype=np.int64)


def facts(study: Study) -> Analysis:
    return analyse(study.dataset.x.values, study.dataset.y.values)


def has_ties(data: Dataset) -> bool:
    return any(len(set(variable.values)) < data.n for variable in (data.x, data.y))


def standardised(values: Floats | Wholes) -> Floats:
    deviations = values - values.mean()
    return np.asarray(deviations / np.sqrt((deviations**2).mean()), dtype=np.float64)


def correlation(x: Floats | Wholes, y: Floats | Wholes) -> float:
    return float((standardised(x) * standardised(y)).mean())


def with_correlation(draw: Draw, trend: Floats, r: float) -> Floats:
    """Adds even scatter, with no stray points, to a standardised trend."""
    noise = draw.rng.uniform(-1, 1, len(trend))
    noise -= trend * (noise * trend).mean() + noise.mean()
    # With few points, chance alone often draws an arch, which would make "linear" the wrong answer.
    bend = standardised(trend**2 - trend * (trend**3).mean())
    noise -= 0.85 * bend * (noise * bend).mean()
    return np.asarray(r * trend + np.sqrt(1 - r**2) * standardised(noise), dtype=np.float64)


def fitted_to(draw: Draw, measure: Measure, pattern: Floats) -> Wholes | None:
    """Stretches a pattern over most of the usual range, in whole steps with a whole mean. None if it breaks a limit."""
    low, high = map(measure.in_steps, measure.usual)
    span = (high - low) * draw.between(0.7, 1)
    wanted = (pattern - pattern.min()) / np.ptp(pattern) * span + draw.between(low, high - span)
    total = round(float(wanted.mean())) * len(wanted)
    wanted += total / len(wanted) - wanted.mean()
    steps = np.floor(wanted).astype(np.int64)
    steps[np.argsort(steps - wanted, kind="stable")[: total - steps.sum()]] += 1
    within = measure.allows(steps.min() * measure.step) and measure.allows(steps.max() * measure.step)
    return steps if within else None


def is_clear_of_band_edges(r: float) -> bool:
    return any(low <= abs(r) <= high for low, high in BANDS.values())
