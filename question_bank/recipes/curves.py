"""Data that a straight line does not suit: curves that turn, level off or grow."""

from typing import Literal

import numpy as np

from question_bank.recipes.draw import Draw
from question_bank.recipes.scenario import special_scenarios
from question_bank.recipes.shapes import correlation, draw_x, fitted_to, has_ties, study_or_redraw, untied
from question_bank.recipes.study import PairsRecipe, Study


class Turning(PairsRecipe):
    """A parabola on equally spaced x. It turns in the middle (so r is near 0), off centre, or far beyond the data."""

    turn: Literal["middle", "off centre", "beyond"]

    def draw(self, draw: Draw, n: int) -> Study:
        # Where the curve is to be fitted, the fourth powers of x must be small enough to add up by hand.
        scenario = draw.pick([s for s in special_scenarios("turning") if self.turn == "middle" or s.x.usual[1] <= 13])
        low, high = map(scenario.x.in_steps, scenario.x.usual)
        gap = min((high - low) // (n - 1), 99 if self.turn == "middle" else 2)
        x = draw.whole(low, high - gap * (n - 1)) + gap * np.arange(n)
        distance = {"middle": 0, "off centre": draw.between(0.15, 0.45), "beyond": draw.between(3, 5)}[self.turn]
        curve = (np.linspace(-1, 1, n) - draw.pick((-1, 1)) * distance) ** 2
        pattern = scenario.direction * curve / np.ptp(curve) + draw.rng.uniform(-0.08, 0.08, n)
        y = fitted_to(draw, scenario.y, pattern)
        return study_or_redraw(self, scenario, x, y)

    def holds(self, study: Study) -> bool:
        x, y, found = np.array(study.dataset.x.values), np.array(study.dataset.y.values), study.facts
        curve = found["parabola_b"] * x + found["parabola_c"] * x**2
        low, high = {"middle": (0, 0.1), "off centre": (0.1, 0.86), "beyond": (0.98, 0.998)}[self.turn]
        return correlation(curve, y) > 0.95 and low <= abs(found["pearson_r"]) < high


class Levelling(PairsRecipe):
    """A curve that keeps its direction. It has no ties, and ρ is well above r."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(special_scenarios("levelling"))
        x = draw_x(draw, scenario.x, n)
        along = (x - x.min()) / np.ptp(x)
        pattern = 0.12 * along - np.exp(-draw.between(5, 8) * along) + draw.rng.uniform(-0.025, 0.025, n)
        y = fitted_to(draw, scenario.y, scenario.direction * pattern)
        order = draw.rng.permutation(n)
        return study_or_redraw(self, scenario, x[order], None if y is None else untied(y[order]))

    def holds(self, study: Study) -> bool:
        found = study.facts
        rho, r = abs(found["spearman_rho"]), abs(found["pearson_r"])
        return rho > 0.92 and rho - r > 0.08 and not has_ties(study.dataset)


class Power(PairsRecipe):
    """y is a multiple of a power of x, over values of x that spread out by about equal factors."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(special_scenarios("power"))
        ends = np.log([measure.usual for measure in (scenario.x, scenario.y)])
        along = np.linspace(0, 1, n) + draw.rng.uniform(-0.3, 0.3, n) / n
        x = np.round(np.exp(ends[0, 0] + along * np.ptp(ends[0])) / scenario.x.step).astype(np.int64)
        share = (np.log(x * scenario.x.step) - ends[0, 0]) / np.ptp(ends[0])
        start, end = ends[1, :: scenario.direction] + draw.rng.uniform(-0.15, 0.15, 2)
        y = np.exp(start + share * (end - start) + draw.rng.uniform(-0.05, 0.05, n))
        return study_or_redraw(self, scenario, x, np.round(y / scenario.y.step).astype(np.int64))

    def holds(self, study: Study) -> bool:
        x, y = (np.log(each.values) for each in (study.dataset.x, study.dataset.y))
        return len(set(x)) == len(x) and abs(correlation(x, y)) > 0.99


class Exponential(PairsRecipe):
    """Growth or decay over consecutive whole x, from 0 or 1."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(special_scenarios("growth"))
        x = draw.whole(0, 1) + np.arange(n)
        low, high = scenario.y.usual
        ends = np.log([low * draw.between(1, 1.6), high * draw.between(0.6, 1)])[:: scenario.direction]
        y = np.exp(np.linspace(ends[0], ends[1], n) + draw.rng.uniform(-0.06, 0.06, n))
        return Study(scenario.dataset(x.tolist(), [round(value) for value in y]), scenario)

    def holds(self, study: Study) -> bool:
        return abs(correlation(np.array(study.dataset.x.values), np.log(study.dataset.y.values))) > 0.99
