"""One line of a worked solution: symbol = formula = the numbers put in = result."""

import ast
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from question_bank.model.blocks import Working
from question_bank.model.formula import MAX_LENGTH, Formula, FormulaError, decided, formula
from question_bank.model.markup import latex_number
from question_bank.model.question import Question
from question_bank.model.rounding import decimals_for, in_full, settle, to_decimals, typed, unit
from question_bank.model.values import Undefined, Value, Values, cells
from question_bank.render.latex import to_latex

_MOST_EXTRA_PLACES = 12


def worked_line(question: Question, block: Working, values: Values) -> list[str]:
    """The sides of the chain of equations, in LaTeX, with repeats left out."""
    step = question.step(block.step)
    route, result = _taken(step.routes[block.route], values), values[step.id]
    symbols = {name: (question.givens.get(name) or question.step(name)).symbol for name in formula(route).names}
    sides = [step.symbol, _in_symbols(route, tuple(symbols.values()))]
    if isinstance(result, tuple):
        return sides
    decimals = step.decimals(result)
    substituted = with_figures(route, values, decimals, symbols.__getitem__)
    if formula(route).names and not substituted.lstrip("+-").replace(".", "").isdigit():
        sides.append(substituted)
    tidy = settle(result) == to_decimals(result, decimals)
    sides.append(latex_number(in_full(result) if tidy else typed(result, decimals)))
    return list(dict.fromkeys(sides))


@lru_cache(maxsize=4096)
def _in_symbols(route: str, symbols: tuple[str, ...]) -> str:
    """With a symbol for each of its names, in their order."""
    return to_latex(route, dict(zip(formula(route).names, symbols, strict=True)).__getitem__)


def with_figures(route: str, values: Values, decimals: int, symbol: Callable[[str], str]) -> str:
    """A formula with its figures put in. A column keeps its `symbol`."""
    inputs = _enough_digits(formula(route), values, decimals)

    def total(node: ast.expr) -> str:
        result = _value_of(node, values)
        return latex_number(in_full(result)) if result is not None else ""

    def figure(name: str) -> str:
        value = inputs[name]
        return symbol(name) if isinstance(value, tuple) else latex_number(in_full(value, at_most=20))

    return to_latex(route, figure, total)


@lru_cache(maxsize=4096)
def _as_formula(node: ast.expr) -> Formula:
    return formula(ast.unparse(node))


def _value_of(node: ast.expr, values: Values) -> Decimal | None:
    """If it is one number."""
    try:
        result = _as_formula(node)(values)
    except (Undefined, FormulaError):
        return None
    return None if isinstance(result, tuple) else result


def _taken(route: str, values: Values) -> str:
    """Without the branches of any `if` that these figures do not take."""

    def holds(test: ast.expr) -> bool | None:
        outcome = _value_of(test, values)
        return None if outcome is None else bool(outcome)

    taken = decided(formula(route), holds)
    return taken if len(taken) <= MAX_LENGTH else route


def _enough_digits(route: Formula, values: Values, decimals: int) -> Values:
    """Inputs with the fewest digits from which a reader's calculator gives the printed result."""

    def rounded(value: Value, extra: int) -> Value:
        return value if isinstance(value, tuple) else to_decimals(value, decimals_for(value) + extra)

    exact = {name: values[name] for name in route.names}
    result: Decimal | None = None
    for extra in range(_MOST_EXTRA_PLACES):
        inputs = {name: rounded(value, extra) for name, value in exact.items()}
        if inputs == exact:
            break
        if result is None:
            result = to_decimals(cells(route(exact))[0], decimals)
        try:
            reached = cells(route(inputs))[0]
        except Undefined:
            continue
        # A result that ends in exactly 5 can stay on the wrong side of it however many digits are shown.
        if to_decimals(reached, decimals) == result or (extra >= 3 and abs(reached - result) < unit(decimals)):
            break
    return inputs
