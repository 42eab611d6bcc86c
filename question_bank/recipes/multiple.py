"""Simulated studies with several predictors, and their least-squares fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, starmap
from typing import Literal, NamedTuple

from question_bank.model.blocks import Table
from question_bank.model.dataset import Names
from question_bank.model.markup import Markup, listed
from question_bank.model.record import Record
from question_bank.model.rounding import for_reading, shown, to_places
from question_bank.recipes.draw import Draw, Redraw
from question_bank.recipes.patterns import correlation, dot, standardised, stretched, with_correlation
from question_bank.recipes.recipe import Recipe
from question_bank.recipes.scenario import Measure, special_entries
from question_bank.stats.distributions import two_sided_p

# The largest correlation between predictors that are said to be unrelated.
_UNRELATED = 0.35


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


class Fit(NamedTuple):
    """The intercept comes first."""

    coefficients: list[float]
    standard_errors: list[float]
    r_squared: float


@dataclass
class Survey:
    scenario: MultipleScenario
    columns: dict[Measure, list[int]]
    predictors: Sequence[Measure] = ()
    """Those in the model, which are x_1, x_2 and so on."""
    unrelated: Sequence[tuple[Measure, Measure]] = ()
    confounders: tuple[str, ...] = ()

    @property
    def n(self) -> int:
        return len(self.columns[self.scenario.y])

    @property
    def variables(self) -> dict[str, Names]:
        named = {f"x_{place}": each.names(f"x{place}") for place, each in enumerate(self.predictors, 1)}
        return named | {"y": self.scenario.y}

    def correlation(self, first: Measure, second: Measure) -> float:
        return correlation(self.columns[first], self.columns[second])

    def fit_of(self, predictors: Sequence[Measure]) -> Fit:
        # It is slow to import, and few questions need it.
        import numpy as np

        y = np.array(self.columns[self.scenario.y])
        design = np.column_stack([np.ones(self.n), *(self.columns[predictor] for predictor in predictors)])
        inverse = np.linalg.pinv(design)
        left = float(((y - design @ inverse @ y) ** 2).sum())
        errors = np.sqrt(left / (self.n - len(predictors) - 1) * (inverse**2).sum(axis=1))
        return Fit((inverse @ y).tolist(), errors.tolist(), 1 - left / float(y.var() * self.n))

    @cached_property
    def fit(self) -> Fit:
        return self.fit_of(self.predictors)

    def p_values(self) -> list[str]:
        df = self.n - len(self.predictors) - 1
        found = (
            two_sided_p(b / error, df) for b, error in zip(self.fit.coefficients, self.fit.standard_errors, strict=True)
        )
        return [shown(p, 3) if p >= 0.001 else "< 0.001" for p in found]

    def one_case(self, draw: Draw) -> list[float]:
        case = draw.whole(0, self.n - 1)
        return [self.columns[predictor][case] for predictor in self.predictors]

    def independent(self) -> list[int]:
        """The places of the two real predictors that have no twin."""
        return [self.predictors.index(each) + 1 for each in self.scenario.predictors[1:] if each in self.predictors]

    def signs_are_sensible(self) -> bool:
        signs = zip(self.independent(), self.scenario.directions[1:], strict=False)
        return all(self.fit.coefficients[place] * direction > 0 for place, direction in signs)

    def matrix(self) -> Table:
        symbols = ["$y$", *(f"$x_{place}$" for place, _ in enumerate(self.predictors, 1))]
        measures = [self.scenario.y, *self.predictors]
        rows = []
        for place, measure in enumerate(measures):
            # Only the lower triangle is filled in.
            figures = [for_reading(to_places(self.correlation(measure, other), 2)) for other in measures[: place + 1]]
            blanks = [""] * (len(measures) - len(figures))
            rows.append((symbols[place], *figures, *blanks))
        caption = "Correlations between the variables."
        return Table(caption=caption, header=("", *symbols), rows=tuple(rows), row_headings=True)

    @cached_property
    def pairs(self) -> list[tuple[Measure, Measure]]:
        """Of predictors, with the twins first."""
        twins = {self.scenario.predictors[0], self.scenario.twin}
        return sorted(combinations(self.predictors, 2), key=lambda pair: set(pair) != twins)

    def two_unrelated(self, draw: Draw) -> Sequence[tuple[Measure, Measure]]:
        """The same two pairs however often it is asked."""
        self.unrelated = self.unrelated or draw.sample(self.pairs[1:], 2)
        return self.unrelated

    @cached_property
    def best(self) -> Measure:
        return max(self.predictors, key=lambda each: abs(self.correlation(each, self.scenario.y)))


def _listed(measures: Sequence[Measure]) -> str:
    return listed([each.name for each in measures])


class SeveralPredictors(Recipe):
    """With "two models", the smaller model lacks the last two predictors."""

    variables = ("x_1", "x_2", "x_3", "x_4", "x_5", "y")
    offers = {
        "who": lambda survey, draw: survey.scenario.who,
        "items": lambda survey, draw: survey.scenario.items,
        "data.n": lambda survey, draw: survey.n,
        "data.k": lambda survey, draw: len(survey.predictors),
        "data.predictors": lambda survey, draw: Markup(
            listed([names.described(symbol) for symbol, names in survey.variables.items()][:-1])
        ),
        "data.coefficients": lambda survey, draw: survey.fit.coefficients,
        "data.errors": lambda survey, draw: survey.fit.standard_errors,
        "data.p_values": lambda survey, draw: survey.p_values(),
        "data.r_squared": lambda survey, draw: survey.fit.r_squared,
        "data.case": Survey.one_case,
        "data.independent": lambda survey, draw: survey.independent(),
        "data.signs_are_sensible": lambda survey, draw: survey.signs_are_sensible(),
        "data.correlations": lambda survey, draw: survey.matrix(),
        "data.twins": lambda survey, draw: _listed(survey.pairs[0]),
        "data.twins_r": lambda survey, draw: survey.correlation(*survey.pairs[0]),
        "data.unrelated": lambda survey, draw: list(map(_listed, survey.two_unrelated(draw))),
        "data.unrelated_r": lambda survey, draw: list(starmap(survey.correlation, survey.two_unrelated(draw))),
        "data.best": lambda survey, draw: survey.best.name,
        "data.best_r": lambda survey, draw: survey.correlation(survey.best, survey.scenario.y),
        "data.small": lambda survey, draw: _listed(survey.predictors[:-2]),
        "data.added": lambda survey, draw: _listed(survey.predictors[-2:]),
        "data.small_r_squared": lambda survey, draw: survey.fit_of(survey.predictors[:-2]).r_squared,
    }

    predictors: Literal["three", "three or four", "with a twin", "two models"] = "three"

    def draw(self, draw: Draw, n: int) -> Survey:
        survey = _draw_survey(draw, n)
        real, twin, idle = survey.scenario.predictors, survey.scenario.twin, survey.scenario.idle
        if self.predictors == "three or four":
            survey.predictors = draw.sample((*real, idle), draw.whole(3, 4))
        elif self.predictors == "two models":
            survey.predictors = [*real, idle] if draw.chance() else [*real, twin, idle]
        else:
            survey.predictors = draw.shuffled(real if self.predictors == "three" else (*real, twin))
        return survey


@cache
def multiple_scenarios() -> list[MultipleScenario]:
    return [MultipleScenario.model_validate(entry) for entry in special_entries("multiple")]


def _draw_survey(draw: Draw, n: int) -> Survey:
    scenario = draw.pick(multiple_scenarios())
    real = [standardised(draw.noise(n)) for _ in scenario.predictors]
    if n <= 6 or any(abs(dot(*pair)) > _UNRELATED * n for pair in combinations(real, 2)):
        raise Redraw
    weights = [direction * draw.between(0.6, 1) for direction in scenario.directions]
    trend = standardised([dot(weights, case) for case in zip(*real, strict=True)])
    patterns = dict(zip(scenario.predictors, real, strict=True)) | {
        scenario.twin: with_correlation(draw, real[0], draw.between(0.93, 0.98)),
        scenario.idle: draw.noise(n),
        scenario.y: with_correlation(draw, trend, draw.between(0.82, 0.93)),
    }
    recorded = {measure: list(map(round, stretched(each, *measure.usual))) for measure, each in patterns.items()}
    survey = Survey(scenario, recorded)
    first, second, third = scenario.predictors
    unrelated = ((first, second), (first, third), (second, third), (scenario.twin, second), (scenario.twin, third))
    are_related = any(abs(survey.correlation(*pair)) > _UNRELATED for pair in unrelated)
    if are_related or survey.correlation(first, scenario.twin) < 0.9:
        raise Redraw
    return survey
