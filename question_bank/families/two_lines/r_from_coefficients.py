from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.declare import CORRELATION, step
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.blocks import Table
from question_bank.model.markup import literal
from question_bank.model.rounding import rounded, shown

_R = step(
    "pearson_r",
    "Correlation for the other pair",
    "r",
    "sign(b_yx) * sqrt(b_yx * b_xy)",
    bounds=CORRELATION,
    slips={
        "no-square-root": (
            "b_yx * b_xy",
            "b_yx * abs(b_xy)",
            "The product of the coefficients is r². Take its square root.",
        ),
        "sign-lost": ("-sign(b_yx) * sqrt(b_yx * b_xy)", "r has the same sign as both coefficients."),
        "arithmetic-mean": ("(b_yx + b_xy) / 2", "r is their geometric mean, not their ordinary mean."),
    },
)


def _pair(q: Sheet, low: float, high: float) -> list[float]:
    """Two coefficients, one larger than 1, whose product is about between `low` and `high`."""
    large, sign = q.draw.whole(11, 32) / 10, q.draw.pick((1, -1))
    return q.draw.shuffled((sign * large, sign * rounded(q.draw.between(low, high) / large, 2)))


@family("r from the regression coefficients", marks=2, minutes=3)
def r_from_coefficients(q: Sheet) -> None:
    fault = q.draw.pick(("signs", "product"))
    sound, faulty = _pair(q, 0.2, 0.85), _pair(q, 0.2, 0.85) if fault == "signs" else _pair(q, 1.15, 1.9)
    faulty[0] *= -1 if fault == "signs" else 1
    q.give("b_yx", "b_{yx}", sound[0])
    q.give("b_xy", "b_{xy}", sound[1])
    bad, good = q.draw.shuffled(("A", "B"))
    rows = tuple(sorted((name, *map(shown, pair)) for name, pair in ((bad, faulty), (good, sound))))
    q.prompt = (
        f"{literal(q.draw.name())} reports the two regression coefficients for each of two datasets."
        " One pair must be wrong."
    )
    q.exhibits.append(Table(header=("Pair", "$b_{yx}$", "$b_{xy}$"), rows=rows, row_headings=True))
    q.declare(_R)
    q.section("Find the impossible pair, and calculate $r$ for the other.")
    reasons = {
        "signs": ("its coefficients differ in sign", "Both coefficients take the sign of r, so they must agree."),
        "product": (
            "its product is more than 1",
            "The product of the coefficients is r², so it cannot be more than 1.",
        ),
        "size": ("one coefficient is more than 1 in size", "One may be, so long as the product is at most 1."),
    }
    options = {
        f"{pair} {key}": Choice(f"Pair {pair}, because {said}", f"{rule} Test each pair against that.")
        for pair in "AB"
        for key, (said, rule) in reasons.items()
    }
    ask_one_of(q, "impossible", 1, "Which pair is impossible, and why?", options, f"{bad} {fault}")
    q.explain("The root takes the sign that both coefficients have.")
    q.number("pearson_r", 1)
