from question_bank.datasets.shapes import Linear
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_trust
from question_bank.families.common.plots import line_plot
from question_bank.families.common.predicting import give_at
from question_bank.families.common.sums import ask_sums
from question_bank.families.common.wording import fitted_equation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("The regression line", marks=5, minutes=10)
def regression_line(q: Sheet) -> None:
    study = present(q, Linear(6))
    data = study.dataset
    at = give_at(q, study, outside=q.draw.chance())
    q.section(r"Find the least-squares line $\hat{y} = a + bx$.")
    ask_sums(q, mean_x=0.25, mean_y=0.25, sxx=0.25, sxy=0.5)
    q.number("slope", 1)
    q.number("intercept", 0.75)
    q.explain(f"The line is {fitted_equation(q)}.")
    q.section(f"Use your line to predict {data.y} at {at}.")
    q.number("prediction", 0.5, unit=data.y.unit)
    q.explain(line_plot(q, data, q["at"]))
    q.section("Can this prediction be trusted? Give a reason.")
    ask_trust(q, "trust", 1.5)
