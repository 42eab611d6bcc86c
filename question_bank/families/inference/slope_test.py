from question_bank.datasets.shapes import Linear, facts
from question_bank.families.common import anova, interpretations
from question_bank.families.common.concepts import concept
from question_bank.families.common.declare import step
from question_bank.families.common.exhibits import give_summary
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.wording import introduction, three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import shown
from question_bank.stats.distributions import critical_t

_F = step(
    "f",
    "The ANOVA statistic",
    "F",
    "t**2",
    "slope**2 * sxx / ms_residual",
    bounds=LIBRARY["f"].bounds,
    slips={
        "t-for-f": ("abs(t)", "F is the square of t."),
        "root-for-square": ("sqrt(abs(t))", "F is the square of t, not its root."),
    },
)
_HYPOTHESES = concept(
    "The hypotheses",
    (
        r"$H_0{:}\ \beta_1 = 0$ against $H_1{:}\ \beta_1 \neq 0$",
        "The null hypothesis is that the population line is flat.",
    ),
    (
        r"$H_0{:}\ \beta_1 \neq 0$ against $H_1{:}\ \beta_1 = 0$",
        "These are the wrong way round. The null hypothesis is the one of no effect.",
    ),
    (
        r"$H_0{:}\ b = 0$ against $H_1{:}\ b \neq 0$",
        "b is the sample's slope, which is known. Hypotheses are about the population.",
    ),
    (r"$H_0{:}\ \beta_0 = 0$ against $H_1{:}\ \beta_0 \neq 0$", "That tests the intercept, not the slope."),
    (r"$H_0{:}\ \beta_1 = 1$ against $H_1{:}\ \beta_1 \neq 1$", "No linear relationship means a slope of 0."),
)


@family("Testing the slope", marks=5, minutes=8)
def slope_test(q: Sheet) -> None:
    study = q.draw_unseen(Linear(q.draw.whole(8, 14), ("strong", "moderate", "weak")))
    found = facts(study)
    given = {name: (LIBRARY[name].symbol, three_figures(found[name])) for name in ("slope", "sxx", "ss_residual")}
    give_summary(q, n=("n", study.dataset.n), **given)
    q.prompt = (
        rf"{introduction(q, study)} The model $y = \beta_0 + \beta_1 x + \varepsilon$ was fitted,"
        r" with sample slope $b$."
    )
    q.declare(_F)

    q.section("Test whether there is a linear relationship. State the hypotheses, and calculate the test statistic.")
    _HYPOTHESES.ask(q, "hypotheses", 0.75)
    q.box("ms_residual", 0.5, working=True)
    q.work("df_residual", "ms_residual")
    q.number("se_slope", 1)
    q.number("t", 0.75)

    q.section("State your decision at the 5% level, and say what it means in this context.", anova.t_table(q))
    df, size = int(q["df_residual"]), abs(float(q["t"]))
    critical = critical_t(df)
    q.prefer(abs(size / critical - 1) > 0.06)
    q.explain(
        f"With {df} degrees of freedom the critical value is {shown(critical, 2)},"
        f" and $|t|$ is {'above' if size > critical else 'below'} it."
    )
    interpretations.ask_conclusion(q, "conclusion", 1.5, anova.P_OF_T)

    q.section("What value of $F$ would the analysis of variance table show?")
    q.number("f", 0.5)
    q.check(r"With one predictor $t^2 = F$. The table's own route gives the same:")
    q.work("f", route=_F.routes[1])
