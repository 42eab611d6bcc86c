"""The sheet on which one question is written, and what every part of a file has in common."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator, TypeAdapter, ValidationInfo

from question_bank.model.blocks import Block, Plot, Table, Text, Working
from question_bank.model.parts import Part
from question_bank.model.question import Grid
from question_bank.model.record import Entry, OneOrMore
from question_bank.model.values import charge
from question_bank.writing.definitions import Conditional
from question_bank.writing.exhibits import PlotEntry, TableEntry
from question_bank.writing.expressions import Expression
from question_bank.writing.scope import FileFault, Scope
from question_bank.writing.steps import StepEntry, usual_symbol
from question_bank.writing.wording import Wording, Words, wording


class Aside(Entry):
    """What may stand among the sentences of a solution or an exhibit, apart from a table or a plot."""

    what = "line of a solution"

    work: OneOrMore[Expression] = ()
    """Steps to work out, each by its `formula` of this number."""
    formula: int = Field(default=1, ge=1)
    figures: OneOrMore[Expression] = ()
    """Givens to print in a row under their symbols."""
    check: Words | None = None
    model: Words | None = None
    method: str | None = None


_WORDS = TypeAdapter[Wording](Words)


def _shown(written: Any, info: ValidationInfo) -> Any:
    if not isinstance(written, dict):
        return _WORDS.validate_python(written, context=info.context)
    entry = TableEntry if {"columns", "rows"} & written.keys() else PlotEntry if "description" in written else Aside
    return entry.model_validate(written, context=info.context)


Shown = Annotated[Wording | Aside | TableEntry | PlotEntry, PlainValidator(_shown)]


@dataclass
class OpenSection:
    prompt: str
    exhibits: tuple[Block, ...]
    grids: list[Grid] = field(default_factory=list)
    solution: list[Block] = field(default_factory=list)


@dataclass
class Sheet:
    scope: Scope
    symbols: Mapping[str, str]
    reports: Mapping[str, str]
    """How reports word each slip."""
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
        return self.symbols.get(name) or usual_symbol(name)

    def option_named(self, name: str) -> tuple[str, str]:
        if name not in self.options:
            raise FileFault(f'No earlier option is called “{name}”. Give one name = "{name}".', name)
        return self.options[name]

    def blocks(self, items: Iterable[Shown], *, solving: bool = False) -> Iterator[Block]:
        for item in items:
            charge(50)
            if isinstance(item, Aside):
                if item.work and not solving:
                    raise FileFault("Working belongs in explain or conclude, and not in show.", "work")
                yield from self._aside(item)
            elif not isinstance(item, Wording):
                yield item.value(self.scope)
            elif len(values := item.values(self.scope)) == len(item.pieces) == 1 and isinstance(
                values[0], Table | Plot
            ):
                yield values[0]
            elif text := item.fill(self.scope, values):
                yield Text(text=text)

    def _aside(self, aside: Aside) -> Iterator[Block]:
        for name in (each.text for each in aside.work):
            self.scope[name]
            # A figure that this case gives needs no working.
            if isinstance(entry := self.scope.definitions[name], StepEntry):
                routes, wanted = self.scope.steps[name].routes, entry.formula[: aside.formula][-1].text
                yield Working(step=name, route=routes.index(wanted) if wanted in routes else 0, method=aside.method)
        if names := [each.text for each in aside.figures]:
            values = tuple(wording(f"{{{name}}}").fill(self.scope) for name in names)
            yield Table(header=tuple(f"${self.symbol(name)}$" for name in names), rows=(values,))
        if aside.check:
            yield Text(text=aside.check.fill(self.scope), role="check", method=aside.method)
        if aside.model:
            yield Text(text=aside.model.fill(self.scope), role="model", method=aside.method)


PartMarks = Annotated[float, Field(gt=0, le=100, strict=True)]
PartName = Annotated[str, Field(pattern=r"^[^\W\d]\w{0,39}$")]


class PartEntry(Conditional):
    """A part as a file declares it. Each kind of part has a subclass."""

    known_by: ClassVar[tuple[str, ...]]
    """A part with any of these keys is of this kind."""

    explain: OneOrMore[Shown] = ()
    """What the solution says before the part's own line."""
    method: str | None = None

    def write(self, sheet: Sheet) -> None:
        """Adds its parts to the sheet, and its lines to the open section's solution."""
        raise NotImplementedError

    def common(self, sheet: Sheet) -> dict[str, Any]:
        return {"section": len(sheet.sections) - 1, "method": self.method}
