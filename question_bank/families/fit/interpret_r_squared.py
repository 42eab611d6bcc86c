from question_bank.datasets.shapes import Linear
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_r_squared
from question_bank.families.common.plots import line_plot
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Interpreting R²", marks=2, minutes=3)
def interpret_r_squared(q: Sheet) -> None:
    data = present(q, Linear(10, ("strong", "strong", "moderate"))).dataset
    q.prompt += f" For the least-squares line of $y$ on $x$, $R^2$ = {q.shown('r_squared')}."
    q.section("Explain what this value means in this context.")
    ask_r_squared(q, "answer", 2)
    q.explain(line_plot(q, data))
