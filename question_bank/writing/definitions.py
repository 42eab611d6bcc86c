"""What a name in a file can stand for, apart from a step or an exhibit: a given, some words, or part of the data."""

import ast
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationInfo

from question_bank.errors import InputError
from question_bank.marking.arithmetic import MAX_EXPONENT
from question_bank.model.formula import Formula, function_of
from question_bank.model.markup import literal
from question_bank.model.record import read_by
from question_bank.model.rounding import decimal, plain
from question_bank.model.values import MAX_CELLS, Rows, cells, charge, shaped
from question_bank.recipes.draw import Redraw
from question_bank.writing.expressions import DRAWING, Expression, evaluate, expression, holds
from question_bank.writing.scope import Definition, FileFault, NoValue, Scope
from question_bank.writing.wording import Wording, Words

_NOT_A_VALUE = "Write a number, a list such as [2, 3], a list of such lists, or a list of words."


def as_value(written: object) -> Any:
    """From TOML, JSON or a recipe: a number, words, a list of either, or a list of lists of numbers."""
    if isinstance(written, str):
        return literal(written)
    if isinstance(written, (int, float)):
        return _as_decimal(written)
    if isinstance(written, (list, tuple)) and written:
        if (types := set(map(type, written))) <= {int, float}:
            return tuple(map(_as_decimal, written))
        # Whole numbers may be mixed with other numbers, and with nothing else.
        is_one_sort = len(types - {int}) <= 1 and not types >= {int, str}
        if is_one_sort and types.isdisjoint({list, tuple}):
            return tuple(map(as_value, written))
        if is_one_sort and all(isinstance(row, list) and row and {*map(type, row)} <= {int, float} for row in written):
            return Rows.of((as_value(cell) for row in written for cell in row), map(len, written))
    raise InputError(_NOT_A_VALUE)


@lru_cache(maxsize=4096, typed=True)
def _as_decimal(number: float) -> Decimal:
    """Data has the same few figures again and again, and one that is kept has its hash worked out only once."""
    if not abs(number) <= sys.float_info.max:
        raise InputError(_NOT_A_VALUE)
    # Adding 0 turns true and false into 1 and 0, and −0.0 into 0.0.
    return decimal(number + 0)


def _as_kept(value: Any, name: str) -> Any:
    """A question keeps its givens as JSON numbers, so the key must be worked from just those digits."""
    if isinstance(value, str):
        return value
    if not isinstance(value, (Decimal, tuple)):
        raise FileFault(f"The given “{name}” cannot be a table or a plot that is shown.", name)
    if isinstance((figures := cells(value))[0], str):
        return value
    charge(3 * len(figures))
    try:
        return shaped(list(map(_through_json, figures)), value)
    except OverflowError:
        raise NoValue(name, "it is too large or too small") from None


@lru_cache(maxsize=4096)
def _through_json(figure: Decimal) -> Decimal:
    if figure and abs(figure.adjusted()) > MAX_EXPONENT:
        raise OverflowError
    return decimal(plain(figure))


@dataclass(frozen=True)
class GivenFigure(Definition):
    """A given: fixed, drawn at random, or worked out for the question's wording."""

    formula: Formula | None
    constant: Any = None
    is_given = True

    def value(self, scope: Scope, name: str) -> Any:
        if name in scope.pinned and self._draws:
            return scope.pinned[name]
        if name not in scope.fixed:
            return _as_kept(self.drawn(scope), name) if self.formula else self.drawn(scope)
        # It is still drawn, so that the seed's other figures stay as they were.
        with suppress(Redraw):
            drawn = self.drawn(scope)
            self._check_sort(name, scope.fixed[name], drawn)
            self._check_length(name, drawn, scope)
        return scope.fixed[name]

    def drawn(self, scope: Scope) -> Any:
        return evaluate(self.formula, scope) if self.formula else self.constant

    @cached_property
    def _draws(self) -> bool:
        nodes = ast.walk(self.formula.tree) if self.formula else ()
        return any(isinstance(node, ast.Call) and function_of(node) in DRAWING for node in nodes)

    @property
    def is_drawn(self) -> bool:
        """Its own formula draws at random, or takes from ready-made data."""
        return self._draws or bool(self.formula and any("." in name for name in self.formula.names))

    def sizes(self) -> Iterator[str]:
        """The givens that say how many values it draws."""
        for node in ast.walk(self.formula.tree) if self.formula else ():
            match node:
                case ast.Call(func=ast.Name(id="several"), args=[ast.Name(id=size), _]):
                    yield size
                case ast.Call(func=ast.Name(id="sample"), args=[_, ast.Name(id=size)]):
                    yield size

    @staticmethod
    def _check_length(name: str, drawn: Any, scope: Scope) -> None:
        """Refuses a list of another length, if the file's n is that list's length and would not follow it."""
        n = scope.definitions.get("n")
        is_counted = not isinstance(n, GivenFigure) or (n.formula and n.formula.names)
        if is_counted or not isinstance(drawn, tuple) or isinstance(drawn, Rows) or "n" in scope.fixed:
            return
        if scope["n"] == len(drawn) != len(scope.fixed[name]):
            raise InputError(f'{name} must have {len(drawn)} values, unless the file has n = "count({name})".')

    def _check_sort(self, name: str, wanted: Any, drawn: Any) -> None:
        """Refuses a value that was asked for, unless it is of the sort that the file draws."""
        if _sort_of(wanted) != _sort_of(drawn):
            raise InputError(f"The given “{name}” must be {_sort_of(drawn)}.")
        match self.formula and self.formula.tree:
            case ast.Call(func=ast.Name(id="whole")) if wanted != int(wanted):
                raise InputError(f"The given “{name}” must be a whole number.")
            case ast.Call(func=ast.Name(id="pick"), args=options) if isinstance(wanted, str):
                words = dict.fromkeys(
                    literal(each.value) if isinstance(each, ast.Constant) and isinstance(each.value, str) else wanted
                    for each in options
                )
                if wanted not in words:
                    raise InputError(f"The given “{name}” must be one of: {', '.join(words)}.")


def _sort_of(value: Any) -> str:
    if any(isinstance(cell, str) for cell in cells(value)):
        return "a list of words" if isinstance(value, tuple) else "a word"
    if isinstance(value, Rows):
        return "a list of rows"
    return "a list of numbers" if isinstance(value, tuple) else "a number"


_EXPRESSION, _WORDS = TypeAdapter[Formula](Expression), TypeAdapter[Wording](Words)


def _figure(written: object, info: ValidationInfo) -> GivenFigure:
    is_table = isinstance(written, list) and all(isinstance(row, list) for row in written)
    if isinstance(written, list) and is_table and any(isinstance(cell, str) for row in written for cell in row):
        # A table's cells may be formulas.
        written = f"[{', '.join('[' + ', '.join(map(str, row)) + ']' for row in written)}]"
    if isinstance(written, str):
        return GivenFigure(_EXPRESSION.validate_python(written, context=info.context))
    if len(cells(value := as_value(written))) > MAX_CELLS:
        raise ValueError(f"A list may have at most {MAX_CELLS:,} values.")
    try:
        return GivenFigure(None, _as_kept(value, ""))
    except NoValue as error:
        raise ValueError("A number is too large or too small.") from error


@dataclass(frozen=True)
class Phrasing(Definition):
    """Words: one text, a list to pick from, or the text of the first condition that holds."""

    texts: tuple[Wording, ...]
    conditions: tuple[Formula, ...] = ()

    @cached_property
    def names(self) -> set[str]:
        return set().union(*(text.names for text in self.texts), *(test.names for test in self.conditions))

    def value(self, scope: Any, name: str) -> str:
        if not self.conditions:
            text = scope.draw.pick(self.texts) if len(self.texts) > 1 else self.texts[0]
            return text.fill(scope)
        for condition, text in zip(self.conditions, self.texts, strict=True):
            if holds(condition, scope):
                return text.fill(scope)
        raise FileFault(f"None of the conditions for “{name}” holds. Add one called otherwise.", name)


def _phrase(written: object, info: ValidationInfo) -> Phrasing:
    if isinstance(written, dict):
        texts = list(written.values())
        conditions = ["1" if key == "otherwise" else key for key in written]
    else:
        texts = written if isinstance(written, list) else [written]
        conditions = []
    if not texts:
        raise ValueError("Write a text, a list of texts to pick from, or a text for each condition.")
    return Phrasing(
        tuple(_WORDS.validate_python(text, context=info.context) for text in texts),
        tuple(_EXPRESSION.validate_python(text, context=info.context) for text in conditions),
    )


@dataclass(frozen=True)
class Fetched(Definition):
    """Something that the program supplies, such as the unit of a variable."""

    fetch: Callable[[Scope], Any]

    def value(self, scope: Scope, name: str) -> Any:
        return self.fetch(scope)


class Local(dict[str, Any]):
    """A scope in which a few names mean something else, as x does along the axis of a plot. Words follow them."""

    def __init__(self, scope: Scope, meanings: Mapping[str, Any]) -> None:
        super().__init__(meanings)
        self._scope, self._own, self.draw = scope, set(meanings), scope.draw

    def __missing__(self, name: str) -> Any:
        phrase = self._scope.definitions.get(name)
        if not (isinstance(phrase, Phrasing) and self._uses_own(name, set())):
            return self._scope[name]
        self[name] = value = phrase.value(self, name)
        return value

    def _uses_own(self, name: str, seen: set[str]) -> bool:
        if name in seen or not isinstance(phrase := self._scope.definitions.get(name), Phrasing):
            return False
        seen.add(name)
        return any(used in self._own or self._uses_own(used, seen) for used in phrase.names)

    def is_given(self, name: str) -> bool:
        return name not in self._own and self._scope.is_given(name)


GivenEntry = Annotated[GivenFigure, read_by(_figure)]
WordsEntry = Annotated[Phrasing, read_by(_phrase)]


def given_as(text: str) -> GivenFigure:
    return GivenFigure(expression(text))
