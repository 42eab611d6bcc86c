"""Ranks and Spearman's coefficient. The given `order` is 1 when the smallest value ranks first, and −1 otherwise."""

from question_bank.families.common.declare import CORRELATION, SQUARES, step
from question_bank.model.steps import Step

_OPPOSITE = "You ranked x and y in opposite directions. Rank both from the smallest, or both from the largest."


def _ranks_of(v: str) -> Step:
    return step(
        f"rank_{v}",
        f"Rank of ${v}$",
        f"R_{v}",
        f"rank(order * {v})",
        exact=True,
        slips={
            "lowest-rank-for-ties": (
                f"lowest_rank(order * {v})",
                "Tied values share the mean of their places. That is RANK.AVG in a spreadsheet, not RANK.",
            ),
            "opposite-directions": (f"rank(-order * {v})", _OPPOSITE),
        },
    )


STEPS = [
    _ranks_of("x"),
    _ranks_of("y"),
    step("d", "Difference in ranks", "d", "rank_x - rank_y", exact=True),
    step(
        "sum_d",
        "Sum of the differences",
        r"\sum d",
        "sum(d)",
        exact=True,
        slips={
            "signs-ignored": ("sum(abs(d))", "You dropped the signs. With them, the differences always add up to 0.")
        },
    ),
    step(
        "sum_d_squared",
        "Sum of the squared differences",
        r"\sum d^2",
        "sum(d**2)",
        exact=True,
        bounds=SQUARES,
        slips={
            "d-from-raw-values": ("sum((x - y)**2)", "You took differences of the raw values. Use the ranks."),
            "opposite-directions": ("sum((rank_x + rank_y - n - 1)**2)", _OPPOSITE),
            "not-squared": ("sum(abs(d))", "You added the sizes of the differences. Square each one first."),
        },
    ),
    step(
        "spearman_rho",
        "Spearman's coefficient",
        r"\rho",
        "1 - 6 * sum_d_squared / (n * (n**2 - 1))",
        bounds=CORRELATION,
        slips={
            "no-one-minus": (
                "6 * sum_d_squared / (n * (n**2 - 1))",
                "You stopped at the fraction. Subtract it from 1.",
            ),
            "no-six": ("1 - sum_d_squared / (n * (n**2 - 1))", "You left out the 6 that multiplies Σd²."),
            "d-from-raw-values": (
                "1 - 6 * sum((x - y)**2) / (n * (n**2 - 1))",
                "You took differences of the raw values. Use the ranks.",
            ),
            "opposite-directions": (
                "6 * sum_d_squared / (n * (n**2 - 1)) - 1",
                "The sign is wrong. This happens when x and y are ranked in opposite directions.",
            ),
            "pearson-for-spearman": ("pearson_r", "That is Pearson's r on the raw values. Work with the ranks."),
        },
    ),
]
