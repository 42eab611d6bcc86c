import math

from question_bank.datasets.shapes import Linear, facts
from question_bank.families.common.concepts import ask_by_figures
from question_bank.families.common.declare import step
from question_bank.families.common.plots import line_between, scatter_plot
from question_bank.families.common.wording import fitted_equation, introduction, three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.blocks import Curve

_FITTED = step(
    "fitted",
    "Fitted value",
    r"\hat{y}",
    "intercept + slope * x",
    slips={"intercept-left-out": ("slope * x", "You left out the intercept.")},
)


@family("A residual", marks=2, minutes=3)
def residual(q: Sheet) -> None:
    study = q.draw_unseen(Linear(10))
    data, found, row = study.dataset, facts(study), q.draw.whole(0, 9)
    x, y = data.x.values[row], data.y.values[row]
    q.give("intercept", "a", three_figures(found["intercept"]))
    q.give("slope", "b", three_figures(found["slope"]))
    q.give("x", "x", x)
    q.give("y", "y", y)
    q.declare(_FITTED)
    q.prefer(x != 0 and abs(q["residual"]) > math.sqrt(found["ms_residual"]) / 2)
    q.prompt = (
        f"{introduction(q, study)} The least-squares line is {fitted_equation(q)}."
        f" One observation has $x = {x}$ and $y = {y}$."
    )
    q.section("Find the fitted value and the residual for this observation.")
    q.number("fitted", 0.75, unit=data.y.unit)
    q.number("residual", 0.75, unit=data.y.unit)
    rule = (
        "A positive residual is a point above the line, so the line predicts too little. A negative one is the reverse."
    )
    ask_by_figures(
        q,
        "verdict",
        0.5,
        "Here the line",
        Choice("under-predicts", rule, when="residual > 0"),
        Choice("over-predicts", rule, when="residual < 0"),
    )
    line = line_between(min(data.x.values), max(data.x.values), q["intercept"], q["slope"])
    gap = Curve(points=((x, float(q["fitted"])), (x, y)), label="residual", dashed=True)
    q.explain(scatter_plot(data, line, gap, showing=", with the line and this residual"))
