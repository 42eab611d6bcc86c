"""A formula as it is worked on paper, where a root, quotient, power, log or term is written down on the way."""

import ast
from contextlib import suppress
from copy import deepcopy
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from functools import lru_cache, partial

from question_bank.model.formula import Formula, FormulaError, compile_formula, formula, function_of
from question_bank.model.functions import Function
from question_bank.model.rounding import decimals_for, to_decimals
from question_bank.model.values import each

HALVES = (ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN)

_KINDS = ("root", "quotient", "power", "term")
# A student stops at one kind of result, or at all of them.
_HABITS = (*({kind} for kind in _KINDS), set(_KINDS))
# What goes into any other function, such as an area of 0.9975 or a place in a list, is not rounded.
_PLAIN_ARITHMETIC = ("sqrt", "exp", "ln", "log", "sum", "mean")
# These hand on the figure of one of their arguments.
_CHOOSING = ("if", "abs", "min", "max")
_COST = 5


def as_asked(halves: str, value: Decimal) -> Decimal:
    """To the precision that every box asks for."""
    return to_decimals(value, decimals_for(value), halves)


_WRITERS = [each(partial(as_asked, halves), _COST) for halves in HALVES]


@lru_cache(maxsize=4096)
def with_pauses(route: str) -> tuple[Formula, ...]:
    """The formula once for each habit of rounding inside it. Empty if it has nowhere to stop."""
    tree = formula(route).tree
    ways = [(deepcopy(tree), habit) for habit in _HABITS]
    ways += [
        (_divided_first(tree, side), habit) for side in ("right", "left") for habit in _HABITS if "quotient" in habit
    ]
    texts = dict.fromkeys(ast.unparse(_paused_within(way, habit, is_result=True)) for way, habit in ways)
    texts.pop(ast.unparse(tree), None)
    paused = []
    for text in texts:
        # A long formula may grow past the limit.
        with suppress(FormulaError):
            paused += [compile_formula(text, {"w": Function("w(x)", write, cost=_COST)}) for write in _WRITERS]
    return tuple(paused)


def _divided_first(tree: ast.expr, side: str) -> ast.expr:
    """A copy in which t × s / √n is t × (s / √n), or else (t / √n) × s. A formula does not say which comes first."""
    tree = deepcopy(tree)
    for node in list(ast.walk(tree)):
        match node:
            case ast.BinOp(ast.BinOp(left, ast.Mult(), right), ast.Div(), divisor):
                node.left, node.op, node.right = left, ast.Mult(), right
                setattr(node, side, ast.BinOp(getattr(node, side), ast.Div(), divisor))
    return tree


def _paused_within(node: ast.expr, habit: set[str], *, is_result: bool = False) -> ast.expr:
    """Its own result is left alone, since that is rounded as a step."""

    def paused(operand: ast.expr, *, is_term: bool = False) -> ast.expr:
        stops = _kind(operand) in habit or (is_term and "term" in habit)
        worked = _paused_within(operand, habit)
        return ast.Call(ast.Name("w"), [worked], []) if stops else worked

    match node:
        case ast.BinOp(op=ast.Pow()):
            node.left = paused(node.left)
        case ast.BinOp(op=ast.Mult()):
            node.left, node.right = paused(node.left), paused(node.right)
        case ast.BinOp():
            # A product is written down once it is whole, as a margin of error is.
            node.left, node.right = (paused(side, is_term=_is_product(side)) for side in (node.left, node.right))
        case ast.UnaryOp():
            node.operand = _paused_within(node.operand, habit, is_result=True) if is_result else paused(node.operand)
        case ast.List():
            node.elts = [paused(each) for each in node.elts]
        case ast.Call() if function_of(node) == "round" or (is_result and function_of(node) in _CHOOSING):
            node.args = [_paused_within(argument, habit, is_result=True) for argument in node.args]
        case ast.Call() if function_of(node) in _PLAIN_ARITHMETIC + _CHOOSING:
            adds = function_of(node) in ("sum", "mean")
            node.args = [paused(argument, is_term=adds and isinstance(argument, ast.BinOp)) for argument in node.args]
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
