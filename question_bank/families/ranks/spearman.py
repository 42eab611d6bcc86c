from question_bank.datasets.shapes import Linear, is_clear_of_band_edges
from question_bank.families.common.exhibits import present, working_table
from question_bank.families.common.ranking import ask_rank_correlation, ask_ranks
from question_bank.families.family import family
from question_bank.families.sheet import Sheet

_COLUMNS = {"R_x": "rank_x", "R_y": "rank_y", "d = R_x - R_y": "d", "d^2": "d**2"}


@family("Spearman's rank correlation", marks=5, minutes=10)
def spearman(q: Sheet) -> None:
    data = present(q, Linear(8, ("strong", "strong", "moderate"), distinct=True)).dataset
    q.require(all(len(set(v.values)) == data.n for v in (data.x, data.y)), "it has tied values")
    q.section(
        r"Rank both variables, from either end but both the same way. With $d$ as the difference in ranks,"
        r" check $\sum d$, and calculate Spearman's coefficient, $\rho$."
    )
    ask_ranks(q, 1)
    q.prefer(is_clear_of_band_edges(float(q["spearman_rho"])))
    q.box("sum_d", 0.25, working=True)
    q.box("sum_d_squared", 1, working=True)
    q.explain(working_table(q, _COLUMNS, caption="Ranks, with 1 for the smallest value."))
    q.check(r"$\sum d = 0$, as it must be when the ranks are right.")
    q.number("spearman_rho", 1.25)
    q.section(r"Say what your value of $\rho$ shows about the relationship, and what it does not show.")
    ask_rank_correlation(q, "interpretation", 1.5)
