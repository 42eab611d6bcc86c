import math

from question_bank.datasets.shapes import Linear, facts
from question_bank.families.common import interpretations, two_lines
from question_bank.families.common.declare import step
from question_bank.families.common.exhibits import give_summary
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.predicting import give_at
from question_bank.families.common.wording import introduction, three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import rounded
from question_bank.model.steps import Step


def _coefficient(name: str, of: str, on: str) -> Step:
    base = two_lines.Y_ON_X[0] if name == "slope" else LIBRARY[name]
    return step(
        name,
        base.label,
        base.symbol,
        f"r * sd_{of} / sd_{on}",
        f"covariance / variance_{on}",
        slips={
            "other-line": (
                f"r * sd_{on} / sd_{of}",
                f"covariance / variance_{of}",
                f"That is the coefficient of {on} on {of}. The spread of {on} goes underneath.",
            ),
            "r-left-out": (f"sd_{of} / sd_{on}", "You left out r."),
            "variances-for-sds": (
                f"r * sd_{of}**2 / sd_{on}**2",
                "With r, use the standard deviations and not the variances.",
            ),
            "sd-for-variance": (
                f"covariance / sqrt(variance_{on})",
                "With the covariance, divide by the variance and not its root.",
            ),
            "upside-down": (f"variance_{on} / covariance", "The ratio is upside down. The covariance goes on top."),
        },
    )


@family("Both regression lines from summary figures", marks=5, minutes=9)
def two_regression_lines(q: Sheet) -> None:
    study = q.draw_unseen(Linear(10, ("strong", "moderate")))
    data, found = study.dataset, facts(study)
    variance_x, variance_y = found["sxx"] / data.n, found["syy"] / data.n
    spreads = math.sqrt(variance_x), math.sqrt(variance_y)
    r = rounded(found["pearson_r"], 2)
    given = (
        {
            "sd_x": (r"\sigma_x", spreads[0]),
            "sd_y": (r"\sigma_y", spreads[1]),
            "r": ("r", r),
        }
        if q.draw.chance()
        else {
            "variance_x": (r"\sigma_x^2", variance_x),
            "variance_y": (r"\sigma_y^2", variance_y),
            "covariance": (r"\text{Cov}(x, y)", found["cov_population"]),
        }
    )
    means = {"mean_x": (r"\bar{x}", found["mean_x"]), "mean_y": (r"\bar{y}", found["mean_y"])}
    give_summary(q, **means, **{name: (symbol, three_figures(value)) for name, (symbol, value) in given.items()})
    q.prompt = f"{introduction(q, study)} The table summarises the data."
    q.declare(two_lines.Y_ON_X[1], _coefficient("slope", "y", "x"), _coefficient("slope_x_on_y", "x", "y"))

    q.section(f"Find {two_lines.LINES}.")
    two_lines.ask_both_lines(q)
    q.explain(two_lines.both_lines_plot((found["mean_x"], found["mean_y"]), spreads, found["pearson_r"], data))
    q.section("Say what $b_{xy}$ means in this context.")
    interpretations.ask_slope_of_x_on_y(q, "meaning", 1.5)
    if q.draw.chance(0.7):
        q.section(f"Use the proper line to predict {data.x} when {two_lines.give_at_y(q, study)}.")
        two_lines.ask_prediction(q, "prediction_x", 1, data.x)
    else:
        q.section(f"Use the proper line to predict {data.y} when {give_at(q, study, outside=False)}.")
        two_lines.ask_prediction(q, "prediction", 1, data.y)
