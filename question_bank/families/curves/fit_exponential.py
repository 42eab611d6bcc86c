import math

from question_bank.datasets.curves import Exponential
from question_bank.families.common.declare import step
from question_bank.families.common.exhibits import figures, present, working_table
from question_bank.families.common.plots import curve_plot
from question_bank.families.common.wording import in_latex
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import plain
from question_bank.model.steps import Convention

_ANTILOG = {
    "no-antilog": ("{0}", "That is still a logarithm. Take its antilog."),
    "wrong-antilog": (
        "other_base**{0}",
        "Undo a logarithm with its own base: 10 to the power for log₁₀, and exp for ln.",
    ),
}
_STEPS = (
    step("log_y", "Logarithm of $y$", "Y", "log(y, base)"),
    step(
        "sum_log",
        "Sum of the logarithms",
        r"\sum Y",
        "sum(log_y)",
        slips={"log-of-sum": ("log(sum_y, base)", "That is the log of Σy. Take the logs first, then add.")},
    ),
    step(
        "sum_x_log",
        "Sum of the products",
        r"\sum xY",
        "sum(x * log_y)",
        slips={"raw-y": ("sum_xy", "That is Σxy. Use the logarithms.")},
    ),
    step("log_b", "Slope of the logarithms", "B", "(n * sum_x_log - sum_x * sum_log) / (n * sum_xx - sum_x**2)"),
    step(
        "log_a",
        "Intercept of the logarithms",
        "A",
        "(sum_log - log_b * sum_x) / n",
        "(sum_x_log - log_b * sum_xx) / sum_x",
    ),
    *(
        step(
            f"exponential_{name}",
            label,
            name,
            f"base**log_{name}",
            slips={slip: (text.format(f"log_{name}"), said) for slip, (text, said) in _ANTILOG.items()},
        )
        for name, label in (("a", "Starting value"), ("b", "Factor"))
    ),
    step(
        "prediction",
        "Prediction",
        r"\hat{y}",
        "exponential_a * exponential_b**at",
        "base**(log_a + log_b * at)",
        slips={
            "no-antilog": ("log_a + log_b * at", "That is the logarithm of the prediction. Take its antilog."),
            "multiplied-not-raised": (
                "exponential_a * exponential_b * at",
                "b is raised to the power x, not multiplied by it.",
            ),
            "product-raised": ("(exponential_a * exponential_b)**at", "Only b is raised to the power x."),
        },
    ),
)


@family("Fitting an exponential curve", marks=5, minutes=12)
def fit_exponential(q: Sheet) -> None:
    data = present(q, Exponential(5)).dataset
    q.require(q["min(y)"] > 0, "logarithms need every y to be above 0")
    q.give("base", "10", 10)
    q.give("other_base", "e", math.e)
    q.conventions = [
        Convention(id="log10", label="logarithms to base 10"),
        Convention(id="ln", label="natural logarithms", givens={"base": math.e, "other_base": 10}),
    ]
    q.declare(*_STEPS)
    q.section(r"Fit $y = ab^x$ by fitting the line $Y = A + Bx$ to $Y = \log y$. Use base 10 or base $e$.")
    rows = figures(q.column("x"))
    boxes = q.boxes("log_y", 0.75, [f"$Y$ in row {row + 1}" for row in range(data.n)], working=True)
    q.grid(("$x$", "$y$", r"$Y = \log y$"), list(zip(rows, figures(q.column("y")), boxes, strict=True)))
    q.box("sum_log", 0.25, working=True)
    q.box("sum_x_log", 0.25, working=True)
    q.explain(r"Taking logarithms gives $\log y = \log a + x \log b$, so $A = \log a$ and $B = \log b$.")
    q.explain(
        working_table(q, {"x": "x", "x^2": "x**2", "Y": "log_y", "xY": "x * log_y"}, caption="Logarithms to base 10.")
    )
    for name in ("log_b", "log_a"):
        q.number(name, 0.75, working=True)
    q.number("exponential_a", 0.75)
    q.number("exponential_b", 0.75)

    at = (
        q.requested_at
        if q.requested_at is not None
        else plain(
            q["(min(x) + max(x)) / 2"]
            + q.draw.pick((-1, 0, 1)) * q["(max(x) - min(x)) / 4"]
            + q["(max(x) - min(x)) / 8"]
        )
    )
    q.give("at", "x", at)
    q.section(f"Use your curve to predict {data.y} at $x = {in_latex(at)}$.")
    q.number("prediction", 0.75, unit=data.y.unit)
    q.explain(curve_plot(q, data, "exponential_a * exponential_b**x"))
