"""A blueprint says what a paper should hold. Its plan names the families, which every variant then shares."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from question_bank.errors import InputError
from question_bank.families.family import TOPICS, Family, find_family, list_families
from question_bank.families.generate import generate
from question_bank.model.dataset import Dataset
from question_bank.model.marks import Marks, total
from question_bank.model.record import STORABLE, Record
from question_bank.papers.leaks import asks_for_figures, given_away
from question_bank.tables.reader import decode

MAX_QUESTIONS = 60
MAX_BYTES = 200_000
# tomllib's time and memory grow with the square of the parts in a key such as a.b.c.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")


class _Strict(Record):
    what: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _has_only_known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict) and (unknown := [key for key in given if key not in cls.model_fields]):
            raise ValueError(
                f"{unknown[0]!r} is not a key of a {cls.what}. The keys are: {', '.join(cls.model_fields)}"
            )
        return given


class Slot(Record):
    """One question of a plan."""

    family: str
    title: str
    marks: Marks
    minutes: int
    section: int
    dataset: Dataset | None = None


class SectionSpec(_Strict):
    """With only `families`, one question of each. Otherwise `count` questions from those that fit."""

    what = "section"

    marks: int | None = Field(default=None, strict=True)
    count: int | None = Field(default=None, ge=1, le=MAX_QUESTIONS, strict=True)
    topics: tuple[str, ...] = ()
    families: tuple[str, ...] = Field(default=(), max_length=MAX_QUESTIONS)
    dataset: Dataset | None = None

    @field_validator("marks")
    @classmethod
    def _usual_marks(cls, marks: int | None) -> int | None:
        if marks not in (None, 2, 5, 10):
            raise ValueError(f"{marks} is not a choice. The choices are: 2, 5, 10")
        return marks

    @field_validator("topics")
    @classmethod
    def _known_topics(cls, topics: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [topic for topic in topics if topic not in TOPICS]:
            raise ValueError(f"{unknown[0]!r} is not a topic. The topics are: {', '.join(TOPICS)}")
        return topics

    @field_validator("families")
    @classmethod
    def _known_families(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(find_family(name).id for name in names)

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if not (self.families or self.marks):
            raise ValueError("give marks (2, 5 or 10) or families")
        if self.dataset and not self.families:
            raise ValueError("a section with a dataset must name its families")
        if misfits := [name for name in self.families if not self._fits(find_family(name))]:
            raise ValueError(f"the family {misfits[0]!r} does not have the section's marks or topics")
        if not self.candidates():
            topics = dict.fromkeys(family.topic for family in list_families() if family.marks == self.marks)
            raise ValueError(
                f"those topics have no {self.marks}-mark question. The ones that do are: {', '.join(topics)}"
            )
        for name in dict.fromkeys(self.families) if self.dataset else ():
            generate(name, 0, dataset=self.dataset)
        return self

    def _fits(self, family: Family) -> bool:
        return self.marks in (None, family.marks) and (not self.topics or family.topic in self.topics)

    def candidates(self) -> list[Family]:
        return list(filter(self._fits, map(find_family, self.families) if self.families else list_families()))

    def slot(self, family: Family, section: int) -> Slot:
        return Slot(
            family=family.id,
            title=family.title,
            marks=family.marks,
            minutes=family.minutes,
            section=section,
            dataset=self.dataset,
        )

    def named(self, section: int) -> list[Slot]:
        return [self.slot(find_family(name), section) for name in self.families]

    @property
    def size(self) -> int:
        return self.count or len(self.families) or 1


class Plan(Record):
    slots: tuple[Slot, ...]
    notes: tuple[str, ...] = ()
    """Sentences to show the teacher, where the plan departs from the blueprint."""

    @property
    def marks(self) -> float:
        return total(slot.marks for slot in self.slots)

    @property
    def minutes(self) -> int:
        """What its questions need, rounded up to five minutes."""
        return -(-sum(slot.minutes for slot in self.slots) // 5) * 5


class Blueprint(_Strict):
    what = "blueprint"

    title: Annotated[str, Field(min_length=1, max_length=120), STORABLE] = "Correlation and regression"
    institution: Annotated[str, Field(max_length=120), STORABLE] = ""
    minutes: int | None = Field(default=None, ge=1, le=1440, strict=True)
    section: tuple[SectionSpec, ...] = Field(
        default_factory=lambda: tuple(
            SectionSpec(marks=marks, count=count) for marks, count in ((2, 5), (5, 4), (10, 2))
        ),
        min_length=1,
        max_length=20,
    )

    @model_validator(mode="after")
    def _is_not_too_long(self) -> Self:
        if sum(section.size for section in self.section) > MAX_QUESTIONS:
            raise ValueError(f"a paper may have at most {MAX_QUESTIONS} questions")
        return self

    @classmethod
    def from_toml(cls, data: bytes) -> Self:
        if len(data) > MAX_BYTES:
            raise InputError(f"A blueprint may have at most {MAX_BYTES:,} bytes.")
        if not data.strip():
            raise InputError("The blueprint is empty. Check that it was saved.")
        text = decode(data)
        if _DEEP_KEY.search(text):
            raise InputError("The blueprint has a key with over 100 dotted parts.")
        try:
            parsed = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"The blueprint is not valid TOML: {error}. Text needs straight double quotes.") from error
        except ValueError as error:
            raise InputError("The blueprint has a number with too many digits.") from error
        return cls.from_json(parsed)

    def plan(self, seed: int) -> Plan:
        """Picks the least used families, then the least used topics, so that a paper spreads across the syllabus.

        Raises InputError if one question has to give away another's answer.
        """
        rng = random.Random(seed)
        slots = [slot for number, spec in enumerate(self.section) if not spec.count for slot in spec.named(number)]
        used = Counter(slot.family for slot in slots)
        for number, spec in enumerate(self.section):
            for _ in range(0 if spec.families and not spec.count else spec.size):
                clear = [f for f in spec.candidates() if not _clashes(spec.slot(f, number), slots)]
                family = min(
                    clear or spec.candidates(), key=lambda f: (used[f.id], used[f"topic {f.topic}"], rng.random())
                )
                used.update((family.id, f"topic {family.topic}"))
                slots.append(spec.slot(family, number))
        return _without_leaks(sorted(slots, key=lambda slot: slot.section))


def _leak(teller: Slot, asker: Slot) -> str:
    if not (teller.dataset and asker.dataset):
        return ""
    return given_away(teller.family, teller.dataset, asker.family, asker.dataset)


def _clashes(slot: Slot, others: Sequence[Slot]) -> bool:
    return any(_leak(slot, other) or _leak(other, slot) for other in others)


def _without_leaks(slots: list[Slot]) -> Plan:
    """Moves a question that only interprets a figure onto fresh data. Refuses a leak from one that calculates."""
    notes = []
    for place, teller in enumerate(slots):
        leaks = ((other, name) for other, asker in enumerate(slots) if (name := _leak(teller, asker)))
        if not (leak := next(leaks, None)):
            continue
        other, quantity = leak
        telling, asking = (f"{at + 1} (“{slots[at].title}”)" for at in (place, other))
        answer = f"an answer to question {asking}: {quantity}"
        if asks_for_figures(teller.family):
            raise InputError(
                f"On the same data, question {telling} gives away {answer}. "
                "Leave one of them out, or set it on fresh data or on another dataset."
            )
        slots[place] = teller.model_copy(update={"dataset": None})
        notes.append(f"Question {telling} has fresh data, because on yours it would give away {answer}.")
    return Plan(slots=tuple(slots), notes=tuple(notes))
