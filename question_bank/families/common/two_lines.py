"""Asking for both regression lines, and drawing them."""

from question_bank.datasets.shapes import Study
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.plots import line_between
from question_bank.families.common.wording import equation, fitted_equation, in_latex
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Curve, Landmark, Plot
from question_bank.model.dataset import Dataset, Names
from question_bank.model.rounding import Number, decimal, plain, to_figures

LINES = (
    r"the line of $y$ on $x$, $\hat{y} = a_{yx} + b_{yx}x$, and the line of $x$ on $y$, $\hat{x} = a_{xy} + b_{xy}y$"
)

# Beside the second line, the first needs subscripts too.
Y_ON_X = (
    LIBRARY["slope"].model_copy(update={"label": "Coefficient of $y$ on $x$", "symbol": "b_{yx}"}),
    LIBRARY["intercept"].model_copy(update={"label": "Intercept of $y$ on $x$", "symbol": "a_{yx}"}),
)


def ask_both_lines(q: Sheet) -> None:
    """Worth 2½ marks."""
    q.number("slope", 0.75)
    q.number("intercept", 0.5)
    q.number("slope_x_on_y", 0.75)
    q.number("intercept_x_on_y", 0.5)
    other = equation(q["intercept_x_on_y"], (q["slope_x_on_y"], "y"), left=r"\hat{x}")
    q.explain(f"The lines are {fitted_equation(q)} and {other}.")


def ask_prediction(q: Sheet, name: str, marks: float, of: Names) -> None:
    """The label has no symbol, which would say which line to use."""
    q.number(name, marks, label=f"Predicted {of}", unit=of.unit)


def give_at_y(q: Sheet, study: Study) -> str:
    """Sets the given `at_y`, inside the data but well away from the mean, where the two lines differ."""
    values = study.dataset.y.values
    mean = sum(values) / len(values)
    wanted = mean + (q.draw.pick((min(values), max(values))) - mean) * q.draw.between(0.55, 0.9)
    measure = study.scenario.y if study.scenario else None
    at = measure.from_steps(measure.in_steps(wanted)) if measure else plain(to_figures(decimal(wanted), 4))
    q.give("at_y", "y", at)
    return f"$y = {in_latex(at)}$"


def both_lines_plot(
    means: tuple[Number, Number], spreads: tuple[Number, Number], r: Number, data: Dataset | None = None
) -> Plot:
    """`spreads` are the standard deviations. The lines run for 1.7 of them each side of the means."""
    (mean_x, mean_y), (sd_x, sd_y) = map(float, means), map(float, spreads)
    slope = float(r) * sd_y / sd_x
    x_on_y = tuple((mean_x + side * float(r) * sd_x, mean_y + side * sd_y) for side in (-1.7, 1.7))
    return Plot(
        description="The two regression lines, crossing at the means.",
        x_label=data.x.heading if data else "x",
        y_label=data.y.heading if data else "y",
        points=tuple(zip(data.x.values, data.y.values, strict=True)) if data else (),
        curves=(
            line_between(mean_x - 1.7 * sd_x, mean_x + 1.7 * sd_x, mean_y - slope * mean_x, slope, "y on x"),
            Curve(points=x_on_y, label="x on y", dashed=True),
        ),
        landmarks=(Landmark(x=mean_x, y=mean_y, label="means"),),
    )
