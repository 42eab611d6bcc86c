from question_bank.datasets.shapes import Linear, facts, observational
from question_bank.families.common import interpretations
from question_bank.families.common.concepts import concept
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import decimal, plain, rounded, shown, to_decimals

_FORMULAS = {
    "r": (r"$S_{xy} / \sqrt{S_{xx} S_{yy}}$", "That is r: the sum of products, scaled by both spreads."),
    "b": ("$S_{xy} / S_{xx}$", "That is the slope of y on x."),
    "other": ("$S_{xy} / S_{yy}$", "That is the slope of x on y."),
    "covariance": ("$S_{xy} / (n - 1)$", "That is the sample covariance."),
    "r_squared": ("$S_{xy}^2 / (S_{xx} S_{yy})$", "That is R²."),
}


def _ask_formula(q: Sheet, name: str, label: str) -> None:
    concept(label, _FORMULAS[name], *(option for key, option in _FORMULAS.items() if key != name)).ask(
        q, f"formula_{name}", 0.75
    )


@family("Explaining correlation and regression", marks=10, minutes=18)
def explain_correlation_and_regression(q: Sheet) -> None:
    study = q.draw_unseen(Linear(12, ("strong", "moderate"), suits=observational))
    x, y = study.dataset.x.name, study.dataset.y.name
    r = rounded(facts(study)["pearson_r"], 2)
    q.give("r", "r", r)
    q.give("r_squared", "R^2", plain(to_decimals(decimal(r) ** 2, 2)))
    q.prompt = f"{introduction(q, study)} The results include $r$ = {shown(r)} and $R^2$ = {q.shown('r_squared')}."
    q.exhibits.append(scatter_plot(study.dataset))

    q.section("By direction, there are three types of correlation. Name them.")
    model = (
        "Positive, where both rise together; negative, where one falls as the other rises; and zero,"
        " where there is no correlation."
    )
    q.text("types", 1.5, "essay", model, points=("positive", "negative", "none"))

    q.section(
        r"Here $S_{xy} = \sum(x - \bar{x})(y - \bar{y})$, and $S_{xx}$ and $S_{yy}$ are the sums of squared deviations."
    )
    _ask_formula(q, "r", "Which formula gives $r$?")
    _ask_formula(q, "b", "Which formula gives the slope of $y$ on $x$?")

    q.section("Describe the relationship that this value of $r$ shows.")
    model = f"There is a {interpretations.strength(q['r'])} {'positive' if r > 0 else 'negative'} linear relationship."
    q.text("interpret_r", 1.5, "correlation", model, figures={"r": "r"}, points=("direction", "strength", "linear"))

    q.section("Regression goes further than correlation.")
    model = f"It fits a line, whose equation is used to predict {y} from {x}."
    q.text(
        "purpose",
        1,
        "definitions",
        model,
        label="What does it produce, and what for?",
        points=("regression_1", "regression_2"),
    )
    model = "It is the line that minimises the sum of the squared residuals."
    q.text(
        "fitting",
        1,
        "definitions",
        model,
        label="How is the best one chosen?",
        points=("least_squares_1", "least_squares_2"),
    )

    q.section("Say what this value of $R^2$ means for the fit.")
    interpretations.ask_r_squared(q, "fit", 1.25)

    q.section(
        "In general, a correlation between $x$ and $y$ that is not due to chance can arise in three ways. Give them."
    )
    model = "Perhaps x affects y. Or y may affect x. Or a third variable may affect both."
    q.text("explanations", 2.25, "essay", model, points=("x_causes_y", "y_causes_x", "third_variable"))
