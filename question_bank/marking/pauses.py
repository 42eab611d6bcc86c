"""A formula as it is worked on paper, where a root, quotient, power, log or term is written down on the way."""

import ast
from contextlib import suppress
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from functools import lru_cache, partial
from typing import NamedTuple

from question_bank.model.formula import Formula, FormulaError, compile_formula, formula, function_of
from question_bank.model.functions import Function
from question_bank.model.rounding import decimals_for, to_decimals
from question_bank.model.values import each

HALVES = (ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN)

_KINDS = ("root", "quotient", "power", "term")
# A student stops at one kind of result, or at all of them.
_STOPS = (*((kind,) for kind in _KINDS), _KINDS)
# What goes into any other function, such as an area of 0.9975 or a place in a list, is not rounded.
_PLAIN_ARITHMETIC = ("sqrt", "exp", "ln", "log", "sum", "mean")
# These hand on the figure of one of their arguments.
_CHOOSING = ("if", "abs", "min", "max")
_COST = 5


class Pauses(NamedTuple):
    """A habit of stopping inside a formula."""

    kinds: tuple[str, ...]
    divided_first: str | None = None
    """Which factor of a product is divided before the two are multiplied."""


PAUSES = (
    Pauses(()),
    *map(Pauses, _STOPS),
    *(Pauses(kinds, side) for side in ("right", "left") for kinds in _STOPS if "quotient" in kinds),
)


def as_asked(halves: str, value: Decimal) -> Decimal:
    """To the precision that every box asks for."""
    return to_decimals(value, decimals_for(value), halves)


def with_pauses(route: str) -> list[Formula]:
    """The formula for each habit of rounding inside it, with halves going up. Empty if it has nowhere to stop."""
    return list(dict.fromkeys(by_pauses(route, ROUND_HALF_UP).values()))


def by_pauses(route: str, halves: str) -> dict[Pauses, Formula]:
    """The formula for each habit that has somewhere to stop in it. Habits that stop at the same places share one."""
    write = Function("w(x)", each(partial(as_asked, halves), _COST), cost=_COST)
    paused: dict[Pauses, Formula] = {}
    for text, habits in _paused_texts(route).items():
        # A long formula may grow past the limit.
        with suppress(FormulaError):
            paused |= dict.fromkeys(habits, compile_formula(text, {"w": write}))
    return paused


@lru_cache(maxsize=4096)
def _paused_texts(route: str) -> dict[str, list[Pauses]]:
    tree = formula(route).tree
    texts: dict[str, list[Pauses]] = {}
    for habit in PAUSES:
        ordered = _divided_first(tree, habit.divided_first) if habit.divided_first else tree
        texts.setdefault(ast.unparse(_paused_within(ordered, habit.kinds, is_result=True)), []).append(habit)
    # The first habit is not to stop at all.
    del texts[next(iter(texts))]
    return texts


def _divided_first(node: ast.expr, side: str) -> ast.expr:
    """With t × s / √n as t × (s / √n), or else as (t / √n) × s. A formula does not say which comes first."""
    within = partial(_divided_first, side=side)
    match node:
        case ast.BinOp(ast.BinOp(left, ast.Mult(), right), ast.Div(), divisor):
            factors = {"left": within(left), "right": within(right)}
            factors[side] = ast.BinOp(factors[side], ast.Div(), within(divisor))
            return ast.BinOp(factors["left"], ast.Mult(), factors["right"])
        case ast.BinOp(left, sign, right):
            return ast.BinOp(within(left), sign, within(right))
        case ast.UnaryOp(prefix, operand):
            return ast.UnaryOp(prefix, within(operand))
        case ast.List(items):
            return ast.List(list(map(within, items)))
        case ast.Call(function, arguments):
            return ast.Call(function, list(map(within, arguments)), [])
    return node


def _paused_within(node: ast.expr, habit: tuple[str, ...], *, is_result: bool = False) -> ast.expr:
    """Its own result is left alone, since that is rounded as a step."""

    def paused(operand: ast.expr, *, is_term: bool = False) -> ast.expr:
        stops = _kind(operand) in habit or (is_term and "term" in habit)
        worked = _paused_within(operand, habit)
        return ast.Call(ast.Name("w"), [worked], []) if stops else worked

    as_result = partial(_paused_within, habit=habit, is_result=True)
    match node:
        case ast.BinOp(left, ast.Pow(), right):
            return ast.BinOp(paused(left), ast.Pow(), right)
        case ast.BinOp(left, ast.Mult(), right):
            return ast.BinOp(paused(left), ast.Mult(), paused(right))
        case ast.BinOp(left, sign, right):
            # A product is written down once it is whole, as a margin of error is.
            return ast.BinOp(paused(left, is_term=_is_product(left)), sign, paused(right, is_term=_is_product(right)))
        case ast.UnaryOp(prefix, operand):
            return ast.UnaryOp(prefix, as_result(operand) if is_result else paused(operand))
        case ast.List(items):
            return ast.List(list(map(paused, items)))
        case ast.Call() if function_of(node) == "round" or (is_result and function_of(node) in _CHOOSING):
            return ast.Call(node.func, list(map(as_result, node.args)), [])
        case ast.Call() if function_of(node) in _PLAIN_ARITHMETIC + _CHOOSING:
            adds = function_of(node) in ("sum", "mean")
            arguments = [paused(each, is_term=adds and isinstance(each, ast.BinOp)) for each in node.args]
            return ast.Call(node.func, arguments, [])
    return node


def _kind(node: ast.expr) -> str | None:
    match node:
        case ast.Call(func=ast.Name(id="sqrt")):
            return "root"
        case ast.BinOp(op=ast.Div()):
            return "quotient"
        case ast.BinOp(op=ast.Pow()) | ast.Call(func=ast.Name(id="exp" | "ln" | "log")):
            return "power"
    return None


def _is_product(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
