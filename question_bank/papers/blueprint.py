"""A blueprint says what a paper should hold. Its plan names the families, which every variant then shares."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, ValidationInfo, field_validator, model_validator

from question_bank.bank import Family, built_in
from question_bank.errors import InputError
from question_bank.model.conventions import USUAL_CONVENTIONS, Conventions
from question_bank.model.dataset import Dataset
from question_bank.model.markup import listed
from question_bank.model.record import STORABLE, Entry
from question_bank.papers.leaks import asks_for_figures, leaks_from
from question_bank.papers.plan import Chosen, Plan
from question_bank.toml_file import parse, text_of

MAX_QUESTIONS = 60
_USUAL_SECTIONS = ({"marks": 2, "count": 5}, {"marks": 5, "count": 4}, {"marks": 10, "count": 2})


def _family(name: object, info: ValidationInfo) -> Family:
    """Only a blueprint that was read from a folder may name files."""
    if not isinstance(name, str):
        raise ValueError("a family is named in quotation marks")
    return built_in().family_or_file(name, info.context) if info.context else built_in().family(name)


class _Narrowed(Entry):
    units: tuple[str, ...] = ()

    @field_validator("units", "topics", check_fields=False)
    @classmethod
    def _are_in_the_bank(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        sort = str(info.field_name)
        if unknown := [name for name in names if name not in getattr(built_in(), sort)]:
            raise ValueError(
                f"{unknown[0]!r} is not a {sort[:-1]}. The {sort} are: {', '.join(getattr(built_in(), sort))}"
            )
        return names


class SectionSpec(_Narrowed):
    """With only `families`, one question of each. Otherwise `count` questions from those that fit."""

    what = "section"

    marks: float | None = Field(default=None, gt=0, strict=True)
    count: int | None = Field(default=None, ge=1, le=MAX_QUESTIONS, strict=True)
    topics: tuple[str, ...] = ()
    families: tuple[Annotated[Family, PlainValidator(_family)], ...] = Field(default=(), max_length=MAX_QUESTIONS)
    dataset: Dataset | None = None

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if not (self.families or self.marks):
            raise ValueError("give marks or families")
        if self.dataset and not self.families:
            raise ValueError("a section with a dataset must name its families")
        if misfits := [family for family in self.families if not self._fits(family)]:
            raise ValueError(f"the family {misfits[0].id!r} does not have the section's marks, units or topics")
        if not self.candidates():
            every = built_in().families
            if not (topics := dict.fromkeys(family.topic for family in every if family.marks == self.marks)):
                sizes = ", ".join(map(str, dict.fromkeys(family.marks for family in every)))
                raise ValueError(f"{self.marks:g} is not a choice of marks. The choices are: {sizes}")
            raise ValueError(
                f"those topics have no {self.marks:g}-mark question. The ones that do are: {', '.join(topics)}"
            )
        for family in dict.fromkeys(self.families):
            if self.dataset or family not in built_in():
                family.generate(0, dataset=self.dataset)
        return self

    def _fits(self, family: Family) -> bool:
        units = self.units or (() if self.topics or self.families else (built_in().usual_unit,))
        in_scope = (not units or family.unit in units) and (not self.topics or family.topic in self.topics)
        return in_scope and self.marks in (None, family.marks)

    def candidates(self) -> list[Family]:
        return list(filter(self._fits, self.families or built_in().families))

    @property
    def size(self) -> int:
        return self.count or len(self.families) or 1


class Blueprint(_Narrowed):
    what = "blueprint"

    title: Annotated[str, Field(min_length=1, max_length=120), STORABLE] | None = None
    institution: Annotated[str, Field(max_length=120), STORABLE] = ""
    minutes: int | None = Field(default=None, ge=1, le=1440, strict=True)
    conventions: Conventions = USUAL_CONVENTIONS
    section: tuple[SectionSpec, ...] = Field(default=(), min_length=1, max_length=20)

    @model_validator(mode="before")
    @classmethod
    def _with_sections(cls, given: Any) -> Any:
        """The blueprint's units are those of each section that names no unit, topic or family."""
        if not isinstance(given, dict) or not isinstance(
            sections := given.get("section", _USUAL_SECTIONS), list | tuple
        ):
            return given

        def narrowed(section: Any) -> Any:
            is_open = isinstance(section, dict) and not any(map(section.get, ("units", "topics", "families")))
            return section | {"units": given["units"]} if is_open and "units" in given else section

        return given | {"section": list(map(narrowed, sections))}

    @model_validator(mode="after")
    def _is_not_too_long(self) -> Self:
        if sum(section.size for section in self.section) > MAX_QUESTIONS:
            raise ValueError(f"a paper may have at most {MAX_QUESTIONS} questions")
        return self

    @classmethod
    def from_toml(cls, data: bytes, folder: Path | None = None) -> Self:
        """The paths of families' files start from `folder`."""
        return cls.from_json(parse(text_of(data, "blueprint"), "blueprint"), context=folder)

    @property
    def heading(self) -> str:
        """Its title, or else its units'."""
        units = {family.unit for section in self.section for family in section.candidates()}
        titles = [unit.title for unit in built_in().units.values() if unit.id in units]
        return self.title or (listed(titles) if len(titles) == len(units) == 1 else "Statistics")

    def plan(self, seed: int) -> Plan:
        """Picks the least used families, then the least used topics, so that a paper spreads across the syllabus.

        Raises InputError if one question has to give away another's answer.
        """
        rng, sections = random.Random(seed), list(enumerate(self.section))
        chosen = [Chosen(f, number, spec.dataset) for number, spec in sections if not spec.count for f in spec.families]
        used = Counter(each.family.id for each in chosen)
        for number, spec in sections:
            offered = [Chosen(family, number, spec.dataset) for family in spec.candidates()]
            for _ in range(0 if spec.families and not spec.count else spec.size):
                clear = [each for each in offered if not _clashes(each, chosen)] or offered
                pick = min(
                    clear, key=lambda each: (used[each.family.id], used[f"topic {each.family.topic}"], rng.random())
                )
                used.update((pick.family.id, f"topic {pick.family.topic}"))
                chosen.append(pick)
        return _without_leaks(sorted(chosen, key=lambda each: each.section), seed).under(self.conventions)


def _clashes(one: Chosen, others: Sequence[Chosen]) -> bool:
    return any(leaks_from(one, others)) or any(any(leaks_from(other, [one])) for other in others)


def _without_leaks(chosen: list[Chosen], seed: int) -> Plan:
    """Moves a question that only interprets a figure onto fresh data. Refuses a leak from one that calculates."""
    notes = []
    for place, teller in enumerate(chosen):
        if not (leak := next(leaks_from(teller, chosen), None)):
            continue
        other, quantity = leak
        telling, asking = (f"{at + 1} (“{chosen[at].family.title}”)" for at in (place, other))
        answer = f"an answer to question {asking}: {quantity}"
        if asks_for_figures(teller.family):
            raise InputError(
                f"On the same data, question {telling} gives away {answer}. "
                "Leave one of them out, or set it on fresh data or on another dataset."
            )
        chosen[place] = teller._replace(dataset=None)
        notes.append(f"Question {telling} has fresh data, because on yours it would give away {answer}.")
    for number, each in enumerate(chosen, 1):
        if each.dataset and (reason := each.family.unsuited(each.dataset)):
            notes.append(f"Question {number} (“{each.family.title}”) is set as you asked. {reason}")
    return Plan.of(chosen, notes, seed)
