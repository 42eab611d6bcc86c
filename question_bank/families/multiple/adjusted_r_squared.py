from question_bank.datasets.multiple import draw_survey
from question_bank.families.common import multiple
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import rounded


@family("Adjusted R²", marks=2, minutes=3)
def adjusted_r_squared(q: Sheet) -> None:
    survey = draw_survey(q.draw, q.draw.whole(12, 30))
    scenario = survey.scenario
    predictors = q.draw.sample((*scenario.predictors, scenario.idle), q.draw.whole(3, 4))
    q.give("n", "n", survey.n)
    q.give("k", "k", len(predictors))
    q.give("r_squared", "R^2", rounded(survey.fit(predictors).r_squared, 2))
    q.prefer(q["r_squared"] > 0.45)
    q.prompt = f"{multiple.introduce(q, survey, predictors)} The fit has $R^2$ = {q.shown('r_squared')}."
    q.section("Calculate the adjusted $R^2$.")
    q.explain(f"There are $k = {len(predictors)}$ predictors.")
    multiple.ask_adjusted(q, 2)
