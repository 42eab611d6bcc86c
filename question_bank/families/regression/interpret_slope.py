from question_bank.datasets.shapes import Linear
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_slope
from question_bank.families.common.plots import line_plot
from question_bank.families.common.wording import fitted_equation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Interpreting a slope", marks=2, minutes=3)
def interpret_slope(q: Sheet) -> None:
    data = present(q, Linear(10, ("strong", "strong", "moderate"))).dataset
    q.prompt += f" The least-squares line is {fitted_equation(q)}."
    q.section("Explain what the slope means in this context.")
    ask_slope(q, "answer", 2)
    q.explain(line_plot(q, data))
