from question_bank.datasets.shapes import Linear, has_ties, is_clear_of_band_edges
from question_bank.families.common.exhibits import present
from question_bank.families.common.ranking import ask_rank_correlation, ask_spearman
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Spearman's rank correlation", marks=5, minutes=10)
def spearman(q: Sheet) -> None:
    data = present(q, Linear(8, ("strong", "strong", "moderate"), distinct=True)).dataset
    q.require(not has_ties(data), "it has tied values")
    q.section(
        r"Rank both variables, from either end but both the same way. With $d$ as the difference in ranks,"
        r" check $\sum d$, and calculate Spearman's coefficient, $\rho$."
    )
    ask_spearman(q, ranks=1, check=0.25, squares=1, rho=1.25)
    q.prefer(is_clear_of_band_edges(float(q["spearman_rho"])))
    q.section(r"Say what your value of $\rho$ shows about the relationship, and what it does not show.")
    ask_rank_correlation(q, "interpretation", 1.5)
