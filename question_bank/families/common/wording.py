"""People, variables, figures and equations, as a question words them."""

from question_bank.datasets.shapes import Study
from question_bank.families.sheet import Sheet
from question_bank.model.dataset import Names
from question_bank.model.markup import latex_number, literal
from question_bank.model.rounding import Number, in_full, plain, to_figures, typed


def introduction(q: Sheet, study: Study) -> str:
    data, scenario = study.dataset, study.scenario
    measured = f"{described(data.x, 'x')} and {described(data.y, 'y')}"
    if not scenario:
        return f"The table gives {data.n} pairs of {measured}."
    return f"{somebody(q, scenario.who)} recorded {measured} for {data.n} {scenario.items}."


def somebody(q: Sheet, who: str) -> str:
    return f"{literal(q.draw.name())}, {who},"


def described(names: Names, symbol: str) -> str:
    return f"{names} (${symbol}$, in {names.units})" if names.unit else f"{names} (${symbol}$)"


def three_figures(value: Number) -> float:
    """A figure as a question would state it."""
    return plain(to_figures(value, 3))


def in_latex(value: Number, at_most: int = 6) -> str:
    """Every digit, with any power of ten written out, since "2e-7b" in a formula reads as a subtraction."""
    return latex_number(in_full(value, at_most))


def equation(intercept: Number, *terms: tuple[Number, str], left: str = r"\hat{y}") -> str:
    """Such as ŷ = 2.2 − 0.6x, as markup."""
    right = "".join(
        f" {'-' if size < 0 else '+'} {latex_number(typed(size).lstrip('-'))}{symbol}" for size, symbol in terms
    )
    return f"${left} = {latex_number(typed(intercept))}{right}$"


def fitted_equation(q: Sheet) -> str:
    return equation(q["intercept"], (q["slope"], "x"))
