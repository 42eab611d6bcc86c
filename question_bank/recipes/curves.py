"""Data that a straight line does not suit: curves that turn, level off or grow."""

import math
from typing import Literal

from question_bank.recipes.draw import Draw
from question_bank.recipes.patterns import Floats, correlation, evenly, jittered, stretched
from question_bank.recipes.scenario import special_scenarios
from question_bank.recipes.shapes import draw_x, fitted_to, has_ties, spaced, study_or_redraw, untied_study
from question_bank.recipes.study import PairsRecipe, Study


class Turning(PairsRecipe):
    """A parabola on equally spaced x. It turns in the middle (so r is near 0), off centre, or far beyond the data."""

    turn: Literal["middle", "off centre", "beyond"]

    def draw(self, draw: Draw, n: int) -> Study:
        # Where the curve is to be fitted, the fourth powers of x must be small enough to add up by hand.
        scenario = draw.pick([s for s in special_scenarios("turning") if self.turn == "middle" or s.x.usual[1] <= 13])
        low, high = scenario.x.usual_steps
        x = spaced(draw, scenario.x, n, gap=min((high - low) // (n - 1), 99 if self.turn == "middle" else 2))
        distance = {"middle": 0, "off centre": draw.between(0.15, 0.45), "beyond": draw.between(3, 5)}[self.turn]
        turns_at = draw.pick((-1, 1)) * distance
        curve = stretched([(along - turns_at) ** 2 for along in evenly(-1, 1, n)], 0, scenario.direction)
        y = fitted_to(draw, scenario.y, jittered(draw, curve, 0.08))
        return study_or_redraw(self, scenario, x, y)

    def holds(self, study: Study) -> bool:
        x, y, found = study.dataset.x.values, study.dataset.y.values, study.facts
        curve = [found["parabola_b"] * at + found["parabola_c"] * at**2 for at in x]
        low, high = {"middle": (0, 0.1), "off centre": (0.1, 0.86), "beyond": (0.98, 0.998)}[self.turn]
        return correlation(curve, y) > 0.95 and low <= abs(found["pearson_r"]) < high


class Levelling(PairsRecipe):
    """A curve that keeps its direction. It has no ties, and ρ is well above r."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(special_scenarios("levelling"))
        x = draw_x(draw, scenario.x, n)
        rate = draw.between(5, 8)
        curve = [scenario.direction * (0.12 * along - math.exp(-rate * along)) for along in stretched(x, 0, 1)]
        return untied_study(self, draw, scenario, x, fitted_to(draw, scenario.y, jittered(draw, curve, 0.025)))

    def holds(self, study: Study) -> bool:
        found = study.facts
        rho, r = abs(found["spearman_rho"]), abs(found["pearson_r"])
        return rho > 0.92 and rho - r > 0.08 and not has_ties(study.dataset)


class Power(PairsRecipe):
    """y is a multiple of a power of x, over values of x that spread out by about equal factors."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(special_scenarios("power"))
        low, high = _logs(scenario.x.usual)
        x = [scenario.x.in_steps(math.exp(log)) for log in jittered(draw, evenly(low, high, n), 0.3 * (high - low) / n)]
        start, end = jittered(draw, _logs(scenario.y.usual)[:: scenario.direction], 0.15)
        power = (end - start) / (high - low)
        line = [start + power * (math.log(at * scenario.x.step) - low) for at in x]
        y = [scenario.y.in_steps(math.exp(log)) for log in jittered(draw, line, 0.05)]
        return study_or_redraw(self, scenario, x, y)

    def holds(self, study: Study) -> bool:
        x, y = (_logs(each.values) for each in (study.dataset.x, study.dataset.y))
        return len(set(x)) == len(x) and abs(correlation(x, y)) > 0.99


class Exponential(PairsRecipe):
    """Growth or decay over consecutive whole x, from 0 or 1."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(special_scenarios("growth"))
        first = draw.whole(0, 1)
        low, high = scenario.y.usual
        start, end = _logs([low * draw.between(1, 1.6), high * draw.between(0.6, 1)])[:: scenario.direction]
        y = [round(math.exp(log)) for log in jittered(draw, evenly(start, end, n), 0.06)]
        return Study(scenario.dataset(range(first, first + n), y), scenario)

    def holds(self, study: Study) -> bool:
        return abs(correlation(study.dataset.x.values, _logs(study.dataset.y.values))) > 0.99


def _logs(values: Floats) -> list[float]:
    return list(map(math.log, values))
