"""Formulas as data: a small arithmetic language, evaluated in decimal over a whitelisted syntax tree.

A value is one number or a column of them. Operators and most functions work on a column cell by cell.
"""

import ast
import math
import operator
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from functools import lru_cache, reduce
from itertools import repeat, starmap

from question_bank.model.rounding import decimal, settle
from question_bank.stats import average_ranks, lowest_ranks
from question_bank.stats.distributions import two_sided_p

Column = tuple[Decimal, ...]
Value = Decimal | Column
Scope = Mapping[str, Value]
_Compiled = Callable[[Scope], Value]

MAX_LENGTH = 400
# Python 3.11 can raise SystemError when two threads parse at once.
_PARSING = threading.Lock()
_ARITHMETIC = Context(prec=40, Emax=999, Emin=-999)
_NOISE_DIGITS = 32
ZERO = Decimal(0)


class FormulaError(ValueError):
    """The text is not a formula."""


class Undefined(ArithmeticError):
    """The formula has no value for these inputs."""


def cells(value: Value) -> Column:
    return value if isinstance(value, tuple) else (value,)


def _add(a: Decimal, b: Decimal) -> Decimal:
    # What is left after near-total cancellation is the noise of a recurring decimal.
    total = a + b
    return ZERO if total and total.adjusted() < a.adjusted() - _NOISE_DIGITS and a else total


def column_total(column: Value) -> Decimal:
    total, largest = reduce(_ARITHMETIC.add, cells(column), ZERO), max(map(abs, cells(column)))
    return ZERO if total.adjusted() < largest.adjusted() - _NOISE_DIGITS else total


def _unary(function: Callable[[Decimal], Decimal]) -> Callable[[Value], Value]:
    return lambda value: tuple(map(function, value)) if isinstance(value, tuple) else function(value)


def _binary(function: Callable[[Decimal, Decimal], Decimal]) -> Callable[[Value, Value], Value]:
    def apply(a: Value, b: Value) -> Value:
        if not isinstance(a, tuple):
            return tuple(map(function, repeat(a), b)) if isinstance(b, tuple) else function(a, b)
        if not isinstance(b, tuple):
            return tuple(map(function, a, repeat(b)))
        return tuple(starmap(function, zip(a, b, strict=True)))

    return apply


def _finite(value: Decimal) -> Decimal:
    """Decimal signals nothing for 0 ** -1, nor SciPy for a t with no degrees of freedom."""
    if not value.is_finite():
        raise Undefined
    return value


def _in_floats(function: Callable[..., float]) -> Callable[..., Decimal]:
    """Logs and powers are fifty times faster in floats, and 14 figures leave log 1000 at exactly 3."""
    return lambda *arguments: _finite(Decimal(f"{function(*map(float, arguments)):.14g}"))


_float_power = _in_floats(math.pow)


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if exponent == 2:
        return base * base
    if not exponent:
        return Decimal(1)
    return _finite(base**exponent) if exponent == exponent.to_integral_value() else _float_power(base, exponent)


def _compare(test: Callable[[Decimal, Decimal], bool]) -> Callable[[Value, Value], Value]:
    return _binary(lambda a, b: Decimal(test(settle(a), settle(b))))


_OPERATORS: dict[type[ast.AST], Callable[[Value, Value], Value]] = {
    ast.Add: _binary(_add),
    ast.Sub: _binary(lambda a, b: _add(a, -b)),
    ast.Mult: _binary(operator.mul),
    ast.Div: _binary(operator.truediv),
    ast.Pow: _binary(_power),
    ast.Lt: _compare(operator.lt),
    ast.LtE: _compare(operator.le),
    ast.Gt: _compare(operator.gt),
    ast.GtE: _compare(operator.ge),
    ast.Eq: _compare(operator.eq),
    ast.NotEq: _compare(operator.ne),
    ast.And: _binary(lambda a, b: Decimal(bool(a and b))),
    ast.Or: _binary(lambda a, b: Decimal(bool(a or b))),
}

# Name: (number of arguments, function).
_FUNCTIONS: dict[str, tuple[int, Callable[..., Value]]] = {
    "sum": (1, column_total),
    "min": (1, lambda column: min(cells(column))),
    "max": (1, lambda column: max(cells(column))),
    "rank": (1, lambda column: tuple(map(decimal, average_ranks(cells(column))))),
    "lowest_rank": (1, lambda column: tuple(map(decimal, lowest_ranks(cells(column))))),
    "abs": (1, _unary(abs)),
    "sign": (1, _unary(lambda value: value.compare(ZERO))),
    "sqrt": (1, _unary(Decimal.sqrt)),
    "exp": (1, _unary(_in_floats(math.exp))),
    "log": (2, _binary(_in_floats(math.log))),
    "atan": (1, _unary(_in_floats(lambda value: math.degrees(math.atan(value))))),
    "p_of_t": (2, _binary(_in_floats(two_sided_p))),
}


@dataclass(frozen=True)
class Formula:
    tree: ast.expr
    names: tuple[str, ...]
    _compiled: _Compiled

    def __call__(self, scope: Scope) -> Value:
        try:
            with localcontext(_ARITHMETIC):
                return self._compiled(scope)
        except (ArithmeticError, ValueError) as error:
            raise Undefined(ast.unparse(self.tree)) from error


@lru_cache(maxsize=4096)
def formula(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"a formula may have at most {MAX_LENGTH} characters")
    names: dict[str, None] = {}
    try:
        with _PARSING:
            tree = ast.parse(text, mode="eval").body
        compiled = _compile(tree, names)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormulaError(f"{text!r} is not a formula") from error
    return Formula(tree, tuple(names), compiled)


def _compile(node: ast.expr, names: dict[str, None]) -> _Compiled:
    def apply(function: Callable[..., Value], *operands: ast.expr) -> _Compiled:
        first, *rest = (_compile(operand, names) for operand in operands)
        if not rest:
            return lambda scope: function(first(scope))
        (second,) = rest
        return lambda scope: function(first(scope), second(scope))

    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool) and abs(number) < 1e300:
            constant = decimal(number)
            return lambda scope: constant
        case ast.Name(id=name):
            names[name] = None
            return operator.itemgetter(name)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return apply(_unary(operator.neg), operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return apply(_OPERATORS[type(op)], left, right)
        case ast.BoolOp(op=connective, values=[*others, last]):
            earlier = others[0] if len(others) == 1 else ast.BoolOp(connective, others)
            return apply(_OPERATORS[type(connective)], earlier, last)
        case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _OPERATORS:
            return apply(_OPERATORS[type(test)], left, right)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
            count, function = _FUNCTIONS[name]
            if len(arguments) == count:
                return apply(function, *arguments)
    raise FormulaError(ast.unparse(node))
