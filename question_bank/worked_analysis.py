"""A worked analysis of the user's own data."""

from collections.abc import Callable

from question_bank.datasets.draw import Draw
from question_bank.datasets.shapes import Linear
from question_bank.families.common import anova, interpretations
from question_bank.families.common.plots import line_plot, residual_plot
from question_bank.families.common.sums import work_deviations
from question_bank.families.common.wording import described, equation, fitted_equation
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Text
from question_bank.model.dataset import Dataset
from question_bank.model.markup import latex_number, literal
from question_bank.model.question import Question
from question_bank.model.rounding import decimal, decimals_for, in_full, shown, to_figures, typed
from question_bank.stats import analyse


def worked_analysis(data: Dataset) -> Question:
    """A question with no parts, whose solution is the analysis. What is undefined is left out, with the reason."""
    found = analyse(data.x.values, data.y.values)
    q = Sheet(Draw(0, ""), data)
    q.study(Linear(data.n))
    q.prompt = f"{data.n} pairs of {described(data.x, 'x')} and {described(data.y, 'y')}."

    def conclude(sentence: str) -> None:
        q.explain(Text(text=literal(sentence), role="model"))

    def sums() -> None:
        work_deviations(q, "mean_x", "mean_y", "sxx", "syy", "sxy")
        q.explain(
            f"The covariance is {shown(found['cov_sample'])} as a sample (dividing by $n - 1$),"
            f" and {shown(found['cov_population'])} as a population (dividing by $n$)."
        )

    def correlation() -> None:
        q.work("pearson_r")
        q.explain(rf"Spearman's $\rho$, which is $r$ on the average ranks, is {shown(found['spearman_rho'])}.")
        conclude(interpretations.say_correlation(q))

    def line() -> None:
        q.work("slope", "intercept")
        q.explain(f"The line is {fitted_equation(q)}.", line_plot(q, data))
        conclude(f"{interpretations.say_slope(q)} {interpretations.say_intercept(q)}")

    def other_line() -> None:
        fitted = equation(found["intercept_x_on_y"], (found["slope_x_on_y"], "y"), left=r"\hat{x}")
        q.explain(f"To predict $x$ from $y$, use {fitted}.")

    def variance() -> None:
        anova.work_anova(q)
        anova.check_t_squared(q)
        p = decimal(found["p"])
        size = f"= {latex_number(typed(p, decimals_for(p, 2)))}" if p else "< 10^{-300}"
        q.explain(f"For {anova.HYPOTHESIS}, $p {size}$.")
        conclude(interpretations.say_conclusion(q, anova.P_OF_F))

    def fit() -> None:
        q.work("r_squared")
        anova.check_r_squared(q)
        if "adjusted_r_squared" in found.values:
            q.explain(f"The adjusted $R^2$ is {shown(found['adjusted_r_squared'])}.")
        conclude(interpretations.say_r_squared(q))
        q.explain(residual_plot(q))

    # With years as x, a curve's terms nearly cancel, so three figures would not reproduce it.
    def parabola() -> None:
        a, b, c = (_closely(found[f"parabola_{name}"]) for name in "abc")
        q.explain(f"$y = a + bx + cx^2$, with $a = {a}$, $b = {b}$ and $c = {c}$.")

    def exponential() -> None:
        a, b = (_closely(found[f"exponential_{name}"]) for name in "ab")
        q.explain(f"$y = ab^x$, fitted to the logarithms of $y$, with $a = {a}$ and $b = {b}$.")

    sections: list[tuple[str, Callable[[], None], str]] = [
        ("Means and sums of squares", sums, "cov_sample cov_population"),
        ("Correlation", correlation, "pearson_r spearman_rho"),
        ("The line of $y$ on $x$", line, "slope"),
        ("The line of $x$ on $y$", other_line, "slope_x_on_y intercept_x_on_y"),
        ("Analysis of variance", variance, "f"),
        ("Goodness of fit", fit, "r_squared"),
        ("Parabola", parabola, "parabola_a parabola_b parabola_c"),
        ("Exponential curve", exponential, "exponential_a exponential_b"),
    ]
    for heading, write, needed in sections:
        q.section(heading)
        if reasons := [found.undefined[name] for name in needed.split() if name in found.undefined]:
            q.explain(f"Not defined, because {reasons[0]}.")
        else:
            write()
    return q.question("analysis", "Worked analysis", "regression", None, 0, 0)


def _closely(value: float) -> str:
    exact = decimal(value)
    return latex_number(in_full(to_figures(exact, 9), at_most=10))
