from question_bank.datasets.shapes import Linear
from question_bank.families.common.concepts import ask_by_figures
from question_bank.families.common.declare import SHARE, SQUARES, step
from question_bank.families.common.exhibits import figures, present, working_table
from question_bank.families.common.plots import residual_plot
from question_bank.families.common.wording import in_latex
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.rounding import for_reading, in_full, plain, to_decimals, to_figures

_STEPS = (
    step("fitted", "Fitted value", r"\hat{y}", "a + b * x"),
    step(
        "sum_residuals",
        "Sum of the residuals",
        r"\sum e",
        "sum(residual)",
        slips={"signs-ignored": ("sum(abs(residual))", "Keep the signs when adding.")},
    ),
    step(
        "ss_residual",
        "Residual sum of squares",
        r"SS_{\text{res}}",
        "sum(residual**2)",
        bounds=SQUARES,
        slips={"not-squared": ("sum(abs(residual))", "Square each residual before adding.")},
    ),
    step(
        "r_squared",
        "Coefficient of determination",
        "R^2",
        "1 - ss_residual / ss_total",
        bounds=SHARE,
        slips={
            "unexplained-share": ("ss_residual / ss_total", "That is the unexplained share. R² is 1 minus it."),
            "r-for-r-squared": (
                "sqrt(1 - ss_residual / ss_total)",
                "That is the size of r. Do not take the square root.",
            ),
            "percent-sign-missing": ("100 - 100 * ss_residual / ss_total", "Add the % sign, or give the proportion."),
        },
    ),
)


@family("Residuals and goodness of fit", marks=5, minutes=9)
def residual_analysis(q: Sheet) -> None:
    data = present(q, Linear(5, ("strong", "strong", "moderate"), evenly=True)).dataset
    q.require(data.n <= 15, "a table of more than 15 residuals is too long to fill in")
    line = [to_figures(q[name], 6) for name in ("intercept", "slope")]
    # Exact coefficients make the residuals add up to exactly 0.
    q.prefer(all(to_decimals(q[name], 3) == q[name] for name in ("intercept", "slope")))
    q.prefer(not 0.45 < q["pearson_r**2"] < 0.7)
    q.give("a", "a", plain(line[0]))
    q.give("b", "b", plain(line[1]))
    q.declare(*_STEPS)
    written = f"{in_latex(line[0])} {'-' if line[1] < 0 else '+'} {in_latex(abs(line[1]))}x"
    q.prompt += rf" The least-squares line is $\hat{{y}} = {written}$."

    q.section("Find the fitted values and the residuals, and add up the residuals.")
    rows = range(1, data.n + 1)
    fitted = q.boxes("fitted", 0.75, [f"Fitted value in row {row}" for row in rows], working=True)
    residuals = q.boxes("residual", 1.25, [f"Residual in row {row}" for row in rows])
    q.grid(
        ("$x$", "$y$", "Fitted", "Residual"),
        list(zip(figures(data.x.values), figures(data.y.values), fitted, residuals, strict=True)),
    )
    q.box("sum_residuals", 0.25)
    columns = {"x": "x", "y": "y", r"\hat{y}": "fitted", r"e = y - \hat{y}": "residual", "e^2": "residual**2"}
    q.explain(working_table(q, columns, caption="Each residual is observed minus fitted."))
    q.check("The residuals of a least-squares line add up to 0.")

    q.section(
        f"The total sum of squares is {for_reading(in_full(q['ss_total']))}."
        " Find the residual sum of squares and $R^2$, and judge the fit."
    )
    q.number("ss_residual", 0.75)
    q.number("r_squared", 1)
    rule = "R² is the share of the variation in y that the line explains."
    ask_by_figures(
        q,
        "verdict",
        1,
        "How good is the fit?",
        Choice("Good: the line explains most of the variation.", rule, when="r_squared > 0.5"),
        Choice("Poor: the line leaves most of the variation unexplained.", rule, when="r_squared <= 0.5"),
        Choice(
            "Perfect: the residuals cancel out.",
            "They cancel for every least-squares line, however badly it fits.",
            "sum-as-fit",
        ),
        Choice("Poor: some residuals are negative.", "Some always are, since points lie on both sides of the line."),
    )
    q.explain(residual_plot(q))
