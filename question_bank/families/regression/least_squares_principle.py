from question_bank.datasets.shapes import Linear
from question_bank.families.common.concepts import ask_by_figures, concept
from question_bank.families.common.declare import SQUARES, step
from question_bank.families.common.exhibits import present, working_table
from question_bank.families.common.plots import line_between, scatter_plot
from question_bank.families.common.wording import equation, in_latex
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.rounding import decimal, plain, to_decimals, to_figures
from question_bank.model.steps import Step

_IDEAS = {
    "error": [
        concept(
            r"In the model $y = \beta_0 + \beta_1 x + \varepsilon$, what is $\varepsilon$?",
            (
                "The random scatter about the line",
                "It is why the points scatter about the line.",
            ),
            ("A mistake made in the arithmetic", "Error here means natural variation, not a blunder."),
            ("The change in $y$ for each unit of $x$", "That is the slope, β₁."),
            ("The value of $y$ when $x$ is 0", "That is the intercept, β₀."),
            ("The correlation of $x$ and $y$", "The correlation is not a term of the model."),
        ),
        concept(
            r"Why does the model $y = \beta_0 + \beta_1 x + \varepsilon$ need the term $\varepsilon$?",
            ("Cases with the same $x$ do not all have the same $y$.", "It stands for everything else that affects y."),
            ("It lets the line bend.", "The line stays straight. The points scatter about it."),
            ("It corrects the slope when the sample is small.", "It is there however large the sample is."),
            ("It keeps the line away from the origin.", "The intercept does that."),
        ),
    ],
    "vertical": [
        concept(
            "Why are the distances from the line measured vertically?",
            (
                "They are the errors made in predicting $y$ from $x$.",
                "x is taken as known, and it is y that the line predicts.",
            ),
            ("They are the shortest distances to the line.", "The shortest distances are perpendicular to the line."),
            (
                "Horizontal distances would give the same line.",
                "They would give the line of x on y, which is different.",
            ),
            ("They are always positive.", "Points below the line have negative residuals."),
        )
    ],
    "squared": [
        concept(
            "Why are the distances squared before they are added?",
            (
                "Positive and negative misses cannot then cancel.",
                "Squaring also makes large misses count for much more.",
            ),
            ("It makes outliers matter less.", "The reverse: a large miss counts for much more once it is squared."),
            ("It makes the total equal to zero.", "It is the unsquared residuals that add up to zero."),
            ("It removes the units.", "The squares have the units of y, squared."),
        ),
        concept(
            "What would go wrong if the distances were added, with their signs, and not squared?",
            ("A badly fitting line could have a total of zero.", "Large misses above and below the line would cancel."),
            ("Large misses would count for too much.", "It is squaring that gives large misses extra weight."),
            ("The total would always be negative.", "It could have either sign."),
            ("Nothing: the same line would be chosen.", "Every line through the means would tie at zero."),
        ),
    ],
}


def _sum_of_squares(line: str) -> Step:
    misses = f"y - (a_{line} + b_{line} * x)"
    slips = {
        "not-squared": (f"sum(abs({misses}))", "You added the sizes of the residuals. Square each one first."),
        "square-of-sum": (f"sum({misses})**2", "You added and then squared. Square each residual first."),
    }
    return step(
        f"ss_{line}",
        f"Sum of squared residuals for line {line.upper()}",
        f"SS_{line.upper()}",
        f"sum(({misses})**2)",
        bounds=SQUARES,
        slips=slips,
    )


@family("The principle of least squares", marks=5, minutes=10)
def least_squares_principle(q: Sheet) -> None:
    data = present(q, Linear(5, evenly=True)).dataset
    q.section("A straight line is to be fitted by least squares.")
    for name, pool in _IDEAS.items():
        q.draw.pick(pool).ask(q, name, 0.5)

    lines, drawn = [], []
    for line, tilt in zip("ab", q.draw.shuffled((q.draw.between(0.85, 1.15), q.draw.pick((0.6, 1.4)))), strict=True):
        slope = to_figures(q["slope"] * decimal(tilt), 1 if abs(q["slope"]) >= 3 else 2)
        intercept = to_decimals(q["mean_y"] - slope * q["mean_x"], 0 if q["syy"] > 50 else 1)
        q.give(f"a_{line}", f"a_{line.upper()}", plain(intercept))
        q.give(f"b_{line}", f"b_{line.upper()}", plain(slope))
        q.declare(_sum_of_squares(line))
        lines.append(f"line {line.upper()}, {equation(intercept, (slope, 'x'))}")
        drawn.append(line_between(q["min(x)"], q["max(x)"], intercept, slope, line.upper(), dashed=line == "b"))
    q.prefer(not 0.8 < q["ss_a / ss_b"] < 1.25)
    q.section(f"Two lines are suggested: {lines[0]}, and {lines[1]}. Compare them by least squares.")
    columns = {
        heading: f"(y - (a_{line} + b_{line} * x)){power}"
        for line in "ab"
        for heading, power in ((f"e_{line.upper()}", ""), (f"e_{line.upper()}^2", "**2"))
    }
    q.explain(
        working_table(q, {"x": "x", "y": "y"} | columns, caption=r"Residuals, $e = y - \hat{y}$, from each line.")
    )
    q.number("ss_a", 1)
    q.number("ss_b", 1)
    rule = "The better line has the smaller sum of squared residuals."
    ask_by_figures(
        q,
        "better",
        0.5,
        "Which line fits better?",
        Choice("Line A", rule, when="ss_a < ss_b"),
        Choice("Line B", rule, when="ss_b < ss_a"),
    )
    q.explain(scatter_plot(data, *drawn, showing=", with both lines"))

    q.section(
        f"The least-squares line has slope ${in_latex(to_figures(q['slope'], 5))}$."
        " Use the point that it must pass through to find its intercept."
    )
    q.explain(r"It passes through the means, $(\bar{x}, \bar{y})$.")
    q.work("mean_x", "mean_y")
    q.number("intercept", 1)
