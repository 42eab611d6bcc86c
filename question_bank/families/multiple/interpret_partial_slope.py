from question_bank.datasets.multiple import draw_survey
from question_bank.families.common import multiple
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Interpreting a partial slope", marks=2, minutes=3)
def interpret_partial_slope(q: Sheet) -> None:
    survey = draw_survey(q.draw, q.draw.whole(30, 60))
    predictors = q.draw.shuffled(survey.scenario.predictors)
    coefficients = multiple.give_coefficients(q, survey.fit(predictors).coefficients)
    which = q.draw.pick(predictors)
    q.prompt = (
        f"{multiple.introduce(q, survey, predictors)} The fitted equation is {multiple.model_equation(coefficients)}."
    )
    q.section(f"Explain what the coefficient of {which} means.")
    multiple.ask_partial_slope(q, "answer", 2, survey, predictors, which)
