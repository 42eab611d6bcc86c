from question_bank.datasets.multiple import draw_survey
from question_bank.families.common import multiple
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Spotting multicollinearity", marks=2, minutes=3)
def spot_multicollinearity(q: Sheet) -> None:
    survey = draw_survey(q.draw, q.draw.whole(30, 60))
    predictors = q.draw.shuffled((*survey.scenario.predictors, survey.scenario.twin))
    q.prompt = multiple.introduce(q, survey, predictors)
    q.exhibits.append(multiple.correlation_matrix(survey, predictors))
    q.section("Check the correlations before trusting the fit.")
    multiple.ask_collinear_pair(q, 1, survey, predictors)
    q.draw.pick(multiple.COLLINEARITY_EFFECTS).ask(q, "effect", 1)
