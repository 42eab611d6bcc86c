from question_bank.datasets.irregular import Tied
from question_bank.families.common.declare import CORRELATION, SQUARES, step
from question_bank.families.common.exhibits import present, working_table
from question_bank.families.common.ranking import ask_rank_correlation, ask_ranks
from question_bank.families.family import family
from question_bank.families.sheet import Sheet

_SHORTCUT = "1 - 6 * ({}) / (n**3 - n)"
# The sum of (m³ − m)/12 over the ties is what they take from the sums of squares of the ranks.
_CORRECTION = "(n**3 - n) / 6 - rank_sxx - rank_syy"
_STEPS = (
    step("mean_rank", "Mean rank", r"\bar{R}", "(n + 1) / 2"),
    *(
        step(
            f"rank_s{u}{v}",
            r"Sum of $(R_x - \bar{R})(R_y - \bar{R})$" if u != v else rf"Sum of $(R_{u} - \bar{{R}})^2$",
            f"S_{{{u}{v}}}",
            f"sum((rank_{u} - mean_rank) * (rank_{v} - mean_rank))" if u != v else f"sum((rank_{u} - mean_rank)**2)",
            f"sum(rank_{u} * rank_{v}) - n * mean_rank**2",
            # Ranks that mishandle ties have a mean of their own.
            f"sum(rank_{u} * rank_{v}) - sum(rank_{u}) * sum(rank_{v}) / n",
            bounds=SQUARES if u == v else None,
            slips={"uncorrected-sum": (f"sum(rank_{u} * rank_{v})", "Subtract n times the square of the mean rank.")},
        )
        for u, v in ("xx", "yy", "xy")
    ),
    step(
        "spearman_rho",
        "Spearman's coefficient",
        r"\rho",
        "rank_sxy / sqrt(rank_sxx * rank_syy)",
        bounds=CORRELATION,
        slips={
            "shortcut-with-ties": (
                _SHORTCUT.format("sum_d_squared"),
                "You used the Σd² shortcut, which is exact only with no ties. Find Pearson's r on the ranks.",
            ),
            "tie-correction": (
                _SHORTCUT.format(f"sum_d_squared + {_CORRECTION}"),
                "You added (m³ − m)/12 to Σd² for each tie. That is an approximation,"
                " and the question asks for Pearson's r on the ranks.",
            ),
            "no-square-root": ("rank_sxy / (rank_sxx * rank_syy)", "You left out the square root."),
            "pearson-for-spearman": ("pearson_r", "That is Pearson's r on the raw values. Work with the ranks."),
        },
    ),
)
_COLUMNS = {
    "R_x": "rank_x",
    "R_y": "rank_y",
    r"(R_x - \bar{R})^2": "(rank_x - mean_rank)**2",
    r"(R_y - \bar{R})^2": "(rank_y - mean_rank)**2",
    r"(R_x - \bar{R})(R_y - \bar{R})": "(rank_x - mean_rank) * (rank_y - mean_rank)",
}


@family("Spearman's coefficient with ties", marks=5, minutes=12)
def spearman_ties(q: Sheet) -> None:
    present(q, Tied(q.draw.pick((7, 8))))
    q.declare(*_STEPS)
    q.section(
        "Rank both variables the same way, giving tied values their average rank."
        r" Then calculate Spearman's $\rho$ as Pearson's $r$ on the ranks."
    )
    ask_ranks(q, 1.25)
    q.work("mean_rank")
    q.explain(working_table(q, _COLUMNS, caption="Average ranks, with 1 for the smallest value."))
    for name, marks in (("rank_sxx", 0.25), ("rank_syy", 0.25), ("rank_sxy", 0.5)):
        q.number(name, marks, working=True)
    q.number("spearman_rho", 1.25)
    q.prefer({"shortcut-with-ties", "tie-correction"} <= {slip.id for slip in q.workings.steps["spearman_rho"].slips})
    ask_rank_correlation(q, "interpretation", 1.5)
