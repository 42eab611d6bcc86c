from question_bank.datasets.curves import Turning
from question_bank.families.common.concepts import ask_by_figures, concept
from question_bank.families.common.declare import SHARE, step
from question_bank.families.common.exhibits import present, working_table
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.normal_equations import ask_equations
from question_bank.families.common.plots import curve_plot
from question_bank.families.common.predicting import give_at
from question_bank.families.common.wording import equation, three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.rounding import decimals_for, plain, to_decimals

_SUMS = {
    "sum_x": ("x", "x"),
    "sum_xx": ("x^2", "x**2"),
    "sum_xxx": ("x^3", "x**3"),
    "sum_xxxx": ("x^4", "x**4"),
    "sum_y": ("y", "y"),
    "sum_xy": ("xy", "x * y"),
    "sum_xxy": ("x^2 y", "x**2 * y"),
}
_CURVE = "parabola_a + parabola_b * x + parabola_c * x**2"
_STEPS = (
    *(
        step(name, f"Sum of ${heading}$", rf"\sum {heading}", f"sum({text})")
        for name, (heading, text) in _SUMS.items()
        if name not in LIBRARY
    ),
    # Equations (2) and (3) with a eliminated: P b + Q c = U, and Q b + R c = V.
    *(
        step(name, "", name[0].upper(), f"e{row}{column} - e{row}a * e1{column} / e1a")
        for name, row, column in (
            ("p", 2, "b"),
            ("q", 2, "c"),
            ("u", 2, "y"),
            ("q2", 3, "b"),
            ("r", 3, "c"),
            ("v", 3, "y"),
        )
    ),
    step("parabola_c", "Coefficient of $x^2$", "c", "(p * v - q2 * u) / (p * r - q2 * q)"),
    step("parabola_b", "Coefficient of $x$", "b", "(u - q * parabola_c) / p", "(v - r * parabola_c) / q2"),
    step(
        "parabola_a",
        "Constant",
        "a",
        *(f"(e{row}y - parabola_b * e{row}b - parabola_c * e{row}c) / e{row}a" for row in (1, 2, 3)),
    ),
    step(
        "prediction",
        "Prediction",
        r"\hat{y}",
        "parabola_a + parabola_b * at + parabola_c * at**2",
        slips={
            "not-squared": ("parabola_a + (parabola_b + parabola_c) * at", "The last term is c times x squared."),
            "product-squared": ("parabola_a + parabola_b * at + (parabola_c * at)**2", "Only x is squared, not c."),
        },
    ),
    step(
        "curve_r_squared",
        "Share explained by the parabola",
        "R^2",
        "1 - curve_ss / total_ss",
        bounds=SHARE,
        slips={
            "unexplained-share": ("curve_ss / total_ss", "That is the unexplained share. R² is 1 minus it."),
            "percent-sign-missing": ("100 - 100 * curve_ss / total_ss", "Add the % sign, or give the proportion."),
        },
    ),
)


@family("Fitting a parabola", marks=10, minutes=25)
def fit_parabola(q: Sheet) -> None:
    study = present(q, Turning(5, q.draw.pick(("off centre", "off centre", "beyond"))))
    data = study.dataset
    q.require(len(set(data.x.values)) > 3, "a parabola needs at least 4 different values of x to be tested")
    q.declare(*_STEPS)
    q.section(
        "Set up the three normal equations for fitting $y = a + bx + cx^2$,"
        " in the usual order and without simplifying them."
    )
    for name in _SUMS:
        q.box(name, 0.25, working=True)
    q.explain(working_table(q, dict(_SUMS.values()), caption="The sums."))
    ask_equations(q, 1.5, "abc")

    q.section("Solve them for $c$, $b$ and $a$.")
    q.explain("Use (1) to eliminate $a$ from the others. That leaves $Pb + Qc = U$ and $Qb + Rc = V$.")
    q.work("p", "q", "r", "u", "v")
    for name in ("parabola_c", "parabola_b", "parabola_a"):
        q.number(name, 1)
    q.explain(f"The parabola is {equation(q['parabola_a'], (q['parabola_b'], 'x'), (q['parabola_c'], 'x^2'))}.")

    q.section(f"Use your parabola to predict {data.y} at {give_at(q, study, outside=False)}.")
    q.number("prediction", 0.75, unit=data.y.unit)

    q.give("curve_ss", r"SS_{\text{res}}", three_figures(q[f"sum((y - ({_CURVE}))**2)"]))
    q.give("total_ss", r"SS_{\text{total}}", plain(to_decimals(q["syy"], decimals_for(q["syy"]))))
    q.prefer(q["curve_ss / total_ss"] > 0.001 and q["parabola_c"] != 0)
    q.section(
        f"The total sum of squares is {q.shown('total_ss')}, and the parabola leaves a residual sum of squares of"
        f" {q.shown('curve_ss')}. The best straight line has $R^2$ = {q.shown('r_squared')}. Compare the two fits."
    )
    q.number("curve_r_squared", 1)
    _ask_comparison(q)
    q.explain(curve_plot(q, data, _CURVE))


def _ask_comparison(q: Sheet) -> None:
    gain = "A parabola always fits at least as well as a line, so it is worth having only if it explains clearly more."
    ask_by_figures(
        q,
        "comparison",
        1,
        "Which should be used?",
        Choice("The parabola: it explains much more of the variation.", gain, when="curve_r_squared - r_squared > 0.1"),
        Choice(
            "The line: the parabola adds little to what it explains.", gain, when="curve_r_squared - r_squared <= 0.1"
        ),
        Choice("The line: least squares is only valid for lines.", "Least squares fits curves in just the same way."),
        Choice("The parabola: a model with more terms is always better.", gain),
    )
    concept(
        "How far can the parabola be trusted well beyond the largest $x$ in the data?",
        (
            "Very little, because no data were taken there.",
            "A parabola runs off ever faster, so extrapolating it is even riskier than with a line.",
        ),
        (
            "Very little, because its $R^2$ is not exactly 1.",
            "Even a perfect fit says nothing about what lies beyond the data.",
        ),
        ("A long way, since it is curved like the data.", "The data show the shape only within their own range."),
        ("As far as it stays above zero.", "A value can be possible and still have no support from the data."),
    ).ask(q, "extrapolation", 1)
