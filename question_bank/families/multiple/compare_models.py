from question_bank.datasets.multiple import draw_survey
from question_bank.families.common import multiple
from question_bank.families.common.concepts import ask_by_figures, concept
from question_bank.families.common.wording import somebody
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.blocks import Table
from question_bank.model.markup import listed
from question_bank.model.rounding import rounded

_MISLEADS = [
    concept(
        "Why can $R^2$ alone not settle the choice?",
        ("Even a useless predictor can raise it.", "So it always favours the bigger model."),
        ("Even a useful predictor can lower it.", "It can only rise or stay the same."),
        ("It depends on the units of $y$.", "It is a share, and has no units."),
        ("It is defined only for one predictor.", "It is defined for any number of predictors."),
    ),
    concept(
        "If a column of random numbers were added as a predictor, what would happen to $R^2$?",
        (
            "It would rise a little, or stay the same.",
            "Least squares can always use a new column to fit some of the noise.",
        ),
        ("It would fall a little.", "That can happen to adjusted R², but never to R²."),
        ("It would fall to zero.", "The other predictors still explain as much as before."),
        ("It would rise above 1.", "A share of the variation cannot pass 1."),
    ),
]
_NOT_R_SQUARED = concept(
    "Why is $R^2$ here not the square of the correlation between $y$ and one predictor?",
    ("It measures what all the predictors explain together.", "R² equals r² only when there is a single predictor."),
    ("It has been adjusted for the sample size.", "That describes adjusted R², not R²."),
    ("It is the sum of all the predictors' correlations.", "Correlations do not add up like that."),
    ("A correlation may be negative.", "Squaring removes the sign, with one predictor or many."),
)


@family("Comparing two models", marks=5, minutes=7)
def compare_models(q: Sheet) -> None:
    survey = draw_survey(q.draw, q.draw.whole(14, 24))
    scenario, worth_adding = survey.scenario, q.draw.chance()
    small = list(scenario.predictors[: 2 if worth_adding else 3])
    added = [scenario.predictors[2], scenario.idle] if worth_adding else [scenario.twin, scenario.idle]
    q.give("n", "n", survey.n)
    rows = []
    for model, predictors in (("a", small), ("b", small + added)):
        q.give(f"k_{model}", "k", len(predictors))
        q.give(f"r_squared_{model}", "R^2", rounded(survey.fit(predictors).r_squared, 3))
        rows.append((model.upper(), str(len(predictors)), q.shown(f"r_squared_{model}")))
    q.prompt = (
        f"For {survey.n} {scenario.items}, {somebody(q, scenario.who)} fitted two models for {scenario.y}."
        f" Model A uses {listed(list(map(str, small)))}. Model B adds {listed(list(map(str, added)))}."
    )
    q.exhibits.append(Table(header=("Model", "Predictors, $k$", "$R^2$"), rows=tuple(rows), row_headings=True))

    q.section("Calculate the adjusted $R^2$ of each model, and choose between them.")
    for model in "ab":
        multiple.ask_adjusted(q, 1.25, model)
    q.prefer(
        q["abs(adjusted_r_squared_a - adjusted_r_squared_b)"] > 0.012
        and q["r_squared_b - r_squared_a"] > 0.002
        and q["adjusted_r_squared_a"] > 0.25
    )
    rule = "Prefer the model with the higher adjusted R², which charges for each extra predictor."
    ask_by_figures(
        q,
        "choice",
        0.75,
        "Which model is better?",
        Choice("Model A", rule, when="adjusted_r_squared_a > adjusted_r_squared_b"),
        Choice("Model B", rule, when="adjusted_r_squared_b > adjusted_r_squared_a"),
    )
    q.section("Now consider the unadjusted $R^2$.")
    q.draw.pick(_MISLEADS).ask(q, "misleads", 1)
    _NOT_R_SQUARED.ask(q, "not_r_squared", 0.75)
