"""Totals, means, sums of squares and products, and Pearson's r."""

from question_bank.families.common.declare import CORRELATION, SQUARES, step
from question_bank.model.steps import Step


def _of_one_variable(v: str, other: str) -> list[Step]:
    bar, total, squares = f"{v}\u0304", f"sum_{v}", f"sum_{v}{v}"
    return [
        step(
            total,
            f"Sum of ${v}$",
            rf"\sum {v}",
            f"sum({v})",
            slips={"x-and-y-swapped": (f"sum({other})", f"That is Σ{other}.")},
        ),
        step(
            squares,
            f"Sum of ${v}^2$",
            rf"\sum {v}^2",
            f"sum({v}**2)",
            bounds=SQUARES,
            slips={
                "square-of-sum": (f"{total}**2", f"That is (Σ{v})². Square each value first, then add."),
                "x-and-y-swapped": (f"sum({other}**2)", f"That is Σ{other}²."),
            },
        ),
        step(
            f"mean_{v}",
            f"Mean of ${v}$",
            rf"\bar{{{v}}}",
            f"sum({v}) / n",
            f"{total} / n",
            slips={
                "total-for-mean": (total, f"That is the total Σ{v}. Divide it by n."),
                "mean-over-n-minus-1": (f"{total} / (n - 1)", "You divided by n − 1. A mean divides by n."),
                "means-swapped": (f"sum_{other} / n", f"That is the mean of {other}."),
            },
        ),
        step(
            f"s{v}{v}",
            rf"Sum of $({v} - \bar{{{v}}})^2$",
            f"S_{{{v}{v}}}",
            f"sum(({v} - mean_{v})**2)",
            f"{squares} - {total}**2 / n",
            f"{squares} - n * mean_{v}**2",
            bounds=SQUARES,
            slips={
                "uncorrected-sum": (squares, f"That is Σ{v}². Subtract n{bar}² to measure about the mean."),
                "n-times-too-large": (
                    f"n * {squares} - {total}**2",
                    f"That is nΣ{v}² − (Σ{v})², which is n times S{v}{v}.",
                ),
                "square-of-sum": (
                    f"{total}**2 - n * mean_{v}**2",
                    f"{total}**2",
                    f"You used (Σ{v})² for Σ{v}². Square each value first, then add.",
                ),
                "variance-for-sum": (
                    f"({squares} - n * mean_{v}**2) / (n - 1)",
                    f"({squares} - n * mean_{v}**2) / n",
                    f"That is the variance. S{v}{v} is the sum of the squared deviations, not their mean.",
                ),
                "n-left-out": (f"{squares} - mean_{v}**2", f"You subtracted {bar}² once. Subtract n{bar}²."),
                "x-and-y-swapped": (f"sum(({other} - sum({other}) / n)**2)", f"That is S{other}{other}."),
            },
        ),
    ]


STEPS = [
    *_of_one_variable("x", "y"),
    *_of_one_variable("y", "x"),
    step(
        "sum_xy",
        "Sum of $xy$",
        r"\sum xy",
        "sum(x * y)",
        slips={"product-of-sums": ("sum_x * sum_y", "That is Σx times Σy. Multiply each pair first, then add.")},
    ),
    step(
        "sxy",
        r"Sum of $(x - \bar{x})(y - \bar{y})$",
        "S_{xy}",
        "sum((x - mean_x) * (y - mean_y))",
        "sum_xy - sum_x * sum_y / n",
        "sum_xy - n * mean_x * mean_y",
        slips={
            "uncorrected-sum": ("sum_xy", "That is Σxy. Subtract nx̄ȳ to measure about the means."),
            "n-times-too-large": ("n * sum_xy - sum_x * sum_y", "That is nΣxy − ΣxΣy, which is n times Sxy."),
            "product-of-sums": (
                "sum_x * sum_y - n * mean_x * mean_y",
                "sum_x * sum_y",
                "You used ΣxΣy for Σxy. Multiply each pair first, then add.",
            ),
            "covariance-for-sum": (
                "(sum_xy - n * mean_x * mean_y) / (n - 1)",
                "(sum_xy - n * mean_x * mean_y) / n",
                "That is the covariance. Sxy is the sum of the products, not their mean.",
            ),
            "signs-ignored": (
                "sum(abs((x - mean_x) * (y - mean_y)))",
                "You added every product as positive. A product of deviations with unlike signs is negative.",
            ),
        },
    ),
    step(
        "pearson_r",
        "Correlation coefficient",
        "r",
        "sxy / sqrt(sxx * syy)",
        bounds=CORRELATION,
        slips={
            "no-square-root": ("sxy / (sxx * syy)", "You left out the square root. Divide Sxy by √(Sxx × Syy)."),
            "r-squared-for-r": (
                "sxy**2 / (sxx * syy)",
                "sxy * abs(sxy) / (sxx * syy)",
                "That is r². Take its square root, and give it the sign of Sxy.",
            ),
            "n-and-n-minus-1-mixed": (
                "sxy / sqrt(sxx * syy) * (n - 1) / n",
                "sxy / sqrt(sxx * syy) * n / (n - 1)",
                "You mixed n and n − 1. Use the same divisor in the covariance and in both standard deviations.",
            ),
        },
    ),
]
