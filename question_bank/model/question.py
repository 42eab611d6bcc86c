"""An issued question. It holds all that is needed to show, mark and explain it without its family's code."""

from collections.abc import Iterable
from functools import cached_property
from string import ascii_lowercase
from typing import Literal, Self

from pydantic import Field, model_validator

from question_bank.model.blocks import Block
from question_bank.model.conventions import Conventions
from question_bank.model.dataset import Dataset
from question_bank.model.formula import formula
from question_bank.model.marks import Marks
from question_bank.model.parts import NumberPart, Part
from question_bank.model.record import Record
from question_bank.model.steps import Convention, Given, Step, work_out
from question_bank.model.values import Value


class Slot(Record):
    """The place of a part in a grid."""

    part: str


class Grid(Record):
    """A table whose cells are text or boxes. The first cell of each row is its heading."""

    header: tuple[str, ...]
    rows: tuple[tuple[str | Slot, ...], ...]

    @cached_property
    def part_ids(self) -> frozenset[str]:
        return frozenset(cell.part for row in self.rows for cell in row if not isinstance(cell, str))


class Section(Record):
    """One lettered instruction, such as "(b) Fit the line"."""

    prompt: str
    exhibits: tuple[Block, ...] = ()
    grids: tuple[Grid, ...] = ()
    solution: tuple[Block, ...] = ()
    leeway: str | None = None
    """The end of the prompt, if it offers a choice that an export cannot mark."""


class Method(Record):
    id: str
    label: str


class Question(Record):
    format: Literal[1] = 1
    family: str
    title: str
    topic: str
    seed: int | None = None
    marks: Marks
    minutes: int
    prompt: str
    dataset: Dataset | None = None
    at: int | float | None = None
    exhibits: tuple[Block, ...] = ()
    sections: tuple[Section, ...]
    parts: tuple[Part, ...]
    """The parts under the first method. Their marks add up to the question's."""
    other_parts: tuple[Part, ...] = ()
    """Working boxes of the other methods."""
    methods: tuple[Method, ...] = ()
    conventions: tuple[Convention, ...] = ()
    """The first is the one that the keys and the solution use."""
    course: Conventions | None = None
    """Those of the class that it was written for, if they are not the usual ones."""
    givens: dict[str, Given] = {}
    steps: tuple[Step, ...] = Field(default=(), max_length=100)
    tables: tuple[str, ...] | None = None
    """The distributions whose printed tables it needs, such as "normal" and "t"."""

    @property
    def all_parts(self) -> tuple[Part, ...]:
        return self.other_parts + self.parts

    @property
    def usual_method(self) -> str | None:
        return self.methods[0].id if self.methods else None

    def parts_for(self, method: str | None) -> list[Part]:
        """In the order in which they are asked."""
        offered = (part for part in self.all_parts if part.method in (None, method))
        return sorted(offered, key=lambda part: part.section)

    def parts_in(self, section: int) -> list[Part]:
        """Under the first method."""
        return [part for part in self.parts if part.section == section]

    def numbers(self, among: Iterable[Part] | None = None) -> list[NumberPart]:
        """The number boxes `among` some of the parts: by default, those under the first method."""
        return [part for part in (self.parts if among is None else among) if part.kind == "number"]

    def letter(self, section: int) -> str:
        """Such as "(b)". An only section has none."""
        return f"({ascii_lowercase[section]})" if len(self.sections) > 1 else ""

    def grid_of(self, part: Part) -> Grid | None:
        return next((grid for grid in self.sections[part.section].grids if part.id in grid.part_ids), None)

    def part(self, name: str) -> Part:
        return next(part for part in self.all_parts if part.id == name)

    def step(self, name: str) -> Step:
        return next(step for step in self.steps if step.id == name)

    def can_hide(self, part: Part) -> bool:
        """Whether it is working that a student could set out unprompted. Grids and checks have to be asked for."""
        return any(box.working and not self.grid_of(box) and self.leads_on(box) for box in self.numbers([part]))

    def leads_on(self, part: NumberPart) -> bool:
        """Whether another step is worked from it."""
        return any(part.step in step.inputs for step in self.steps)

    def values(self, convention: Convention | None = None) -> dict[str, Value]:
        """Every given and step, unrounded."""
        return work_out(self.givens, self.steps, convention)

    @model_validator(mode="after")
    def _refers_only_to_what_it_holds(self) -> Self:
        known = set(self.givens)

        def require(owner: str, *formulas: str) -> None:
            for text in formulas:
                if not known.issuperset(formula(text).names):
                    raise ValueError(f"{owner} uses {text!r}, which names something not declared before it")

        for step in self.steps:
            if not known.issuperset(step.mentions):
                require(step.id, *step.formulas)
            if step.id in known:
                raise ValueError(f"{step.id} is declared twice")
            known.add(step.id)
        routes = {step.id: len(step.routes) for step in self.steps}
        stepless = {box.id for box in self.numbers(self.all_parts) if box.step not in routes}
        for part in self.all_parts:
            if part.section >= len(self.sections) or part.id in stepless:
                raise ValueError(f"{part.id} belongs to a section or step that is missing")
            require(part.id, *part.formulas)
        if len({part.id for part in self.all_parts}) < len(self.all_parts):
            raise ValueError("two parts have the same id")
        for block in (block for section in self.sections for block in section.solution):
            if block.kind == "working" and block.route >= routes.get(block.step, 0):
                raise ValueError(f"the solution works out {block.step} by a route that is missing")
        return self
