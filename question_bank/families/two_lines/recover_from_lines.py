from fractions import Fraction

from question_bank.families.common import two_lines
from question_bank.families.common.concepts import concept
from question_bank.families.common.declare import CORRELATION, step
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.markup import literal
from question_bank.model.rounding import shown
from question_bank.model.steps import Bounds, Step

# Sizes of b_yx and b_xy whose product is clearly below 1.
_SLOPES = [
    (Fraction(*first), Fraction(*second))
    for first in ((1, 2), (2, 3), (3, 4), (4, 5), (3, 2), (4, 3), (5, 4), (2, 5), (5, 3), (2, 1))
    for second in ((1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (2, 5), (3, 5), (1, 5))
    if 0.2 <= Fraction(*first) * Fraction(*second) <= 0.8 and first != second
]
_DETERMINANT = "(p_1 * q_2 - p_2 * q_1)"


def _steps(y_on_x: int, x_on_y: int) -> list[Step]:
    """Line i is pᵢx + qᵢy = kᵢ."""
    return [
        step(
            "mean_x",
            "Mean of $x$",
            r"\bar{x}",
            f"(k_1 * q_2 - k_2 * q_1) / {_DETERMINANT}",
            slips={"means-swapped": (f"(p_1 * k_2 - p_2 * k_1) / {_DETERMINANT}", "That is the mean of y.")},
        ),
        step("mean_y", "Mean of $y$", r"\bar{y}", "(k_1 - p_1 * mean_x) / q_1", "(k_2 - p_2 * mean_x) / q_2"),
        step("slope", "", "b_{yx}", f"-(p_{y_on_x} / q_{y_on_x})"),
        step("slope_x_on_y", "", "b_{xy}", f"-(q_{x_on_y} / p_{x_on_y})"),
        step(
            "pearson_r",
            "Correlation coefficient",
            "r",
            "sign(slope) * sqrt(slope * slope_x_on_y)",
            bounds=CORRELATION,
            slips={
                "lines-swapped": (
                    "sign(slope) / sqrt(slope * slope_x_on_y)",
                    "You took the lines the wrong way round.",
                ),
                "no-square-root": (
                    "slope * abs(slope_x_on_y)",
                    "slope * slope_x_on_y",
                    "The product of the coefficients is r². Take its square root.",
                ),
            },
        ),
        step(
            "sd_y",
            "Standard deviation of $y$",
            r"\sigma_y",
            "slope * sd_x / pearson_r",
            "pearson_r * sd_x / slope_x_on_y",
            "sd_x * sqrt(slope / slope_x_on_y)",
            bounds=Bounds(low=0, check="a standard deviation cannot be negative"),
            slips={
                "upside-down": (
                    "pearson_r * sd_x / slope",
                    "The ratio is upside down: the coefficient of y on x is r σy / σx.",
                ),
                "variance-for-sd": ("sd_x**2 * slope / slope_x_on_y", "That is the variance. Take its square root."),
            },
        ),
    ]


@family("Working back from the two lines", marks=5, minutes=9)
def recover_from_lines(q: Sheet) -> None:
    sign, (b_yx, b_xy) = q.draw.pick((1, -1)), q.draw.pick(_SLOPES)
    mean_x, mean_y = q.draw.sample(range(6, 31), 2)
    y_on_x, x_on_y = q.draw.shuffled((1, 2))
    lines = {y_on_x: (b_yx.numerator, -sign * b_yx.denominator), x_on_y: (b_xy.denominator, -sign * b_xy.numerator)}
    written = []
    for line, (p, c) in sorted(lines.items()):
        for name, value in (("p", p), ("q", c), ("k", p * mean_x + c * mean_y)):
            q.give(f"{name}_{line}", f"{name}_{line}", value)
        written.append(
            f"({line}) ${p if p != 1 else ''}x {'+' if c > 0 else '-'} {abs(c) if abs(c) != 1 else ''}y ="
            f" {p * mean_x + c * mean_y}$"
        )
    q.give("sd_x", r"\sigma_x", q.draw.whole(2, 6))
    q.declare(*_steps(y_on_x, x_on_y))
    q.prompt = (
        f"{literal(q.draw.name())} has lost a dataset, but still has its two regression lines:"
        f" {written[0]} and {written[1]}."
    )

    q.section("Find the means.")
    q.explain("Both lines pass through the means, so solve them together. Write line $i$ as $p_i x + q_i y = k_i$.")
    q.number("mean_x", 0.75)
    q.number("mean_y", 0.75)

    q.section("Decide which line is which, and find $r$.")
    test = "The product of the two coefficients is r², so it must be at most 1. The other way round it is more than 1."
    concept(
        "Which is the line of $y$ on $x$?",
        (f"Line ({y_on_x})", test),
        (f"Line ({x_on_y})", test),
        ("Either could be.", test),
    ).ask(q, "which", 1)
    q.work("slope", "slope_x_on_y")
    q.check(
        f"Their product is {shown(float(b_yx * b_xy))}."
        f" The other way round it would be {shown(float(1 / (b_yx * b_xy)))}, which is impossible."
    )
    q.number("pearson_r", 1.25)

    q.section(f"The standard deviation of $x$ is {q.shown('sd_x')}. Find the standard deviation of $y$.")
    q.explain(r"Rearrange $b_{yx} = r \sigma_y / \sigma_x$.")
    q.number("sd_y", 1.25)
    q.explain(two_lines.both_lines_plot((mean_x, mean_y), (q["sd_x"], q["sd_y"]), q["pearson_r"]))
