import math
from decimal import Decimal

from question_bank.datasets.shapes import Linear, Study, facts
from question_bank.families.common.declare import CORRELATION, step
from question_bank.families.common.exhibits import give_summary
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.wording import introduction, three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import decimal, plain

_FROM_COVARIANCE = (
    step(
        "sd_product",
        "Product of the standard deviations",
        r"s_x s_y",
        "sd_x * sd_y",
        slips={"no-square-root": ("sd_x**2 * sd_y**2", "That is the product of the variances.")},
    ),
    step(
        "pearson_r",
        "Correlation coefficient",
        "r",
        "covariance / sd_product",
        bounds=CORRELATION,
        slips={
            "no-square-root": (
                "covariance / sd_product**2",
                "You divided by the variances. Divide by the standard deviations.",
            ),
            "root-taken-twice": ("covariance / sqrt(sd_product)", "The standard deviations are already square roots."),
            "upside-down": ("sd_product / covariance", "The ratio is upside down. The covariance goes on top."),
            "r-squared-for-r": ("(covariance / sd_product)**2", "That is r², not r."),
        },
    ),
)


@family("Pearson's r from summary figures", marks=2, minutes=4)
def pearson_from_sums(q: Sheet) -> None:
    study = q.draw_unseen(Linear(10, ("strong", "strong", "moderate", "weak")))
    q.prompt = f"{introduction(q, study)} The table summarises the data."
    q.section("Calculate Pearson's correlation coefficient, $r$.")
    (_from_sums if q.draw.chance(0.65) else _from_covariance)(q, study)


def _from_sums(q: Sheet, study: Study) -> None:
    x, y = (list(map(decimal, variable.values)) for variable in (study.dataset.x, study.dataset.y))
    columns = {
        "x": x,
        "y": y,
        "xx": [a * a for a in x],
        "yy": [b * b for b in y],
        "xy": [a * b for a, b in zip(x, y, strict=True)],
    }
    sums = {
        f"sum_{name}": (LIBRARY[f"sum_{name}"].symbol, plain(sum(column, Decimal(0))))
        for name, column in columns.items()
    }
    give_summary(q, n=("n", len(x)), **sums)
    for name in ("sxx", "syy", "sxy"):
        q.number(name, 0.25, working=True)
    q.number("pearson_r", 1.25)
    q.explain(r"The formula with $n\sum xy - \sum x \sum y$ on top multiplies each sum by $n$, and gives the same $r$.")


def _from_covariance(q: Sheet, study: Study) -> None:
    found, divisor = facts(study), study.dataset.n - 1
    give_summary(
        q,
        covariance=(r"\text{Cov}(x, y)", three_figures(found["cov_sample"])),
        sd_x=("s_x", three_figures(math.sqrt(found["sxx"] / divisor))),
        sd_y=("s_y", three_figures(math.sqrt(found["syy"] / divisor))),
    )
    q.prompt += " The covariance and the standard deviations were all found with the divisor $n - 1$."
    q.declare(*_FROM_COVARIANCE)
    q.number("sd_product", 0.5, working=True)
    q.number("pearson_r", 1.5)
