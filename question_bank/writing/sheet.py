"""The sheet on which one question is written, and what every part of a file has in common."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Annotated, Any, ClassVar, get_args

from pydantic import AfterValidator, Field, TypeAdapter, ValidationInfo

from question_bank.model.blocks import Block, Exhibit, Table, Text, Working
from question_bank.model.formula import Formula
from question_bank.model.parts import Part
from question_bank.model.question import Grid
from question_bank.model.record import Entry, OneOrMore, read_by
from question_bank.writing.conditions import Conditional
from question_bank.writing.expressions import Expression, kept
from question_bank.writing.plots import PlotEntry
from question_bank.writing.scope import FileFault, Scope
from question_bank.writing.steps import StepEntry, usual_symbol
from question_bank.writing.tables import CUT_SHORT, MOST_ROWS, TableEntry
from question_bank.writing.wording import Wording, Words, wording


def _usable(name: str) -> str:
    if not name.isidentifier() or name in ("and", "or", "not") or name.startswith("_") or len(name) > 40:
        raise ValueError(f"“{name[:50]}” cannot be a name. Use letters and digits, with _ for a space.")
    if name != (usual := unicodedata.normalize("NFKC", name)):
        raise ValueError(f"Write the name “{name}” as {usual}.")
    return name


def _naming(found: Formula) -> Formula:
    _usable(found.text)
    return found


Name = Annotated[str, AfterValidator(_usable)]
Named = Annotated[Expression, AfterValidator(_naming)]
"""The name of something that the file must define."""


class Aside(Entry):
    """What may stand among the sentences of a solution or an exhibit, apart from a table or a plot."""

    what = "line of a solution"

    work: OneOrMore[Named] = Field(default=(), max_length=30)
    """Steps to work out, each by its `formula` of this number."""
    formula: int = Field(default=1, ge=1)
    figures: OneOrMore[Named] = Field(default=(), max_length=20)
    """Givens to print in a row under their symbols."""
    check: Words | None = None
    model: Words | None = None
    method: str | None = None


# Most questions of a family have the very same lines of working, and many of the same sentences.
working_of = lru_cache(maxsize=1024)(Working)
text_of = lru_cache(maxsize=1024)(Text)

_EXHIBITS = frozenset(get_args(Exhibit))
_WORDS = TypeAdapter[Wording](Words)


def _shown(written: Any, info: ValidationInfo) -> Any:
    if not isinstance(written, dict):
        return _WORDS.validate_python(written, context=info.context)
    if {"columns", "rows", "cells"} & written.keys():
        return TableEntry.model_validate(written, context=info.context)
    entry = PlotEntry if "description" in written else Aside
    return entry.model_validate(written, context=info.context)


Shown = Annotated[Wording | Aside | TableEntry | PlotEntry, read_by(_shown)]
ShownList = Annotated[OneOrMore[Shown], Field(max_length=30)]


@dataclass
class OpenSection:
    prompt: str
    exhibits: tuple[Block, ...]
    leeway: str | None
    grids: list[Grid] = field(default_factory=list)
    solution: list[Block] = field(default_factory=list)


@dataclass
class Sheet:
    scope: Scope
    symbols: Mapping[str, Wording]
    reports: Mapping[str, str]
    """How reports word each slip."""
    room: float
    size: int = 0
    """Of its blocks, which must stay within `room`."""
    sections: list[OpenSection] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    options: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The (part, option) of each option that has a name."""
    asked: set[str] = field(default_factory=set)
    """The steps that have boxes."""

    @property
    def section(self) -> OpenSection:
        return self.sections[-1]

    def symbol(self, name: str) -> str:
        return self.symbols[name].maths(self.scope) if name in self.symbols else usual_symbol(name)

    def option_named(self, name: str) -> tuple[str, str]:
        if name not in self.options:
            raise FileFault(f'No earlier option is called “{name}”. Give one name = "{name}".', name)
        return self.options[name]

    def blocks(self, items: Iterable[Shown], *, solving: bool = False) -> Iterator[Block]:
        for block in chain.from_iterable(map(self._blocks, items)):
            is_cut = block.kind == "table" and block.caption.endswith(CUT_SHORT)
            if not solving and (is_cut or block.kind == "working"):
                raise FileFault(f"Working, and totals of over {MOST_ROWS} rows, belong in explain or conclude.", "show")
            self.size += _size_of(block)
            if self.size > self.room:
                raise FileFault("The question shows too much. Use fewer or shorter tables, plots and lines of working.")
            yield block

    def _blocks(self, item: Shown) -> Iterator[Block]:
        if isinstance(item, Wording):
            values = item.values(self.scope)
            if item.is_one_slot and type(values[0]) in _EXHIBITS:
                yield values[0]
            elif text := item.fill(self.scope, values):
                yield text_of(text=text)
        elif isinstance(item, Aside):
            yield from self._aside(item)
        else:
            yield item.value(self.scope)

    def _aside(self, aside: Aside) -> Iterator[Block]:
        for name in (each.text for each in aside.work):
            self.scope.work_out(name)
            # A figure that this case gives needs no working.
            if isinstance(entry := self.scope.definitions[name], StepEntry):
                routes = self.scope.steps[name].routes
                number = min(aside.formula, len(entry.formula))
                wanted = kept(entry.formula[number - 1], self.scope).text
                yield working_of(step=name, route=routes.index(wanted) if wanted in routes else 0, method=aside.method)
        if names := [each.text for each in aside.figures]:
            values = tuple(wording(f"{{{name}}}").fill(self.scope) for name in names)
            yield Table(header=tuple(f"${self.symbol(name)}$" for name in names), rows=(values,))
        if aside.check:
            yield text_of(text=aside.check.fill(self.scope), role="check", method=aside.method)
        if aside.model:
            yield text_of(text=aside.model.fill(self.scope), role="model", method=aside.method)


def _size_of(block: Block) -> int:
    """The work of printing it, which is done for every student, each time that it is shown."""
    if block.kind == "table":
        return 100 * len(block.rows) * len(block.rows[0])
    if block.kind == "plot":
        return 100 * (len(block.points) + len(block.bars) + 10 * len(block.boxes))
    if block.kind == "tree":
        return 300 * len(block.branches)
    if block.kind == "picture":
        return len(block.data)
    return 10 * len(block.text) if block.kind == "text" else 5000


PartMarks = Annotated[float, Field(ge=0.01, le=100, strict=True)]


class PartEntry(Conditional):
    """A part as a file declares it. Each kind of part has a subclass."""

    known_by: ClassVar[tuple[str, ...]]
    """A part with any of these keys is of this kind."""

    explain: ShownList = ()
    """What the solution says before the part's own line."""
    method: str | None = None
    hint: Words | None = None

    @property
    def restates(self) -> tuple[str, ...]:
        """The givens that an answer to it may put otherwise, so that later parts follow from the student's version."""
        return ()

    def write(self, sheet: Sheet) -> None:
        """Adds its parts to the sheet, and its lines to the open section's solution."""
        raise NotImplementedError

    def common(self, sheet: Sheet) -> dict[str, Any]:
        hint = self.hint.fill(sheet.scope) if self.hint else None
        return {"section": len(sheet.sections) - 1, "method": self.method, "hint": hint}
