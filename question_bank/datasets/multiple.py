"""Simulated studies with several predictors, and their least-squares fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from question_bank.datasets.draw import Draw, Redraw
from question_bank.datasets.scenario import Measure, special_entries
from question_bank.datasets.shapes import Floats, correlation, standardised, with_correlation
from question_bank.model.record import Record


class MultipleScenario(Record):
    who: str
    items: str
    y: Measure
    predictors: tuple[Measure, Measure, Measure]
    directions: tuple[Literal[1, -1], ...]
    twin: Measure
    """Nearly repeats the first predictor."""
    idle: Measure
    """Has nothing to do with y."""


@dataclass(frozen=True)
class Fit:
    """The intercept comes first."""

    coefficients: list[float]
    standard_errors: list[float]
    r_squared: float


@dataclass(frozen=True)
class Survey:
    scenario: MultipleScenario
    columns: dict[Measure, Floats]

    @property
    def n(self) -> int:
        return len(self.columns[self.scenario.y])

    def correlation(self, first: Measure, second: Measure) -> float:
        return correlation(self.columns[first], self.columns[second])

    def fit(self, predictors: Sequence[Measure]) -> Fit:
        y = self.columns[self.scenario.y]
        design = np.column_stack([np.ones(self.n), *(self.columns[predictor] for predictor in predictors)])
        inverse = np.linalg.pinv(design)
        left = float(((y - design @ inverse @ y) ** 2).sum())
        errors = np.sqrt(left / (self.n - len(predictors) - 1) * (inverse**2).sum(axis=1))
        return Fit((inverse @ y).tolist(), errors.tolist(), 1 - left / float(y.var() * self.n))


@cache
def multiple_scenarios() -> list[MultipleScenario]:
    return [MultipleScenario.model_validate(entry) for entry in special_entries("multiple")]


def draw_survey(draw: Draw, n: int) -> Survey:
    scenario = draw.pick(multiple_scenarios())
    real = [standardised(draw.rng.uniform(-1, 1, n)) for _ in scenario.predictors]
    weights = draw.rng.uniform(0.6, 1, 3) * scenario.directions
    patterns = dict(zip(scenario.predictors, real, strict=True)) | {
        scenario.twin: with_correlation(draw, real[0], draw.between(0.93, 0.98)),
        scenario.idle: draw.rng.uniform(-1, 1, n),
        scenario.y: with_correlation(draw, standardised(weights @ np.array(real)), draw.between(0.82, 0.93)),
    }
    survey = Survey(scenario, {measure: _recorded(measure, pattern) for measure, pattern in patterns.items()})
    first, second, third = scenario.predictors
    unrelated = ((first, second), (first, third), (second, third), (scenario.twin, second), (scenario.twin, third))
    if (
        any(abs(survey.correlation(*pair)) > 0.35 for pair in unrelated)
        or survey.correlation(first, scenario.twin) < 0.9
    ):
        raise Redraw
    return survey


def _recorded(measure: Measure, pattern: Floats) -> Floats:
    low, high = measure.usual
    return np.asarray(np.round(low + (pattern - pattern.min()) / np.ptp(pattern) * (high - low)), dtype=np.float64)
