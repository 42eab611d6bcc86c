"""Data that a straight line does not suit: curves that turn, level off or grow."""

from dataclasses import dataclass

import numpy as np

from question_bank.datasets.draw import Draw, Redraw
from question_bank.datasets.scenario import special_scenarios
from question_bank.datasets.shapes import Study, correlation, draw_x, facts, fitted_to, has_ties


@dataclass(frozen=True)
class Turning:
    """A parabola on equally spaced x. When `balanced`, it turns in the middle, so that r is near 0."""

    n: int
    balanced: bool = False

    def __call__(self, draw: Draw) -> Study:
        scenario = draw.pick(special_scenarios("turning"))
        low, high = map(scenario.x.in_steps, scenario.x.usual)
        gap = (high - low) // (self.n - 1)
        if not self.balanced and gap > 2:
            # Its fourth powers would be too large to add up by hand.
            raise Redraw
        x = draw.whole(low, high - gap * (self.n - 1)) + gap * np.arange(self.n)
        turn = 0 if self.balanced else draw.pick((-1, 1)) * draw.between(0.15, 0.45)
        pattern = scenario.direction * (np.linspace(-1, 1, self.n) - turn) ** 2 + draw.rng.uniform(-0.09, 0.09, self.n)
        y = fitted_to(draw, scenario.y, pattern)
        if y is None or not self.holds(study := Study(scenario.dataset(x.tolist(), y.tolist()), scenario)):
            raise Redraw
        return study

    def holds(self, study: Study) -> bool:
        x, y, found = np.array(study.dataset.x.values), np.array(study.dataset.y.values), facts(study)
        curve = found["parabola_b"] * x + found["parabola_c"] * x**2
        return correlation(curve, y) > 0.95 and abs(found["pearson_r"]) < (0.1 if self.balanced else 0.88)


@dataclass(frozen=True)
class Levelling:
    """A curve that keeps its direction. When it is `for_ranking` it has no ties, and ρ is well above r."""

    n: int
    for_ranking: bool = True

    def __call__(self, draw: Draw) -> Study:
        scenario = draw.pick(special_scenarios("levelling"))
        x = draw_x(draw, scenario.x, self.n)
        along = (x - x.min()) / np.ptp(x)
        pattern = 0.12 * along - np.exp(-draw.between(5, 8) * along) + draw.rng.uniform(-0.025, 0.025, self.n)
        y = fitted_to(draw, scenario.y, scenario.direction * pattern)
        if y is None or not self.holds(study := Study(scenario.dataset(x.tolist(), y.tolist()), scenario)):
            raise Redraw
        return study

    def holds(self, study: Study) -> bool:
        found = facts(study)
        rho, r = abs(found["spearman_rho"]), abs(found["pearson_r"])
        return rho > 0.92 and r < 0.88 and not (self.for_ranking and (rho - r < 0.08 or has_ties(study.dataset)))


@dataclass(frozen=True)
class Exponential:
    """Growth or decay over consecutive whole x, from 0 or 1."""

    n: int

    def __call__(self, draw: Draw) -> Study:
        scenario = draw.pick(special_scenarios("growth"))
        x = draw.whole(0, 1) + np.arange(self.n)
        low, high = scenario.y.usual
        ends = np.log([low * draw.between(1, 1.6), high * draw.between(0.6, 1)])[:: scenario.direction]
        y = np.exp(np.linspace(ends[0], ends[1], self.n) + draw.rng.uniform(-0.06, 0.06, self.n))
        return Study(scenario.dataset(x.tolist(), [round(value) for value in y]), scenario)

    def holds(self, study: Study) -> bool:
        return abs(correlation(np.array(study.dataset.x.values), np.log(study.dataset.y.values))) > 0.99
