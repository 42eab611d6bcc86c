from question_bank.datasets.shapes import Linear
from question_bank.families.common.exhibits import present, working_table
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.normal_equations import ask_equations
from question_bank.families.common.plots import line_plot
from question_bank.families.common.wording import fitted_equation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet

_SOLVED = (
    LIBRARY["slope"].model_copy(update={"routes": ("(e1a * e2y - e2a * e1y) / (e1a * e2b - e2a * e1b)", "sxy / sxx")}),
    LIBRARY["intercept"].model_copy(
        update={
            "routes": (
                "(e1y - slope * e1b) / e1a",
                "(e2y - slope * e2b) / e2a",
                "(e1y * e2b - e2y * e1b) / (e1a * e2b - e2a * e1b)",
            )
        }
    ),
)


@family("The normal equations of a line", marks=5, minutes=9)
def normal_equations(q: Sheet) -> None:
    data = present(q, Linear(5)).dataset
    q.section(
        "Set up the two normal equations for fitting $y = a + bx$, in the usual order and without simplifying them."
    )
    for name in ("sum_x", "sum_y", "sum_xx", "sum_xy"):
        q.box(name, 0.25, working=True)
    q.explain(working_table(q, {"x": "x", "y": "y", "x^2": "x**2", "xy": "x * y"}, caption="The sums."))
    ask_equations(q, 1.5, "ab")
    q.declare(*_SOLVED)
    q.section("Solve them for $b$ and $a$.")
    q.explain("Eliminate $a$ to find $b$, then put $b$ into the first equation.")
    q.number("slope", 1.25)
    q.number("intercept", 1.25)
    q.explain(f"The line is {fitted_equation(q)}.", line_plot(q, data))
