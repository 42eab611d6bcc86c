from question_bank.datasets.multiple import Fit, draw_survey
from question_bank.families.common import multiple
from question_bank.families.common.concepts import concept
from question_bank.families.common.declare import step
from question_bank.families.common.wording import three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Table
from question_bank.model.markup import listed
from question_bank.model.rounding import rounded, shown
from question_bank.stats.distributions import two_sided_p

_TERMS = " + ".join(f"b_{place} * x_{place}" for place in range(1, 5))
_PREDICTION = step(
    "prediction",
    "Prediction",
    r"\hat{y}",
    f"b_0 + {_TERMS}",
    slips={
        "intercept-left-out": (_TERMS, "You left out the intercept."),
        "signs-ignored": (
            f"abs(b_0) + {_TERMS.replace('b_', 'abs(b_').replace(' *', ') *')}",
            "A negative coefficient takes away from the total.",
        ),
    },
)


def _output(fit: Fit, coefficients: list[float], df: int) -> Table:
    def row(place: int) -> tuple[str, ...]:
        t = fit.coefficients[place] / fit.standard_errors[place]
        p = two_sided_p(t, df)
        error = shown(three_figures(fit.standard_errors[place]))
        return (
            f"$x_{place}$" if place else "Intercept",
            shown(coefficients[place]),
            error,
            shown(t, 2),
            shown(p, 3) if p >= 0.001 else "< 0.001",
        )

    return Table(
        header=("", "Coefficient", "SE", "$t$", "$p$"),
        rows=tuple(map(row, range(len(coefficients)))),
        row_headings=True,
    )


def _ask_equation(q: Sheet, fit: Fit, coefficients: list[float]) -> None:
    t_values = [rounded(b / error, 2) for b, error in zip(fit.coefficients, fit.standard_errors, strict=True)]
    concept(
        "Which is the fitted equation?",
        (
            multiple.model_equation(coefficients),
            "The intercept stands alone, and each other coefficient multiplies its own predictor.",
        ),
        (multiple.model_equation(list(map(three_figures, fit.standard_errors))), "Those are the standard errors."),
        (multiple.model_equation(t_values), "Those are the t statistics."),
        (
            multiple.model_equation([*coefficients[-1:], *coefficients[:-1]]),
            "The coefficients are matched with the wrong terms.",
        ),
    ).ask(q, "equation", 1)


@family("Reading multiple regression output", marks=10, minutes=16)
def multiple_regression(q: Sheet) -> None:
    survey = draw_survey(q.draw, q.draw.whole(24, 40))
    scenario = survey.scenario
    predictors = q.draw.shuffled((*scenario.predictors, scenario.twin))
    fit = survey.fit(predictors)
    coefficients = multiple.give_coefficients(q, fit.coefficients)
    q.give("n", "n", survey.n)
    q.give("k", "k", len(predictors))
    q.give("r_squared", "R^2", rounded(fit.r_squared, 3))
    q.prompt = (
        f"{multiple.introduce(q, survey, predictors)} The software printed this table,"
        f" and $R^2$ = {q.shown('r_squared')}."
    )
    q.exhibits.append(_output(fit, coefficients, survey.n - len(predictors) - 1))

    case = q.draw.whole(0, survey.n - 1)
    values = [int(survey.columns[predictor][case]) for predictor in predictors]
    for place, value in enumerate(values, 1):
        q.give(f"x_{place}", f"x_{place}", value)
    q.declare(_PREDICTION)
    at = listed([f"$x_{place} = {value}$" for place, value in enumerate(values, 1)])
    q.section(f"Pick out the fitted equation, and predict {scenario.y} when {at}.")
    _ask_equation(q, fit, coefficients)
    q.number("prediction", 1.5, unit=scenario.y.unit)

    q.section("Interpret two of the coefficients.")
    for name, predictor, direction in zip(
        ("first_slope", "second_slope"), scenario.predictors[1:], scenario.directions[1:], strict=True
    ):
        q.prefer(coefficients[predictors.index(predictor) + 1] * direction > 0)
        multiple.ask_partial_slope(q, name, 1.5, survey, predictors, predictor)

    q.section("Calculate the adjusted $R^2$.")
    multiple.ask_adjusted(q, 2)

    q.section("Check the correlations.", multiple.correlation_matrix(survey, predictors))
    multiple.ask_collinear_pair(q, 1.25, survey, predictors)
    q.draw.pick(multiple.COLLINEARITY_EFFECTS[1:]).ask(q, "effect", 1.25)
