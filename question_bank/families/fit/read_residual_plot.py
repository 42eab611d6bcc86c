from dataclasses import replace
from typing import get_args

from question_bank.datasets.irregular import ResidualPattern, residual_pattern
from question_bank.datasets.scenario import scenarios
from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.plots import line_between
from question_bank.families.common.wording import somebody
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.blocks import Plot

_PATTERNS = {
    "random": Choice("A random scatter about zero", "A random scatter is an even band with no shape."),
    "curved": Choice("A curve", "In a curve the residuals have one sign at both ends and the other in the middle."),
    "funnel": Choice("A funnel", "In a funnel the residuals spread out steadily along the plot."),
    "outlier": Choice(
        "One point far from the rest", "An outlier is a single residual several times the size of the others."
    ),
}
_MEANINGS = {
    "random": Choice(
        "The straight line is appropriate.", "A line is appropriate when the residuals are a random scatter."
    ),
    "curved": Choice("The relationship is not linear.", "A non-linear relationship shows as a curve in the residuals."),
    "funnel": Choice("The variance is not constant.", "Changing variance, or heteroscedasticity, shows as a funnel."),
    "outlier": Choice(
        "An observation should be investigated.", "A single case needs a second look when it lies far from the rest."
    ),
}


@family("Reading a residual plot", marks=2, minutes=2)
def read_residual_plot(q: Sheet) -> None:
    scenario, pattern, n = q.draw.pick(scenarios()), q.draw.pick(get_args(ResidualPattern)), q.draw.pick((28, 32, 36))
    low, high = scenario.y.usual
    along, residuals = residual_pattern(q.draw, pattern, n)
    fitted = low + (high - low) * (0.1 + 0.8 * along)
    points = tuple(
        (round(float(x), 3), round(float(e) * (high - low) / 16, 3)) for x, e in zip(fitted, residuals, strict=True)
    )
    q.prompt = (
        f"For {n} {scenario.items}, {somebody(q, scenario.who)} fitted a straight line to predict"
        f" {scenario.y} from {scenario.x}."
    )
    zero = line_between(points[0][0], points[-1][0], 0, 0, dashed=True)
    q.exhibits.append(
        Plot(
            description="Residuals against fitted values.",
            x_label=f"Fitted {scenario.y.name}",
            y_label="Residual",
            points=points,
            curves=(zero,),
        )
    )
    q.section("Read the residual plot.")
    seen = ask_one_of(q, "pattern", 1, "What does it show?", _PATTERNS, pattern)
    ask_one_of(
        q,
        "meaning",
        1,
        "What follows?",
        {key: replace(option, after=seen[key]) for key, option in _MEANINGS.items()},
        pattern,
    )
