from question_bank.datasets.shapes import Linear, observational
from question_bank.families.common import interpretations, two_lines
from question_bank.families.common.declare import CORRELATION, step
from question_bank.families.common.exhibits import present
from question_bank.families.common.predicting import give_at
from question_bank.families.common.sums import ask_sums
from question_bank.families.family import family
from question_bank.families.sheet import Sheet

_STEPS = (
    step(
        "r_from_lines",
        "Correlation coefficient",
        "r",
        "sign(slope) * sqrt(slope * slope_x_on_y)",
        "pearson_r",
        bounds=CORRELATION,
        slips={
            "no-square-root": (
                "slope * slope_x_on_y",
                "slope * abs(slope_x_on_y)",
                "The product of the coefficients is r². Take its square root.",
            )
        },
    ),
    step(
        "meet_x",
        "Where the lines meet",
        "x",
        "mean_x",
        "(intercept_x_on_y + slope_x_on_y * intercept) / (1 - slope * slope_x_on_y)",
    ),
    step("meet_y", "Where the lines meet", "y", "mean_y", "intercept + slope * meet_x"),
)


@family("Both regression lines from raw data", marks=10, minutes=22)
def two_lines_analysis(q: Sheet) -> None:
    study = present(q, Linear(6, ("strong", "moderate"), suits=observational))
    data = study.dataset
    q.declare(*two_lines.Y_ON_X, *_STEPS)
    q.prefer(q["abs(pearson_r)"] < 0.92)
    q.section(f"Find {two_lines.LINES}.")
    ask_sums(q, mean_x=0.25, mean_y=0.25, sxx=0.25, syy=0.25, sxy=0.5)
    two_lines.ask_both_lines(q)

    q.section("Say what $b_{xy}$ means in this context.")
    interpretations.ask_slope_of_x_on_y(q, "meaning", 1)

    q.section(
        "Find $r$ from your two coefficients. Describe the direction, strength and form of the relationship,"
        " and say what can be concluded about cause."
    )
    q.number("r_from_lines", 1)
    interpretations.ask_correlation(q, "interpretation", 2, "r_from_lines")

    q.section("Give the point at which the two lines meet.")
    q.explain("Each line passes through the means, so that is where they meet.")
    q.number("meet_x", 0.25)
    q.number("meet_y", 0.25)
    q.explain(
        two_lines.both_lines_plot(
            (q["mean_x"], q["mean_y"]), (q["sqrt(sxx / n)"], q["sqrt(syy / n)"]), q["pearson_r"], data
        )
    )

    at_x, at_y = give_at(q, study, outside=False), two_lines.give_at_y(q, study)
    q.section(f"Using the proper line each time, predict {data.y} when {at_x}, and {data.x} when {at_y}.")
    two_lines.ask_prediction(q, "prediction", 0.75, data.y)
    two_lines.ask_prediction(q, "prediction_x", 0.75, data.x)
