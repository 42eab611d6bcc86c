"""A bank is a set of files: unit/unit.toml, unit/topic/topic.toml, and unit/topic/family.toml for each family."""

import math
from collections.abc import Container, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from question_bank.authoring.sharing import parsed
from question_bank.bank.family import Family
from question_bank.bank.notes import Note, formulas_under
from question_bank.errors import InputError, did_you_mean
from question_bank.marking.faults import marker_slips
from question_bank.model.conventions import USUAL_CONVENTIONS, Conventions
from question_bank.model.markup import sentence_case
from question_bank.toml_file import MAX_BYTES, text_of

OWN = "own"
"""The unit and the topic of a family from outside the bank that names no topic."""


class Heading(NamedTuple):
    """A unit or a topic. One with no file of its own takes its title from its folder, and comes last."""

    id: str
    unit: str
    settings: Mapping[str, Any]

    @property
    def title(self) -> str:
        return str(self.settings.get("title") or sentence_case(self.id.replace("-", " ")))


class Bank:
    def __init__(self, files: Mapping[str, str]) -> None:
        """`files` has the text of each, by its path without .toml."""
        self._files = files
        places = [path.split("/") for path in files if path.count("/") == 2]
        self._shared = {topic: files.get(f"{unit}/{topic}/topic", "") for unit, topic, _ in places}
        self._unit_of = {topic: unit for unit, topic, _ in places}
        self._families: dict[str, Family] = {}
        for unit, topic, name in places:
            if self._unit_of[topic] != unit or name in self._families:
                raise InputError(f"{unit}/{topic}/{name}.toml has the name of another topic or family.")
            if name != "topic":
                self._families[name] = Family(name, unit, topic, files[f"{unit}/{topic}/{name}"], self._shared)

    def __contains__(self, family: Family) -> bool:
        """Unlike a search of `families`, this reads no file."""
        return self._families.get(family.id) == family

    @classmethod
    def in_folder(cls, folder: Path) -> "Bank":
        paths = sorted(folder.rglob("*.toml"))
        return cls({path.relative_to(folder).with_suffix("").as_posix(): path.read_text("utf-8") for path in paths})

    @cached_property
    def units(self) -> dict[str, Heading]:
        return _in_order([Heading(u, u, parsed(self._files.get(f"{u}/unit", ""))) for u in self._unit_of.values()])

    @property
    def usual_unit(self) -> str:
        """The first, which is all that is offered until somebody chooses more."""
        return next(iter(self.units))

    @cached_property
    def unit_titles(self) -> dict[str, str]:
        return {name: unit.title for name, unit in self.units.items()}

    def units_among(self, names: Container[str]) -> list[str]:
        """Those that are named, or that have a topic named, in the order of the course."""
        return [unit for unit in self.units if unit in names or any(each in names for each in self.topics_in([unit]))]

    def topics_in(self, names: Container[str]) -> list[str]:
        """Those that are named, or whose unit is."""
        return [name for name, topic in self.topics.items() if name in names or topic.unit in names]

    @cached_property
    def topics(self) -> dict[str, Heading]:
        every = _in_order([Heading(topic, unit, parsed(self._shared[topic])) for topic, unit in self._unit_of.items()])
        return {name: topic for unit in self.units for name, topic in every.items() if topic.unit == unit}

    @cached_property
    def topic_titles(self) -> dict[str, str]:
        return {name: topic.title for name, topic in self.topics.items()}

    @cached_property
    def families(self) -> tuple[Family, ...]:
        topics = list(self.topics)
        return tuple(sorted(self._families.values(), key=lambda each: (each.marks, topics.index(each.topic), each.id)))

    def title(self, topic: str) -> str:
        """A frozen question may be of a topic that the bank does not have."""
        return self.topics.get(topic, Heading(topic, OWN, {"title": "Other topics"} if topic == OWN else {})).title

    def has_note(self, topic: str) -> bool:
        return topic in self.topics and "note" in self.topics[topic].settings

    def note(self, topic: str, conventions: Conventions = USUAL_CONVENTIONS) -> Note | None:
        return Note.of(self.topics[topic].settings["note"], conventions) if self.has_note(topic) else None

    def family(self, name: str) -> Family:
        if name not in self._families:
            cure = f"{did_you_mean(name, self._families)} The families are: {', '.join(self._families)}."
            raise InputError(f"There is no family {name!r}.{cure}")
        return self._families[name]

    def family_or_file(self, name: str, folder: Path = Path()) -> Family:
        """Reads any path that ends in .toml, so `name` must come from somebody whose files these are."""
        if not name.lower().endswith(".toml"):
            if name not in self._families and (_is_file(folder / name) or _is_file(folder / f"{name}.toml")):
                raise InputError(f"There is no family {name!r}. A file is named with its ending, which must be .toml.")
            return self.family(name)
        try:
            if not _is_file(path := folder / name):
                raise InputError(f"There is no file {name!r}.")
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise error if isinstance(error, InputError) else InputError(f"Cannot read {name!r}: {error}.") from None
        return self.outside_family(path.stem, data)

    def outside_family(self, name: str, data: bytes) -> Family:
        """Checks a file from anywhere. It may use this bank's topics."""
        try:
            source = text_of(data, "file")
            family = self.unchecked_family(name, source)
        except InputError as error:
            raise InputError(f"{name}.toml: {error}") from error
        if not any(family.script.first.parts):
            raise InputError(f"{name}.toml: It asks for nothing. Start a part with [[section.part]].")
        return family

    def unchecked_family(self, name: str, source: str) -> Family:
        topic = str(parsed(source).get("topic", OWN))
        return Family(name, self._unit_of.get(topic, OWN), topic, source, self._shared)

    def formula_sheet(
        self, units: Container[str], conventions: Conventions = USUAL_CONVENTIONS
    ) -> dict[str, dict[str, str]]:
        """Under each heading, each formula's name and its LaTeX."""
        sheets = (unit.settings.get("formulas", {}) for unit in self.units.values() if unit.id in units)
        return {heading: formulas_under(each, conventions) for sheet in sheets for heading, each in sheet.items()}

    @cached_property
    def slip_words(self) -> dict[str, str]:
        """Each slip as a report words it: "11 of 32 regressed x on y"."""
        reports = (parsed(text).get("report", {}) for text in self._files.values())
        return marker_slips() | {name: words for report in reports for name, words in report.items()}


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _in_order(headings: list[Heading]) -> dict[str, Heading]:
    return {
        each.id: each for each in sorted(headings, key=lambda each: (each.settings.get("order", math.inf), each.id))
    }


@cache
def built_in() -> Bank:
    return Bank.in_folder(Path(__file__).parents[1] / "content")
