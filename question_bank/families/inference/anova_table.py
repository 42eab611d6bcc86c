from question_bank.datasets.shapes import Linear, facts
from question_bank.families.common import anova, interpretations
from question_bank.families.common.declare import SQUARES, step
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import rounded

_FROM_THE_OTHERS = {
    "ss_regression": ("ss_total - ss_residual", "ss_total + ss_residual"),
    "ss_residual": ("ss_total - ss_regression", "ss_total + ss_regression"),
    "ss_total": ("ss_regression + ss_residual", "abs(ss_regression - ss_residual)"),
}


@family("Completing an ANOVA table", marks=5, minutes=7)
def anova_table(q: Sheet) -> None:
    study = q.draw_unseen(Linear(q.draw.whole(8, 14), ("strong", "moderate", "weak")))
    found, missing = facts(study), q.draw.pick(list(_FROM_THE_OTHERS))
    q.give("n", "n", study.dataset.n)
    decimals = 1 if found["ss_total"] > 100 else 2
    for name in sorted(_FROM_THE_OTHERS.keys() - {missing}):
        q.give(name, LIBRARY[name].symbol, rounded(found[name], decimals))
    route, slipped = _FROM_THE_OTHERS[missing]
    slips = {"added-or-subtracted": (slipped, "The regression and residual sums of squares add up to the total.")}
    q.declare(step(missing, LIBRARY[missing].label, LIBRARY[missing].symbol, route, bounds=SQUARES, slips=slips))
    q.prompt = f"{introduction(q, study)} A straight line was fitted to predict $y$ from $x$."

    q.section("Complete the analysis of variance table.")
    anova.ask_anova(q, 3.5, [name for name in anova.CELLS if name == missing or name not in _FROM_THE_OTHERS])
    q.explain("One predictor gives the regression 1 degree of freedom.")
    q.work(missing, "df_total", "df_residual", "ms_regression", "ms_residual", "f")
    q.explain(anova.anova_table(q))

    q.section(f"Test {anova.HYPOTHESIS}, that the population slope is zero, at the 5% level.", anova.f_table(q))
    anova.compare_with_critical_f(q)
    interpretations.ask_conclusion(q, "conclusion", 1.5, anova.P_OF_F)
