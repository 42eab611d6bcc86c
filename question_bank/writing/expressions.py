"""A family's formulas. Beyond a question's, they draw at random, and handle words."""

import ast
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Any, NamedTuple

from pydantic import GetPydanticSchema, ValidationInfo

from question_bank.errors import did_you_mean
from question_bank.model.formula import Formula, FormulaError, compile_formula, decided, formula, function_of
from question_bank.model.functions import Function, joined
from question_bank.model.markup import literal
from question_bank.model.record import read_by
from question_bank.model.rounding import decimal, decimals_for, settle, to_decimals
from question_bank.model.values import MAX_CELLS, Undefined, cells, charge, each, whole
from question_bank.recipes.draw import Draw
from question_bank.toml_file import GROUPED_DIGITS, has_grouped_digits
from question_bank.writing.scope import FileFault, NoValue, Scope

_PLAIN_PLURAL = re.compile("..([dgklmnprtwy]|[egklmnprt]e|th|ro)s$")
# The dictionary takes these for verbs.
_ENDS_IN_F = re.compile("(loa|lea|hal|shel|cal)ves$")


def _drawn(usage: str, function: Callable[..., Any]) -> Function:
    def apply(scope: Scope, *arguments: Callable[[Scope], Any]) -> Any:
        return function(scope.draw, *(argument(scope) for argument in arguments))

    return Function(usage, apply, cost=20, lazy=True)


def _whole(draw: Draw, low: Decimal, high: Decimal) -> Decimal:
    return Decimal(draw.whole(*(whole(end, -1e15, 1e15) for end in (low, high))))


def _between(draw: Draw, low: Decimal, high: Decimal, step: Decimal | None = None) -> Decimal:
    if step is None:
        return decimal(draw.between(float(low), float(high)))
    return low + step * draw.whole(0, whole(settle((high - low) / step) // 1, 0, 1e15))


def _normal(draw: Draw, mean: Decimal, sd: Decimal, step: Decimal | None = None) -> Decimal:
    value = decimal(draw.normal(float(mean), float(sd)))
    return value if step is None else to_decimals(value / step, 0) * step


def _sample(draw: Draw, values: Any, count: Decimal) -> Any:
    return tuple(draw.sample(joined(values), whole(count, 1, len(cells(values)))))


def _several(scope: Scope, count: Callable[[Scope], Any], one: Callable[[Scope], Any]) -> Any:
    def once() -> Any:
        # The formula was charged for one pass, and none is longer than this.
        charge(200)
        return one(scope)

    return joined(*(once() for _ in range(whole(count(scope), 1, MAX_CELLS))))


def _a_name(draw: Draw) -> str:
    charge(500)
    return literal(draw.name())


def _units_for(count: Decimal, units: str) -> str:
    first, space, rest = units.partition(" ")
    is_one = abs(count) == 1 and first.endswith("s") and first.islower()
    return _singular(first) + space + rest if is_one else units


@lru_cache(maxsize=1024)
def _singular(word: str) -> str:
    # The dictionary is slow to open, and only endings such as those of inches and calories need it.
    if _PLAIN_PLURAL.search(word):
        return word[:-1]
    if _ENDS_IN_F.search(word):
        return f"{word[:-3]}f"
    import simplemma

    known = simplemma.is_known(word, lang="en", low_memory=True)
    return simplemma.lemmatize(word, lang="en", low_memory=True) if known else word[:-1]


def _letters(count: Decimal) -> tuple[str, ...]:
    rows = range(whole(count, 1, MAX_CELLS))
    charge(len(rows))
    return tuple(ascii_uppercase[row] if len(rows) <= len(ascii_uppercase) else str(row + 1) for row in rows)


_ALL = (
    _drawn("whole(low, high)", _whole),
    _drawn("between(low, high, step?)", _between),
    _drawn("normal(mean, sd, step?)", _normal),
    _drawn("pick(values, …)", lambda draw, *values: draw.pick(joined(*values))),
    _drawn("chance(probability)", lambda draw, probability: Decimal(draw.chance(float(probability)))),
    _drawn("shuffled(values)", lambda draw, values: tuple(draw.shuffled(joined(values)))),
    _drawn("sample(values, count)", _sample),
    Function("several(count, formula)", _several, lazy=True),
    _drawn("a_name()", _a_name),
    Function("as_shown(x)", each(lambda value: to_decimals(value, decimals_for(value)), 5)),
    Function("units_for(count, units)", _units_for, cost=100),
    Function("letters(count)", _letters),
)
FAMILY_FUNCTIONS = {function.name: function for function in _ALL}
DRAWING = {function.name for function in _ALL if function.lazy}


@lru_cache(maxsize=4096)
def expression(text: str) -> Formula:
    return compile_formula(text, FAMILY_FUNCTIONS)


def evaluate(what: Formula, scope: Any) -> Any:
    if what.is_a_name:
        return scope[what.names[0]]
    try:
        return what(scope)
    except Undefined as error:
        if isinstance(cause := error.__cause__, TypeError | AttributeError):
            raise FileFault(f"“{what.text}” has words or a column where one number is needed.", what.text) from error
        if isinstance(cause, ZeroDivisionError):
            raise NoValue(what.text, "it divides by 0") from error
        raise NoValue(what.text, str(cause) if isinstance(cause, Undefined) else "") from error


def holds(condition: Formula, scope: Any) -> bool:
    """A condition on a column must hold in every row."""
    return all(cells(evaluate(condition, scope)))


def numbers(what: Formula, scope: Any) -> tuple[Decimal, ...]:
    values = cells(evaluate(what, scope))
    if set(map(type, values)) != {Decimal}:
        raise FileFault(f"“{what.text}” must give numbers, not words.", what.text)
    return values


class Lint(NamedTuple):
    """The context in which a file's entries are validated."""

    names: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()
    """The file's own strings. What it takes from a shared file may name things that it lacks, and is not checked."""
    liked: frozenset[str] = frozenset()
    """What something in it is `like`."""

    def check(self, text: str, formulas: Iterable[Formula], *local: str) -> None:
        charge(100 + len(text))
        if text not in self.own:
            return
        for found in formulas:
            if has_grouped_digits(found.text):
                raise FileFault(GROUPED_DIGITS, text)
            for name in found.names:
                if name not in self.names and name not in local:
                    raise FileFault(f"Nothing is called “{name}”.{self._cure(name, found)}", text)

    def _cure(self, name: str, found: Formula) -> str:
        for first, second in ((name[:cut], name[cut:]) for cut in range(1, len(name))):
            if self.names >= {first, second}:
                return f" To multiply, write {first} * {second}."
        if found.text.startswith("pick"):
            return f" If it is a word, write '{name}'."
        return did_you_mean(name, self.names) or " Add it under [given] or [words], or give a part that name."


def _validator(*local: str, is_kept: bool = False) -> GetPydanticSchema:
    def validate(written: object, info: ValidationInfo) -> Formula:
        if not isinstance(written, str | int | float):
            raise ValueError('Write a number, or a formula in quotation marks, such as "2 * n".')
        found = expression(written if isinstance(written, str) else repr(written + 0))
        calls = (function_of(node) for node in ast.walk(found.tree) if isinstance(node, ast.Call))
        if is_kept and (barred := next((name for name in calls if name in FAMILY_FUNCTIONS), None)):
            raise ValueError(f"A step cannot use {barred}. Work that out under [given], and use its name here.")
        assert info.context
        info.context.check(found.text, [found], *local)
        return found

    return read_by(validate)


def kept(route: Formula, scope: Scope) -> Formula:
    """The formula as a question stores it, so that the marker can work it again from a student's figures.

    Each `if` that depends only on settled givens is replaced by the branch that they take.
    """
    if not route.branches:
        return route

    def decide(test: ast.expr) -> bool | None:
        condition = expression(ast.unparse(test))
        if any(not scope.is_settled(name) for name in condition.names):
            return None
        return None if isinstance(outcome := evaluate(condition, scope), tuple) else bool(outcome)

    try:
        return formula(decided(route, decide))
    except FormulaError as error:
        raise FileFault(f"{error} A step may compare a word only with a given.", route.text) from error


Expression = Annotated[Formula, _validator()]
LineExpression = Annotated[Formula, _validator("x", "y")]
"""The equation of a line on a plot, in which x or y runs along the axis."""
StepFormula = Annotated[Formula, _validator(is_kept=True)]
