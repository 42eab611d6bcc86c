from question_bank.datasets.curves import Levelling
from question_bank.datasets.irregular import Outlier
from question_bank.families.common.coefficients import Feature, ask_why
from question_bank.families.common.exhibits import present
from question_bank.families.common.plots import line_plot
from question_bank.families.common.ranking import ask_rank_correlation, ask_spearman
from question_bank.families.common.sums import ask_sums
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Pearson and Spearman compared", marks=10, minutes=22)
def pearson_and_spearman(q: Sheet) -> None:
    feature: Feature = q.draw.pick(("outlier", "curve"))
    q.require(q.own_data is None, "this question needs data that was made to have an outlier or a curve")
    data = present(q, Outlier(7) if feature == "outlier" else Levelling(7)).dataset
    q.section("Calculate Pearson's correlation coefficient, $r$.")
    ask_sums(q, mean_x=0.25, mean_y=0.25, sxx=0.5, syy=0.5, sxy=0.5)
    q.number("pearson_r", 1.25)
    q.section(r"Rank both variables the same way, and calculate Spearman's coefficient, $\rho$.")
    ask_spearman(q, ranks=1.25, squares=0.75, rho=1.25)
    ask_rank_correlation(q, "interpretation", 1.5, cause=False)
    q.section("Explain why the two coefficients differ. Refer to the scatter plot, and to how each coefficient works.")
    ask_why(q, 2, feature, "Why they differ", explained=True)
    q.explain(line_plot(q, data))
