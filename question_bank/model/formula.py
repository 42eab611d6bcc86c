"""Formulas as data: a small language, typed as on a calculator and evaluated over a whitelisted syntax tree."""

import ast
import keyword
import operator
import re
import threading
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal, getcontext, setcontext
from functools import cached_property, lru_cache
from typing import Any

from question_bank.errors import InputError, did_you_mean
from question_bank.model.functions import FUNCTIONS, Function, joined
from question_bank.model.rounding import decimal, settle
from question_bank.model.values import (
    ARITHMETIC,
    Column,
    Undefined,
    Value,
    Values,
    add,
    cells,
    charge,
    each,
    pairs_of,
    power,
    subtract,
)

_Compiled = Callable[[Any], Any]

MAX_LENGTH = 400
# Python 3.11 can raise SystemError when two threads parse at once.
_PARSING = threading.Lock()
# Python's parser reads the formula once these are respelt, and its own words, such as lambda, are disguised.
_SPELLINGS = {"^": "**", "²": "**2 ", "³": "**3 ", "×": "*", "÷": "/", "−": "-", "–": "-", "#": "?"} | {
    "=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=",
}  # fmt: skip
_TRUE, _FALSE = Decimal(1), Decimal(0)
_DISGUISE = "__name_"
_RESERVED = "|".join(word for word in keyword.kwlist if word not in ("and", "or", "not"))
_SIGNS = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_RESPELT = re.compile(rf"""(?P<words>'[^']*'|"[^"]*")|\b(?P<name>{_RESERVED})\b|[<>=!]=|{_SIGNS}""")
_OTHER_NAMES = {
    "stdev": "sd",
    "average": "mean",
    "var": "variance",
    "ncr": "choose",
    "combin": "choose",
    "npr": "arrange",
    **dict.fromkeys(("normalcdf", "normcdf", "normsdist", "pnorm", "phi", "φ"), "normal_below"),
    **dict.fromkeys(("invnorm", "normsinv", "qnorm"), "normal_inverse"),
    "tcdf": "t_below",
    "invt": "t_inverse",
    "binompdf": "binomial_exactly",
    "binomcdf": "binomial_at_most",
    "poissonpdf": "poisson_exactly",
    "poissoncdf": "poisson_at_most",
}


class FormulaError(ValueError):
    """The text is not a formula. The message says why."""


def _compare(test: Callable[[Any, Any], bool]) -> Callable[..., Value]:
    def compare(a: Any, b: Any) -> Decimal:
        has_words = isinstance(a, str) or isinstance(b, str)
        return _TRUE if (test(a, b) if has_words else test(settle(a), settle(b))) else _FALSE

    return pairs_of(compare)


_ARITHMETIC: dict[type[ast.AST], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: power,
}
_OPERATORS: dict[type[ast.AST], Callable[..., Value]] = {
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
    branches: bool
    """It has an `if`, a word or a name such as x.unit, so it cannot be kept as it stands."""
    is_a_name: bool
    _compiled: _Compiled

    @cached_property
    def functions(self) -> frozenset[str]:
        """The names of those that it calls."""
        return frozenset(function_of(node) for node in ast.walk(self.tree) if isinstance(node, ast.Call))

    def __call__(self, scope: Values) -> Value:
        charge(self.cost)
        # `localcontext` would copy the context, which takes longer than most formulas.
        if (outer := getcontext()) is not ARITHMETIC:
            setcontext(ARITHMETIC)
        try:
            value: Value = self._compiled(scope)
        except InputError:
            raise
        except _NO_VALUE as error:
            raise Undefined(ast.unparse(self.tree)) from error
        finally:
            if outer is not ARITHMETIC:
                setcontext(outer)
        return value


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
    compiler = _Compiler(more)
    try:
        with _PARSING:
            source = _RESPELT.sub(_respelt, text.replace("‘", "'").replace("’", "'").replace("\n", " "))
            tree = ast.parse(source.strip(), mode="eval").body
        compiled = compiler.compile(tree)
    except FormulaError:
        raise
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormulaError(f"“{text}” is not a formula. {_cure(text)}") from error
    is_a_name = isinstance(tree, ast.Name | ast.Attribute)
    return Formula(text, tree, tuple(compiler.names), compiler.cost, compiler.branches, is_a_name, compiled)


def attempt(route: Formula, scope: Values, like: Value | None = None) -> Column | None:
    """None if it has no value or, given `like`, not as many cells as that."""
    try:
        result = cells(route(scope))
    except Undefined:
        return None
    return result if like is None or len(result) == len(cells(like)) else None


def decided(route: Formula, decide: Callable[[ast.expr], bool | None]) -> str:
    """Its text, with each `if` and each comparison that `decide` can answer replaced by its outcome."""
    if not route.branches:
        return route.text

    class Decider(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> Any:
            if function_of(node) == "if" and (holds := decide(node.args[0])) is not None:
                return self.visit(node.args[1 if holds else 2])
            return self.generic_visit(node)

        def visit_Compare(self, node: ast.Compare) -> Any:
            has_words = any(isinstance(getattr(side, "value", 0), str) for side in (node.left, *node.comparators))
            holds = decide(node) if has_words else None
            return self.generic_visit(node) if holds is None else ast.Constant(int(holds))

    charge(30 * route.cost)
    return ast.unparse(Decider().visit(deepcopy(route.tree)))


def _respelt(found: re.Match[str]) -> str:
    if found["words"]:
        return f"r{found[0]}"
    return _DISGUISE + found[0] if found["name"] else _SPELLINGS.get(found[0], found[0])


def _undisguised(node: ast.Name) -> str:
    node.id = node.id.removeprefix(_DISGUISE)
    return node.id


def _cure(text: str) -> str:
    cures = {
        "Its brackets do not pair up.": text.count("(") != text.count(")"),
        "Names need no braces in a formula.": "{" in text,
        "Write a percentage as a decimal, such as 0.95.": "%" in text,
        "Leave out the = at its start.": text.lstrip().startswith("="),
        "Write n! as factorial(n).": re.search("!(?!=)", text),
        "Write a number with no commas, and a space after a comma between numbers.": re.search(r"\d,\d{3}", text),
        "Write √x as sqrt(x), and π as 3.14159.": re.search("[√π]", text),
        "Words and names such as x.unit cannot be used here.": re.search(r"['\"]|[^\W\d]\.\w", text),
    }
    usual = "Write every operation out, as in 2 * x, sqrt(n) or x^2, and put no spaces in a name."
    return next((cure for cure, applies in cures.items() if applies), usual)


def function_of(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ast.unparse(call.func)


class _Compiler:
    def __init__(self, more: Mapping[str, Function] | None) -> None:
        self.names: dict[str, None] = {}
        self.cost, self.branches = 5, False
        self._in_family = more is not None
        self._functions = {**FUNCTIONS, **more} if more else FUNCTIONS

    def compile(self, node: ast.expr) -> _Compiled:
        self.cost += 1
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool) and abs(number) < 1e300:
                constant = decimal(number)
                return lambda scope: constant
            case ast.Constant(value=str() as words) if self._in_family:
                self.branches = True
                return lambda scope: words
            case ast.Name():
                return self._named(_undisguised(node))
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if self._in_family:
                self.branches = True
                return self._named(f"{owner}.{name}")
            case ast.List(elts=[_, *_] as items):
                return self._apply(joined, *items)
            case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
                return self._apply(_OPERATORS[type(op)], operand)
            case ast.BinOp(left=left, op=ast.Pow(), right=ast.Constant(value=2)):
                self.cost += 1
                return self._squared(self.compile(left))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self._arithmetic(_ARITHMETIC[type(op)], self.compile(left), self.compile(right))
            case ast.BoolOp(op=connective, values=tests):
                return self._apply(_OPERATORS[type(connective)], *tests)
            case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _OPERATORS:
                return self._apply(_OPERATORS[type(test)], left, right)
            case ast.Compare(left=left, ops=[a, b], comparators=[middle, right]) if {type(a), type(b)} <= {*_OPERATORS}:
                first, second, both = (_OPERATORS[kind] for kind in (type(a), type(b), ast.And))
                return self._apply(lambda low, x, high: both(first(low, x), second(x, high)), left, middle, right)
            case ast.Call(func=ast.Name() as called, args=arguments, keywords=[]):
                return self._call(_undisguised(called), arguments)
        raise SyntaxError

    def _named(self, name: str) -> _Compiled:
        self.names[name] = None
        return operator.itemgetter(name)

    def _call(self, name: str, arguments: list[ast.expr]) -> _Compiled:
        if not (function := self._functions.get(name)):
            cure = did_you_mean(_OTHER_NAMES.get(name.lower(), name), self._functions) if len(name) > 1 else ""
            raise FormulaError(f"There is no function “{name}”.{cure or f' To multiply, write {name} * (…).'}")
        if not function.takes(len(arguments)):
            raise FormulaError(f"Write {name} as {function.usage.replace('?', ' if needed')}.")
        self.cost += function.cost
        if not function.lazy:
            return self._apply(function.value, *arguments)
        self.branches = True
        unworked = list(map(self.compile, arguments))
        return lambda scope: function.value(scope, *unworked)

    def _arithmetic(self, on_numbers: Callable[..., Decimal], left: _Compiled, right: _Compiled) -> _Compiled:
        on_columns = pairs_of(on_numbers, cost=5 if on_numbers is power else 1)

        def work(scope: Values) -> Value:
            a, b = left(scope), right(scope)
            return on_numbers(a, b) if type(a) is type(b) is Decimal else on_columns(a, b)

        return work

    def _squared(self, base: _Compiled) -> _Compiled:
        on_columns = pairs_of(operator.mul, cost=5)

        def work(scope: Values) -> Value:
            a = base(scope)
            return a * a if type(a) is Decimal else on_columns(a, a)

        return work

    def _apply(self, function: Callable[..., Value], *operands: ast.expr) -> _Compiled:
        match list(map(self.compile, operands)):
            case [only]:
                return lambda scope: function(only(scope))
            case [first, second]:
                return lambda scope: function(first(scope), second(scope))
            case compiled:
                return lambda scope: function(*[operand(scope) for operand in compiled])
