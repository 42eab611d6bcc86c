"""Straight-line data with a feature that matters: an outlier, ties, or many points to judge by eye."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from question_bank.recipes.draw import Draw
from question_bank.recipes.patterns import (
    centred,
    dot,
    evenly,
    jittered,
    places_by_size,
    standardised,
    with_correlation,
    without,
)
from question_bank.recipes.recipe import Recipe
from question_bank.recipes.scenario import Scenario, Strength, scenarios
from question_bank.recipes.shapes import (
    draw_x,
    fitted_to,
    has_ties,
    in_no_order,
    is_clear_of_band_edges,
    observational,
    study_or_redraw,
    untied_study,
)
from question_bank.recipes.study import STORY_OFFERS, PairsRecipe, Story, Study

CloudLook = Literal["tight", "wide", "shapeless", "curved", "outlier"]
_SIZES_OF_R = {
    "tight": (0.95, 1),
    "wide": (0.46, 0.64),
    "shapeless": (0, 0.08),
    "curved": (0.7, 0.9),
    "outlier": (0.4, 0.85),
}

ResidualPattern = Literal["random", "curved", "funnel", "outlier"]


@cache
def _observed(strength: Strength) -> list[Scenario]:
    return [s for s in scenarios() if strength in s.strengths and observational(s)]


@cache
def _with_room_for_an_outlier() -> list[Scenario]:
    return [s for s in scenarios() if "strong" in s.strengths and s.y.allows(3 * s.y.usual[1] - 2 * s.y.usual[0])]


class Outlier(PairsRecipe):
    """A tight trend with one y far beyond the rest, which pulls r well below ρ."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(_with_room_for_an_outlier())
        x = draw_x(draw, scenario.x, n)
        y = fitted_to(draw, scenario.y, with_correlation(draw, standardised(x), scenario.direction * 0.985))
        # A multiple of n keeps the mean tidy.
        y[places_by_size(y)[-3]] += n * round(draw.between(1.5, 2) * (max(y) - min(y)) / n)
        return untied_study(self, draw, scenario, x, y)

    def holds(self, study: Study) -> bool:
        *rest, largest = sorted(study.dataset.y.values)
        stands_out = largest - rest[-1] > rest[-1] - rest[0]
        if not stands_out:
            return False
        rho, r = abs(study.facts["spearman_rho"]), abs(study.facts["pearson_r"])
        return rho - r > 0.15 and not has_ties(study.dataset)


class Masked(PairsRecipe):
    """A tight trend over half of the range, and one point far along x that brings r close to 0."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(_observed("strong"))
        low, high = scenario.x.usual_steps
        x = [*map(round, evenly(low, (low + high) / 2, n - 1)), high]
        trend = with_correlation(draw, standardised(x[:-1]), scenario.direction * 0.98)
        *near, far = centred(x)
        y = fitted_to(draw, scenario.y, [*trend, -dot(near, trend) / far])
        return study_or_redraw(self, scenario, x, y)

    def holds(self, study: Study) -> bool:
        return abs(study.facts["pearson_r"]) < 0.08


class Tied(PairsRecipe):
    """Pairs in no order. One variable has a tie of three, and the other a tie of two or three."""

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(_observed("moderate"))
        x = draw_x(draw, scenario.x, n)
        y = fitted_to(
            draw, scenario.y, with_correlation(draw, standardised(x), scenario.direction * draw.between(0.6, 0.95))
        )
        for values, size in zip((x, y), draw.shuffled((draw.pick((2, 3)), 3)), strict=True):
            first = draw.whole(0, n - size)
            tied = places_by_size(values)[first : first + size]
            for place in tied:
                values[place] = values[tied[1]]
        return study_or_redraw(self, scenario, *in_no_order(draw, x, y))

    def holds(self, study: Study) -> bool:
        ties = [count for v in (study.dataset.x, study.dataset.y) for count in Counter(v.values).values() if count > 1]
        rho = study.facts["spearman_rho"] * (study.scenario.direction if study.scenario else 1)
        return sorted(ties) in ([2, 3], [3, 3]) and rho > 0.4 and is_clear_of_band_edges(rho)


class Cloud(PairsRecipe):
    """Enough points for the eye to judge. Every look uses the same scenarios and sizes, so only the plot tells."""

    takes_n = False

    look: CloudLook

    def draw(self, draw: Draw, n: int) -> Study:
        scenario = draw.pick(_observed("moderate"))
        low, high = scenario.x.usual_steps
        n = draw.whole(22, 30)
        x = list(map(round, jittered(draw, evenly(low, high, n), 0.5)))
        trend = standardised([-math.exp(-4.5 * (at - low) / (high - low)) for at in x] if self.look == "curved" else x)
        size = {"wide": draw.between(0.5, 0.6), "shapeless": draw.between(-0.04, 0.04)}.get(self.look, 0.98)
        pattern = with_correlation(draw, trend, scenario.direction * size)
        if self.look == "outlier":
            pattern[places_by_size(pattern)[draw.whole(1, 4)]] = max(pattern) + 1
        y = fitted_to(draw, scenario.y, pattern)
        return study_or_redraw(self, scenario, x, y)

    def holds(self, study: Study) -> bool:
        low, high = _SIZES_OF_R[self.look]
        return low <= abs(study.facts["pearson_r"]) <= high


def residual_pattern(draw: Draw, pattern: ResidualPattern, n: int) -> tuple[list[float], list[float]]:
    """Positions from 0 to 1, and residuals that have no mean and no slope, as least squares leaves them."""
    along = [(place + draw.between(0.1, 0.9)) / n for place in range(n)]
    # Every few neighbours span the whole band, so that chance draws no pattern of its own.
    noise = [level for _ in range(n // 4) for level in draw.shuffled(evenly(-0.8, 0.8, 4))]
    residuals = jittered(draw, noise, 0.3)
    if pattern == "curved":
        bend = draw.pick((-6, 6))
        residuals = [0.25 * each + bend * (at - 0.5) ** 2 for each, at in zip(residuals, along, strict=True)]
    elif pattern == "funnel":
        residuals = [each * (0.06 + at**1.3) for each, at in zip(residuals, along, strict=True)]
    elif pattern == "outlier":
        residuals[draw.whole(n // 4, 3 * n // 4)] = draw.pick((-1, 1)) * draw.between(4.5, 6)
    return along, standardised(without(residuals, standardised(along)))


@dataclass(frozen=True)
class _Residuals(Story):
    pattern: ResidualPattern
    fitted: list[float]
    residuals: list[float]


class Residuals(Recipe):
    """The residuals of a line, with one of four patterns."""

    takes_n = False
    offers = {
        **STORY_OFFERS,
        "data.n": lambda drawn, draw: len(drawn.fitted),
        "data.pattern": lambda drawn, draw: drawn.pattern,
        "data.fitted": lambda drawn, draw: drawn.fitted,
        "data.residuals": lambda drawn, draw: drawn.residuals,
    }

    def draw(self, draw: Draw, n: int) -> _Residuals:
        scenario, pattern = draw.pick(scenarios()), draw.pick(get_args(ResidualPattern))
        along, residuals = residual_pattern(draw, pattern, draw.pick((28, 32, 36)))
        low, high = scenario.y.usual
        fitted = [round(low + (high - low) * (0.1 + 0.8 * at), 3) for at in along]
        return _Residuals(scenario, pattern, fitted, [round(each * (high - low) / 16, 3) for each in residuals])
