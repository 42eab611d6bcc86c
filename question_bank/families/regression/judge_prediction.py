from decimal import Decimal

from question_bank.datasets.shapes import Linear
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_trust
from question_bank.families.common.plots import line_plot
from question_bank.families.common.predicting import give_at
from question_bank.families.common.wording import fitted_equation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import shown, typed


@family("Judging a prediction", marks=2, minutes=3)
def judge_prediction(q: Sheet) -> None:
    study = present(q, Linear(10))
    at = give_at(q, study, outside=q.draw.chance())
    predicted = Decimal(typed(q["intercept"])) + Decimal(typed(q["slope"])) * q["at"]
    q.prompt += (
        f" The least-squares line is {fitted_equation(q)},"
        f" fitted to values of $x$ from {q.shown('min(x)')} to {q.shown('max(x)')}."
        f" At {at} it predicts {shown(predicted)} {study.dataset.y.units}."
    )
    q.section("May the line be used for this prediction? Give a reason.")
    ask_trust(q, "answer", 2)
    q.explain(line_plot(q, study.dataset, q["at"]))
