"""The keys of a family's file, above the level of a part. docs/authors/file-reference.md explains each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from question_bank.authoring.own_figures import OwnFigures
from question_bank.kinds.number import NumberEntry
from question_bank.model.dataset import Names
from question_bank.model.formula import Formula
from question_bank.model.record import Entry, OneOrMore
from question_bank.recipes.recipe import Recipe
from question_bank.writing.conditions import Conditional, Conditions
from question_bank.writing.definitions import GivenEntry, WordsEntry
from question_bank.writing.expressions import Expression
from question_bank.writing.pictures import PictureEntry
from question_bank.writing.plots import PlotEntry
from question_bank.writing.scenarios import Detail, check_scenarios, scenario_names
from question_bank.writing.scope import Definition, FileFault
from question_bank.writing.sheet import Name, PartEntry, ShownList
from question_bank.writing.steps import StepEntry
from question_bank.writing.tables import TableEntry
from question_bank.writing.wording import Symbol, Wording, Words

Raw = dict[str, Any]
"""A table as TOML gives it."""


def _is_no_setting(name: str) -> str:
    if name in ("prefer", "require", "show", "conclude"):
        raise FileFault(f"{name} belongs above the first heading, or straight under a [[section]].", name)
    return name


Defined = Annotated[Name, AfterValidator(_is_no_setting)]
Short = Annotated[str, Field(min_length=1, max_length=120, pattern=r"^[^\x00-\x1f]*$")]


class VariableEntry(Entry, Names):
    what = "variable"


class ConventionEntry(Entry):
    what = "convention"

    label: Short
    given: dict[str, float] = {}
    when: Expression | None = None
    """It is accepted only if this holds, as when the class has not settled the matter."""


class Definitions(Entry):
    """What both a family and a topic's shared file can define."""

    use: OneOrMore[str] = Field(default=(), max_length=20)
    given: dict[Defined, GivenEntry] = Field(default={}, max_length=200)
    symbols: dict[Name, Symbol] = {}
    words: dict[Defined, WordsEntry] = Field(default={}, max_length=200)
    step: dict[Defined, StepEntry] = Field(default={}, max_length=200)
    part: dict[Name, Raw] = {}
    table: dict[Name, TableEntry] = {}
    plot: dict[Name, PlotEntry] = {}
    picture: dict[Name, PictureEntry] = Field(default={}, max_length=3)
    convention: dict[Short, ConventionEntry] = {}
    methods: dict[Short, Short] = {}
    report: dict[Short, Short] = {}
    scenario: OneOrMore[dict[Defined, Detail]] = Field(default=(), max_length=50)

    @model_validator(mode="after")
    def _scenarios_are_alike(self) -> Self:
        check_scenarios(self.scenario)
        return self

    @property
    def chooser(self) -> str:
        """The given that holds the number of the scenario."""
        return "scenario"

    @cached_property
    def by_scenario(self) -> dict[str, Definition]:
        return scenario_names(self.scenario, self.chooser)

    @property
    def named(self) -> dict[str, Definition]:
        return {**self.by_scenario, **self.given, **self.words, **self.step, **self.table, **self.plot, **self.picture}


class TopicFile(Definitions):
    what = "topic"

    title: Short = ""
    order: int = 0
    note: Raw = {}

    @property
    def chooser(self) -> str:
        """A family may use several topics, and have scenarios of its own, so each set is picked under its own name."""
        names = list(self.scenario[0]) if self.scenario else []
        return f"scenario_of_{names[0]}" if names else "scenario_of"


class SectionEntry(Conditional):
    what = "section"

    ask: Words
    leeway: Words | None = None
    given: dict[Defined, GivenEntry] = Field(default={}, max_length=200)
    show: ShownList = ()
    part: OneOrMore[Raw] = Field(default=(), max_length=60)
    conclude: ShownList = ()


class Example(Entry):
    what = "worked example"

    given: Raw = {}
    expect: dict[str, float | str | tuple[float, ...]] = Field(min_length=1)


class FamilyFile(Definitions, Conditional):
    """With one of its cases laid over it."""

    what = "family"

    title: Short
    minutes: int = Field(ge=1, le=240, strict=True)
    extra_minutes: Expression | None = None
    same: OneOrMore[Expression] = Field(default=(), max_length=20)
    """What decides the work, and so is the same in every variant of one paper."""
    suits: Conditions = {}
    """A dataset that fails is not offered for it, though it can still be used."""
    topic: Short = ""
    text: Words
    show: ShownList = ()
    data: Raw | None = None
    dataset: OwnFigures | None = None
    variable: dict[Name, VariableEntry] = Field(default={}, max_length=20)
    case: dict[Short, Raw] = Field(default={}, max_length=50)
    section: OneOrMore[SectionEntry] = Field(min_length=1, max_length=26)
    example: OneOrMore[Example] = Field(default=(), max_length=30)


class Versions(Entry):
    """How one of a part's versions is chosen."""

    what = "part"

    when: tuple[Expression | None, ...] = Field(max_length=50)
    choose: Expression | None = None


class DraftPart(NamedTuple):
    versions: list[PartEntry]
    choice: Versions


class Data(NamedTuple):
    recipe: Recipe
    n: Formula | None
    columns: tuple[str, ...]
    """Those that students see."""


@dataclass(frozen=True)
class Draft:
    """One case of a family, checked and joined with what it shares, ready to write questions from."""

    file: FamilyFile
    data: Data | None
    parts: list[list[DraftPart]]
    """By section."""
    definitions: dict[str, Definition]
    symbols: dict[str, Wording]
    conventions: dict[str, ConventionEntry]
    methods: dict[str, str]
    reports: dict[str, str]

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that it takes from a dataset."""
        if self.data:
            return self.data.columns
        return tuple(
            name for name in self.file.variable if name in self.definitions and self.definitions[name].is_given
        )

    @cached_property
    def unsettled(self) -> set[str]:
        """The givens that a student may have otherwise: by another convention, or by an answer that restates them."""
        versions = (version for parts in self.parts for part in parts for version in part.versions)
        restated = {name for version in versions for name in version.restates}
        return restated.union(*(each.given for each in self.conventions.values()))

    @cached_property
    def final_definitions(self) -> dict[str, Definition]:
        """Without those that some version of a part replaces with a step of its own."""
        versions = (version for parts in self.parts for part in parts for version in part.versions)
        boxes = (version for version in versions if isinstance(version, NumberEntry))
        replaced = {box.name for box in boxes if self.definitions.get(box.name) is not box.step}
        return {name: entry for name, entry in self.definitions.items() if name not in replaced}


@dataclass(frozen=True)
class FamilyScript:
    """A whole family. One with no cases has a single draft, under the name ""."""

    drafts: dict[str, Draft]
    opening: dict[str, Definition]
    """What can be had before the case is chosen."""
    strings: frozenset[str]
    """Those of its own file."""

    @property
    def first(self) -> Draft:
        return next(iter(self.drafts.values()))
