"""What the questions on multiple regression share."""

from collections.abc import Sequence
from itertools import combinations

from question_bank.datasets.multiple import Survey
from question_bank.datasets.scenario import Measure
from question_bank.families.common.concepts import concept
from question_bank.families.common.declare import step
from question_bank.families.common.interpretations import say_slope
from question_bank.families.common.wording import described, equation, somebody, three_figures
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.blocks import Table
from question_bank.model.markup import listed
from question_bank.model.parts import Subject
from question_bank.model.rounding import shown
from question_bank.model.steps import Bounds, Step

ADJUSTED_BOUNDS = Bounds(high=1, check="adjusted R² cannot be more than 1")


def _adjusted(name: str, label: str, r_squared: str, k: str, df: str) -> Step:
    left = f"(1 - {r_squared})"
    return step(
        name,
        label,
        r"R^2_{\text{adj}}",
        f"1 - {left} * (n - 1) / {df}",
        bounds=ADJUSTED_BOUNDS,
        slips={
            "n-minus-k": (
                f"1 - {left} * (n - 1) / (n - {k})",
                "You divided by n − k. The intercept is estimated too, so divide by n − k − 1.",
            ),
            "upside-down": (
                f"1 - {left} * (n - {k} - 1) / (n - 1)",
                "The fraction is upside down. Adjusting can only lower R².",
            ),
            "no-one-minus": (f"{left} * (n - 1) / (n - {k} - 1)", "That is the unexplained share. Subtract it from 1."),
            "r-squared-squared": (
                f"1 - (1 - {r_squared}**2) * (n - 1) / (n - {k} - 1)",
                "You squared R². It is already a square.",
            ),
            "percent-sign-missing": (
                f"100 - 100 * {left} * (n - 1) / (n - {k} - 1)",
                "That is a percentage. Add the % sign, or give the proportion.",
            ),
        },
    )


def ask_adjusted(q: Sheet, marks: float, model: str = "") -> None:
    """From the givens n, k and r_squared. With several models, all but n end in the `model`'s letter."""
    suffix, of = (f"_{model}", f"Model {model.upper()}: ") if model else ("", "")
    df, k, name = f"df_residual{suffix}", f"k{suffix}", f"adjusted_r_squared{suffix}"
    slips = {"n-minus-k": (f"n - {k}", "The intercept is estimated too, so there are n − k − 1.")}
    q.declare(
        step(df, f"{of}Residual degrees of freedom", r"df_{\text{res}}", f"n - {k} - 1", exact=True, slips=slips),
        _adjusted(name, f"{of}Adjusted $R^2$", f"r_squared{suffix}", k, df),
    )
    q.number(df, 0.25, working=True)
    q.number(name, marks - 0.25)


def introduce(q: Sheet, survey: Survey, predictors: Sequence[Measure]) -> str:
    scenario = survey.scenario
    named = listed([described(predictor, f"x_{place}") for place, predictor in enumerate(predictors, 1)])
    return (
        f"For {survey.n} {scenario.items}, {somebody(q, scenario.who)} regressed"
        f" {described(scenario.y, 'y')} on {named}."
    )


def give_coefficients(q: Sheet, coefficients: Sequence[float]) -> list[float]:
    """Sets the givens b_0, b_1 and so on, as they are displayed."""
    displayed = [three_figures(value) for value in coefficients]
    for place, value in enumerate(displayed):
        q.give(f"b_{place}", f"b_{place}", value)
    return displayed


def model_equation(coefficients: Sequence[float]) -> str:
    return equation(coefficients[0], *((value, f"x_{place}") for place, value in enumerate(coefficients[1:], 1)))


def ask_partial_slope(
    q: Sheet, name: str, marks: float, survey: Survey, predictors: Sequence[Measure], which: Measure
) -> None:
    place = predictors.index(which) + 1
    x = which.names(f"x{place}")
    others = tuple(predictor.name for predictor in predictors if predictor is not which)
    about = Subject(x=x, y=survey.scenario.y.names(), confounders=others)
    model = f"{say_slope(q, f'b_{place}', about).removesuffix('.')}, when the other predictors are held constant."
    points = {"per_unit": 0.5, "change": marks / 2 - 0.25, "held_constant": marks / 2 - 0.25}
    label = f"What the coefficient of {which} means"
    q.text(
        name, marks, "partial-slope", model, label=label, figures={"slope": f"b_{place}"}, points=points, about=about
    )


def correlation_matrix(survey: Survey, predictors: Sequence[Measure]) -> Table:
    variables = {"$y$": survey.scenario.y} | {f"$x_{place}$": p for place, p in enumerate(predictors, 1)}
    measures = list(variables.values())
    rows = tuple(
        (
            symbol,
            *(
                shown(survey.correlation(row, other), 2) if column <= index else ""
                for column, other in enumerate(measures)
            ),
        )
        for index, (symbol, row) in enumerate(variables.items())
    )
    return Table(caption="Correlations between the variables.", header=("", *variables), rows=rows, row_headings=True)


def ask_collinear_pair(q: Sheet, marks: float, survey: Survey, predictors: Sequence[Measure]) -> None:
    scenario = survey.scenario

    def option(first: Measure, second: Measure, verdict: str, slip: str | None = None) -> Choice:
        r = shown(survey.correlation(first, second), 2)
        return Choice(f"{first} and {second}", f"Their correlation is {r}. {verdict}", slip)

    twins = {scenario.predictors[0], scenario.twin}
    right, *harmless = sorted(combinations(predictors, 2), key=lambda pair: set(pair) != twins)
    best = max(predictors, key=lambda predictor: abs(survey.correlation(predictor, scenario.y)))
    wrong = [option(*pair, "That is too small to cause trouble.") for pair in q.draw.sample(harmless, 2)]
    wrong.append(
        option(
            best,
            scenario.y,
            "A predictor is meant to be correlated with y. Look for two predictors.",
            "response-in-pair",
        )
    )
    label = "Which pair of variables signals multicollinearity?"
    q.choice("pair", marks, label, option(*right, "These two predictors carry nearly the same information."), wrong)


COLLINEARITY_EFFECTS = [
    concept(
        "Which sign of it might the output show?",
        ("Large standard errors for both", "Each adds little once the other is there, so neither is pinned down."),
        ("A negative value for the adjusted $R^2$", "That comes from predictors that explain almost nothing."),
        ("An intercept that is very far from zero", "The intercept depends on where zero lies, not on the overlap."),
        ("Residuals that spread out like a funnel", "That is non-constant variance, a different problem."),
    ),
    concept(
        "What is a sensible remedy?",
        ("Drop one of the two.", "The one that stays carries nearly all the information of both."),
        ("Change the units of one of the two.", "A change of units leaves their correlation as it is."),
        ("Remove the intercept from the model.", "The overlap between the predictors would remain."),
        ("Swap $y$ with one of the two.", "That answers a different question."),
    ),
    concept(
        "What is its likely effect?",
        (
            "Both coefficients become unstable.",
            "The model cannot tell which of the two deserves the credit.",
        ),
        (
            "The value of $R^2$ falls sharply when both are used.",
            "Adding a predictor never lowers R². It is the separate coefficients that suffer.",
        ),
        (
            "The residuals no longer add up to zero.",
            "Least-squares residuals add up to zero whatever the predictors are.",
        ),
        (
            "Both coefficients are estimated more precisely.",
            "The reverse: overlapping predictors have larger standard errors.",
        ),
        (
            "The relationship with $y$ becomes curved.",
            "Multicollinearity is about the predictors, not the shape of the fit.",
        ),
    ),
    concept(
        "What goes wrong if both stay in the model?",
        (
            "Their effects cannot be told apart.",
            "One hardly varies while the other is held constant, so both have large standard errors.",
        ),
        (
            "Every prediction from the model becomes useless.",
            "Predictions within the data can still be good. It is the coefficients that are unreliable.",
        ),
        ("Both are sure to look significant.", "Often neither does, because each adds little once the other is there."),
        ("$R^2$ may rise above 1.", "R² is a share of the variation, so it never passes 1."),
        ("One of them is shown to cause the other.", "A correlation between predictors shows no cause."),
    ),
]
