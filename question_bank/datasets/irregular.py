"""Straight-line data with a feature that matters: an outlier, ties, or many points to judge by eye."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

from question_bank.datasets.draw import Draw, Redraw
from question_bank.datasets.scenario import scenarios
from question_bank.datasets.shapes import (
    Floats,
    Study,
    draw_x,
    facts,
    fitted_to,
    has_ties,
    is_clear_of_band_edges,
    standardised,
    with_correlation,
)

ResidualPattern = Literal["random", "curved", "funnel", "outlier"]


@dataclass(frozen=True)
class Outlier:
    """A tight trend with one y far beyond the rest, which pulls r well below ρ."""

    n: int

    def __call__(self, draw: Draw) -> Study:
        roomy = [s for s in scenarios() if "strong" in s.strengths and s.y.allows(3 * s.y.usual[1] - 2 * s.y.usual[0])]
        scenario = draw.pick(roomy)
        x = draw_x(draw, scenario.x, self.n)
        y = fitted_to(draw, scenario.y, with_correlation(draw, standardised(x), scenario.direction * 0.985))
        if y is None:
            raise Redraw
        # A multiple of n keeps the mean tidy.
        y[np.argsort(y, kind="stable")[-3]] += self.n * round(draw.between(1.5, 2) * np.ptp(y) / self.n)
        if not self.holds(study := Study(scenario.dataset(x.tolist(), y.tolist()), scenario)):
            raise Redraw
        return study

    def holds(self, study: Study) -> bool:
        found, (*rest, largest) = facts(study), sorted(study.dataset.y.values)
        stands_out = largest - rest[-1] > rest[-1] - rest[0]
        return (
            stands_out and abs(found["spearman_rho"]) - abs(found["pearson_r"]) > 0.15 and not has_ties(study.dataset)
        )


@dataclass(frozen=True)
class Tied:
    """Pairs in no order. One variable has a tie of two, and the other a tie of three."""

    n: int

    def __call__(self, draw: Draw) -> Study:
        scenario = draw.pick([s for s in scenarios() if "moderate" in s.strengths])
        x = draw_x(draw, scenario.x, self.n)
        y = fitted_to(
            draw, scenario.y, with_correlation(draw, standardised(x), scenario.direction * draw.between(0.6, 0.95))
        )
        if y is None:
            raise Redraw
        for values, size in zip((x, y), draw.shuffled((2, 3)), strict=True):
            tied = np.argsort(values, kind="stable")[(first := draw.whole(0, self.n - size)) : first + size]
            values[tied] = values[tied[1]]
        order = draw.rng.permutation(self.n)
        if not self.holds(study := Study(scenario.dataset(x[order].tolist(), y[order].tolist()), scenario)):
            raise Redraw
        return study

    def holds(self, study: Study) -> bool:
        ties = [count for v in (study.dataset.x, study.dataset.y) for count in Counter(v.values).values() if count > 1]
        rho = facts(study)["spearman_rho"] * (study.scenario.direction if study.scenario else 1)
        return sorted(ties) == [2, 3] and rho > 0.4 and is_clear_of_band_edges(rho)


@dataclass(frozen=True)
class Cloud:
    """Enough points for the eye to judge: a tight band, or a wide scatter with a plain direction."""

    tight: bool
    n: int = 30

    def __call__(self, draw: Draw) -> Study:
        scenario = draw.pick([s for s in scenarios() if ("strong" if self.tight else "moderate") in s.strengths])
        low, high = map(scenario.x.in_steps, scenario.x.usual)
        x = np.sort(draw.rng.integers(low, high + 1, self.n))
        r = draw.between(0.96, 0.985) if self.tight else draw.between(0.5, 0.6)
        y = fitted_to(draw, scenario.y, with_correlation(draw, standardised(x), scenario.direction * r))
        if y is None:
            raise Redraw
        return Study(scenario.dataset(x.tolist(), y.tolist()), scenario)

    def holds(self, study: Study) -> bool:
        r = abs(facts(study)["pearson_r"])
        return r > 0.94 if self.tight else 0.46 < r < 0.64


def residual_pattern(draw: Draw, pattern: ResidualPattern, n: int) -> tuple[Floats, Floats]:
    """Positions from 0 to 1, and residuals that have no mean and no slope, as least squares leaves them."""
    along = (np.arange(n) + draw.rng.uniform(0.1, 0.9, n)) / n
    # Every few neighbours span the whole band, so that chance draws no pattern of its own.
    noise = np.concatenate([draw.rng.permutation(np.linspace(-1, 1, 4)) for _ in range(n // 4)])
    residuals = noise * 0.8 + draw.rng.uniform(-0.3, 0.3, n)
    if pattern == "curved":
        residuals = 0.25 * residuals + draw.pick((-6, 6)) * (along - 0.5) ** 2
    elif pattern == "funnel":
        residuals *= 0.06 + along**1.3
    elif pattern == "outlier":
        residuals[draw.whole(n // 4, 3 * n // 4)] = draw.pick((-1, 1)) * draw.between(4.5, 6)
    trend = standardised(along)
    return along, standardised(residuals - trend * (residuals * trend).mean())
