from question_bank.datasets.shapes import Linear
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_intercept
from question_bank.families.common.plots import line_plot
from question_bank.families.common.wording import fitted_equation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Interpreting an intercept", marks=2, minutes=3)
def interpret_intercept(q: Sheet) -> None:
    inside = q.draw.chance(0.55)
    data = present(q, Linear(10, suits=lambda scenario: (scenario.x.usual[0] <= 0) == inside)).dataset
    # Zero just outside the data would leave room for argument.
    q.prefer(q["min(x)"] <= 0 if inside else q["min(x)"] > q["(max(x) - min(x)) / 8"])
    q.prompt += (
        f" The least-squares line is {fitted_equation(q)},"
        f" fitted to values of $x$ from {q.shown('min(x)')} to {q.shown('max(x)')}."
    )
    q.section("Explain what the intercept means in this context, and how far it can be trusted.")
    ask_intercept(q, "answer", 2)
    q.explain(line_plot(q, data, at=0))
