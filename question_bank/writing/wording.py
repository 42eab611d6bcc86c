"""Text with formulas in braces, such as "The mean is {mean} g", and maths between dollar signs."""

import ast
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import ValidationInfo

from question_bank.model.formula import Formula, FormulaError, function_of
from question_bank.model.markup import latex_number, pieces, sentence_case
from question_bank.model.record import read_by
from question_bank.model.rounding import decimals_for, for_reading, in_full, to_figures, to_places, typed
from question_bank.model.values import charge
from question_bank.render.allowed_latex import check_latex
from question_bank.render.maths import to_text
from question_bank.render.working import with_figures
from question_bank.writing.expressions import evaluate, expression, kept
from question_bank.writing.scope import FileFault

MAX_LENGTH = 4000
# The longest figure, with the comma after it.
_ROOM_FOR_A_VALUE = 32
STYLES = ("%", "all", "usual", "p", "term", "capital", "working")
_MONEY_SIGNS = ("\\$", "£", "€")
# What follows a sum of money, or the first end of an interval of them. Pounds may be a weight.
_MONEY_WORDS = re.compile(r"(?:(?:,| and) −?[\d.]+\)?)? (?:euros|dollars)\b")
_PICKERS = {"item", "row", "column", "min", "max", "abs", "sort", "if"}
_STYLE = re.compile(rf"\+?(?:\d\d?|[1-9]\d?sf|{'|'.join(STYLES)})?")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\{(?P<inside>[\w(\['-][^{}]*)\}|[^\\{}$_^\]]+|.", re.DOTALL)
# TOML reads the start of \bar, \frac, \theta, \rho or \neq as a control character, in double quotation marks.
_BACKSLASH = "Put text with a backslash in single quotation marks, such as '$\\bar{x}$'."
_LOST_BACKSLASH = re.compile(
    r"(?:\$[^$]*?(?=\t[a-z]|\ne[gq]?\b|\nu\b)|(?=[\x00-\x08\x0b-\x1f]))(?P<command>.[a-z]*)", re.S
)
_DOLLAR = "Maths goes between two dollar signs. For money, write \\$, in text that is in single quotation marks."


class Insert(NamedTuple):
    formula: Formula
    style: str
    in_maths: bool
    is_raised: bool = False
    """A power follows it."""

    def shows_a_given(self, scope: Any) -> bool:
        """The key is worked from every digit of a given, so the student must see them all."""
        names = _picked_from(self.formula)
        return names is not None and all(map(scope.is_given, names))


@lru_cache(maxsize=4096)
def _picked_from(found: Formula) -> tuple[str, ...] | None:
    """The names, other than the data's own values, of a formula that does no arithmetic."""
    nodes = list(ast.walk(found.tree))
    calls = {function_of(node) for node in nodes if isinstance(node, ast.Call)}
    if not found.names or not calls <= _PICKERS or any(isinstance(node, ast.BinOp) for node in nodes):
        return None
    return tuple(name for name in found.names if not name.endswith(".values"))


@dataclass(frozen=True, eq=False)
class Wording:
    text: str
    pieces: tuple[str | Insert, ...]
    slots: tuple[Insert, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for slot in self.slots for name in slot.formula.names)

    @property
    def is_one_slot(self) -> bool:
        """Whether it is one formula in braces and nothing else, such as "{towns}"."""
        return len(self.pieces) == len(self.slots) == 1

    def values(self, scope: Any) -> list[Any]:
        return [scope[name] if name else evaluate(found, scope) for name, found in self._sources]

    @cached_property
    def _sources(self) -> tuple[tuple[str, Formula], ...]:
        """Most slots hold a bare name, which need only be looked up."""
        return tuple((slot.formula.names[0] if slot.formula.is_a_name else "", slot.formula) for slot in self.slots)

    def fill(self, scope: Any, values: Sequence[Any] | None = None) -> str:
        """As markup. `values` are the slots', if they have been worked out."""
        if not self.slots:
            return str(self.pieces[0]) if self.pieces else ""
        text, remaining = "", iter(self.values(scope) if values is None else values)
        in_tenths = []
        for piece in self.pieces:
            if isinstance(piece, str):
                text += piece
            else:
                start, value = len(text), next(remaining)
                text += value if type(value) is str and not piece.style else _written(value, piece, scope)
                if text[-2:-1] == "." and type(value) is Decimal and not piece.style:
                    in_tenths.append((start, len(text)))
        # Money has two decimals or none.
        for start, end in reversed(in_tenths):
            if text.endswith(_MONEY_SIGNS, 0, start) or _MONEY_WORDS.match(text, end):
                text = f"{text[:end]}0{text[end:]}"
        charge(len(self.slots) + len(text) // 10)
        if len(text) > MAX_LENGTH and len(text) > (most := _longest_text(scope)):
            raise FileFault(f"Once it is filled in, a text may have at most {most:,} characters.", self.text)
        return text

    def maths(self, scope: Any) -> str:
        """A symbol's LaTeX."""
        return self.fill(scope)[1:-1]

    def plain(self, scope: Any) -> str:
        return _plain(self.fill(scope)) if self.slots else self._always

    @cached_property
    def _always(self) -> str:
        """As plain text, if it has no slots."""
        return _plain(self.fill({}))

    def by_row(self, scope: Any, values: Sequence[Any], count: int) -> list[str]:
        """Once for each row, with that row's cell of each column."""
        if any(isinstance(value, tuple) and len(value) != count for value in values):
            raise FileFault(f"“{self.text}” must have {count} rows, like the columns beside it.", self.text)
        charge(20 * count)
        return [self.fill(scope, [v[row] if isinstance(v, tuple) else v for v in values]) for row in range(count)]


def _longest_text(scope: Any) -> int:
    """A text may list every value of a teacher's data, however long they are."""
    data = getattr(scope, "own_data", None)
    return MAX_LENGTH + (_ROOM_FOR_A_VALUE * data.n if data else 0)


def _plain(text: str) -> str:
    return to_text(text) if "$" in text or "\\" in text else text


def _written(value: Any, slot: Insert, scope: Any) -> str:
    if isinstance(value, str):
        return sentence_case(value) if slot.style == "capital" else value
    if isinstance(value, tuple):
        charge(20 * len(value))
        return ", ".join(_written(cell, slot, scope) for cell in value)
    if not isinstance(value, Decimal):
        raise FileFault(f'A table or a plot stands alone, as in show = ["{{{slot.formula.text}}}"].', slot.formula.text)
    if slot.style == "working":
        route = kept(slot.formula, scope)
        sides = with_figures(route.text, scope, decimals_for(value), str), latex_number(typed(value))
        return " = ".join(dict.fromkeys(sides))
    signed, style = slot.style.startswith("+"), slot.style.lstrip("+")
    figure = _figure(100 * value if style == "%" else value, style, is_given=slot.shows_a_given(scope))
    if style == "term" and abs(value) == 1:
        figure = figure[:-1]
    if signed:
        figure = f"- {figure[1:]}" if figure.startswith("-") else f"+ {figure}"
    percent = ("\\%" if slot.in_maths else "%") if style == "%" else ""
    written = (latex_number if slot.in_maths else for_reading)(figure) + percent
    needs_brackets = slot.is_raised and not signed and not figure.replace(".", "").isdigit()
    return f"({written})" if needs_brackets else written


def _figure(value: Decimal, style: str, *, is_given: bool) -> str:
    if style.isdigit():
        return to_places(value, int(style))
    if style.endswith("sf"):
        return in_full(to_figures(value, int(style[:-2])), at_most=20)
    if style == "p":
        return typed(value, decimals_for(value, 2))
    if style == "all":
        return in_full(value)
    return in_full(value, at_most=20) if is_given and style != "usual" else typed(value)


@lru_cache(maxsize=4096)
def wording(text: str) -> Wording:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"A text may have at most {MAX_LENGTH:,} characters.")
    found: list[str | Insert] = []
    in_maths = takes_argument = False
    place = 0
    while token := _TOKEN.match(text, place):
        piece: str | Insert = token[0]
        # In maths, a brace that touches a command, ^, _ or another argument is LaTeX's own.
        if token["inside"] and in_maths and takes_argument:
            piece = "{"
        elif token["inside"]:
            piece = _slot(token["inside"], in_maths, is_raised=text[token.end() : token.end() + 1] in ("^", "²"))
        elif not in_maths and piece in ("{", "}"):
            raise ValueError("Braces go in pairs round a name or a formula. For a brace itself, write \\{ or \\}.")
        place += len(piece if isinstance(piece, str) else token[0])
        if piece == "$":
            in_maths = not in_maths
        takes_argument = isinstance(piece, str) and (piece in "_^}]" or (piece[0] == "\\" and piece[1:].isalpha()))
        found.append(token[0][1] if piece in ("\\{", "\\}") and not in_maths else piece)
    if in_maths:
        raise ValueError(_DOLLAR)
    return Wording(text, _merged(found), tuple(piece for piece in found if isinstance(piece, Insert)))


def _slot(inside: str, in_maths: bool, *, is_raised: bool) -> Insert:
    text, style = inside.rsplit(":", 1) if re.search(r":[^'\"]*$", inside) else (inside, "")
    if not _STYLE.fullmatch(style := style.strip()):
        raise ValueError(
            f"“{style}” is not a style. After the colon put a number of decimals, 3sf, +, {', '.join(STYLES)}."
        )
    try:
        return Insert(expression(text.strip()), style, in_maths, is_raised)
    except FormulaError as error:
        raise ValueError(f"{error} For braces that are only text, write \\{{ and \\}}.") from error


def _merged(found: list[str | Insert]) -> tuple[str | Insert, ...]:
    merged: list[str | Insert] = []
    for piece in found:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            piece = f"{merged.pop()}{piece}"
        merged.append(piece)
    return tuple(re.sub(r"\s*\n\s*", " ", piece) if isinstance(piece, str) else piece for piece in merged)


def has_stray_dollars(text: str) -> bool:
    """Whether its dollar signs look like money, and not like the two ends of some maths."""
    runs = re.split(r"(?<!\\)\$", re.sub(r"(?<=\$)\{[^{}]*\}", "1", text))
    pairs = zip(runs[1::2], runs[2::2], strict=False)
    is_money = any(maths[:1].isdigit() and (maths[-1] == " " or after[:1].isdigit()) for maths, after in pairs)
    return is_money or len(runs) % 2 == 0


def _check_maths(found: Wording) -> None:
    if has_stray_dollars(found.text):
        raise ValueError(_DOLLAR)
    for is_maths, text in pieces("".join(piece if isinstance(piece, str) else "1" for piece in found.pieces)):
        if is_maths:
            check_latex(text)


def _checked(written: object, info: ValidationInfo, *local: str, as_maths: bool = False) -> Wording:
    if not isinstance(written, str):
        raise ValueError("Write text, in quotation marks.")
    text = f"${written.strip().strip('$')}$" if as_maths else written
    if lost := _LOST_BACKSLASH.search(text):
        raise FileFault(_BACKSLASH, json.dumps(lost["command"])[1:-1])
    found, lint = wording(text), info.context
    assert lint
    lint.check(written, (slot.formula for slot in found.slots), *local)
    if written in lint.own:
        _check_maths(found)
    return found


Words = Annotated[Wording, read_by(lambda written, info: _checked(written, info))]
BoxWords = Annotated[Wording, read_by(lambda written, info: _checked(written, info, "label"))]
Symbol = Annotated[Wording, read_by(lambda written, info: _checked(written, info, as_maths=True))]
"""Maths, whose dollar signs may be left out."""
