"""Formulas as data: a small language, typed as on a calculator and evaluated over a whitelisted syntax tree."""

import ast
import operator
import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import lru_cache
from typing import Any

from question_bank.errors import InputError, did_you_mean
from question_bank.model.functions import FUNCTIONS, Function, joined
from question_bank.model.rounding import decimal, settle
from question_bank.model.values import ARITHMETIC, Column, Scope, Undefined, Value, add, cells, charge, each, power

_Compiled = Callable[[Any], Any]

MAX_LENGTH = 400
# Python 3.11 can raise SystemError when two threads parse at once.
_PARSING = threading.Lock()
# Python's parser reads the formula once these are respelt. Words in quotation marks are left alone.
_SPELLINGS = {
    "^": "**",
    "=": "==",
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "×": "*",
    "÷": "/",
    "−": "-",
    "²": "**2",
}
_RESPELT = re.compile(r"""'[^']*'|"[^"]*"|[<>=!]=|<>|[=^≠≤≥×÷−²]|\bif(?= *\()""")


class FormulaError(ValueError):
    """The text is not a formula. The message says why."""


def _compare(test: Callable[[Any, Any], bool]) -> Callable[..., Value]:
    return each(
        lambda a, b: Decimal(test(a, b) if isinstance(a, str) or isinstance(b, str) else test(settle(a), settle(b)))
    )


_OPERATORS: dict[type[ast.AST], Callable[..., Value]] = {
    ast.Add: each(add),
    ast.Sub: each(lambda a, b: add(a, -b)),
    ast.Mult: each(operator.mul),
    ast.Div: each(operator.truediv),
    ast.Pow: each(power, cost=5),
    ast.USub: each(operator.neg),
    ast.Not: each(lambda a: Decimal(not a)),
    ast.Lt: _compare(operator.lt),
    ast.LtE: _compare(operator.le),
    ast.Gt: _compare(operator.gt),
    ast.GtE: _compare(operator.ge),
    ast.Eq: _compare(operator.eq),
    ast.NotEq: _compare(operator.ne),
    ast.And: each(lambda *tests: Decimal(all(tests))),
    ast.Or: each(lambda *tests: Decimal(any(tests))),
}


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    tree: ast.expr
    names: tuple[str, ...]
    cost: int
    """The work of evaluating it on numbers, counted in additions."""
    _compiled: _Compiled

    def __call__(self, scope: Scope) -> Value:
        charge(self.cost)
        try:
            with localcontext(ARITHMETIC):
                value: Value = self._compiled(scope)
                return value
        except InputError:
            raise
        except _NO_VALUE as error:
            raise Undefined(ast.unparse(self.tree)) from error


# A column or a word where a number is needed fails in one of the last three ways.
_NO_VALUE = (ArithmeticError, ValueError, IndexError, TypeError, AttributeError)


@lru_cache(maxsize=4096)
def formula(text: str) -> Formula:
    """A formula as a question holds it, which always gives the same value for the same figures."""
    return compile_formula(text)


def compile_formula(text: str, more: Mapping[str, Function] | None = None) -> Formula:
    """With `more` functions it is a family's formula, which may also use words in quotes and names such as x.unit."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"A formula may have at most {MAX_LENGTH} characters. Split it into steps.")
    respelt = _RESPELT.sub(lambda found: "if_" if found[0] == "if" else _SPELLINGS.get(found[0], found[0]), text)
    compiler = _Compiler(more)
    try:
        with _PARSING:
            tree = ast.parse(" ".join(respelt.strip().splitlines()), mode="eval").body
        compiled = compiler.compile(tree)
    except FormulaError:
        raise
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormulaError(f"“{text}” is not a formula. {_cure(text)}") from error
    return Formula(text, tree, tuple(compiler.names), compiler.cost, compiled)


def attempt(route: Formula, scope: Scope) -> Column | None:
    try:
        return cells(route(scope))
    except Undefined:
        return None


def _cure(text: str) -> str:
    if text.count("(") != text.count(")"):
        return "Its brackets do not pair up."
    if "{" in text:
        return "Names need no braces in a formula."
    if "%" in text:
        return "Write a percentage as a decimal, such as 0.95."
    return "Write every operation out, as in 2 * x, sqrt(n) or x^2, and put no spaces in a name."


def function_of(call: ast.Call) -> str:
    return ast.unparse(call.func).removesuffix("_")


class _Compiler:
    def __init__(self, more: Mapping[str, Function] | None) -> None:
        self.names: dict[str, None] = {}
        self.cost = 5
        self._in_family, self._functions = more is not None, {**FUNCTIONS, **more} if more else FUNCTIONS

    def compile(self, node: ast.expr) -> _Compiled:
        self.cost += 1
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool) and abs(number) < 1e300:
                constant = decimal(number)
                return lambda scope: constant
            case ast.Constant(value=str() as words) if self._in_family:
                return lambda scope: words
            case ast.Name(id=name):
                return self._named(name)
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if self._in_family:
                return self._named(f"{owner}.{name}")
            case ast.List(elts=[_, *_] as items):
                return self._apply(joined, *items)
            case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
                return self._apply(_OPERATORS[type(op)], operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return self._apply(_OPERATORS[type(op)], left, right)
            case ast.BoolOp(op=connective, values=tests):
                return self._apply(_OPERATORS[type(connective)], *tests)
            case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _OPERATORS:
                return self._apply(_OPERATORS[type(test)], left, right)
            case ast.Compare(left=left, ops=[a, b], comparators=[middle, right]) if {type(a), type(b)} <= {*_OPERATORS}:
                first, second, both = (_OPERATORS[kind] for kind in (type(a), type(b), ast.And))
                return self._apply(lambda low, x, high: both(first(low, x), second(x, high)), left, middle, right)
            case ast.Call(func=ast.Name(), args=arguments, keywords=[]):
                return self._call(function_of(node), arguments)
        raise SyntaxError

    def _named(self, name: str) -> _Compiled:
        self.names[name] = None
        return operator.itemgetter(name)

    def _call(self, name: str, arguments: list[ast.expr]) -> _Compiled:
        if not (function := self._functions.get(name)):
            cure = did_you_mean(name, self._functions) or f" To multiply, write {name} * (…)."
            raise FormulaError(f"There is no function “{name}” here.{cure}")
        if not function.takes(len(arguments)):
            raise FormulaError(f"Write {name} as {function.usage.replace('?', ' if needed')}.")
        self.cost += function.cost
        if not function.lazy:
            return self._apply(function.value, *arguments)
        unworked = list(map(self.compile, arguments))
        return lambda scope: function.value(scope, *unworked)

    def _apply(self, function: Callable[..., Value], *operands: ast.expr) -> _Compiled:
        match list(map(self.compile, operands)):
            case [first, second]:
                return lambda scope: function(first(scope), second(scope))
            case compiled:
                return lambda scope: function(*[operand(scope) for operand in compiled])
