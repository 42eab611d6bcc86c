"""The pieces of the editor's form, each tied to its place in a file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from question_bank.authoring.record import Raw
from quizapp.authoring.editor.formulas import is_ambiguous, lacks_a_sign
from quizapp.authoring.editor.typed import NUMBER, TEXT, Notation

NEEDED = "This is still needed."


class Note(Enum):
    """What is shown under a box, once the question has been worked out."""

    NONE = auto()
    TEXT = auto()
    """With its figures filled in and its maths set."""
    NAMED = auto()
    """The value of the figure or step that the box is `about`."""
    FORMULA = auto()
    TRIAL = auto()
    """The marks for an answer to the written part that the box is `about`."""


@dataclass
class Box:
    label: str
    value: str
    store: Callable[[str], None]
    held: Any = None
    """What the file has, by which a fault is traced to its box."""
    help: str = ""
    lines: int = 0
    """0 is a short box, and 1 a wide one that grows."""
    is_narrow: bool = False
    """It has lines, and yet shares its row."""
    choices: Mapping[str, str] | None = None
    is_name: bool = False
    """Formulas may use what it holds."""
    needs_rereading: bool = False
    """A name that has since been defined changes how its formula is read."""
    problem: str = ""
    note: Note = Note.NONE
    about: str = ""
    id: str = ""


@dataclass
class Action:
    label: str
    do: Callable[[], object]
    shift: int = 0
    """How many places down it moves its group."""
    stays: bool = False
    """The page then shows its own group, and not the first one that it added."""
    id: str = ""


@dataclass
class Group:
    key: str
    """Part of the id of all that it holds."""
    title: str
    boxes: Sequence[Box] = ()
    groups: Sequence["Group"] = ()
    adds: Sequence[Action] = ()
    more: Sequence[Box] = ()
    """Boxes that are seldom needed, and so are folded away."""
    moves: Sequence[Action] = ()
    remove: Action | None = None
    help: str = ""
    is_folded: bool = False
    is_section: bool = False
    picture: str = ""
    id: str = field(default="", init=False)

    def identify(self, above: str = "") -> None:
        self.id = f"{above}-{self.key}".strip("-")
        controls: list[Box | Action] = [*self.boxes, *self.more, *self.actions]
        uses = Counter[str]()
        for control in controls:
            words = "_".join(re.findall(r"[a-z0-9]+", control.label.lower()))
            control.id = f"{self.id}-{words}" + (f"-{uses[words]}" if uses[words] else "")
            uses[words] += 1
        for group in self.groups:
            group.identify(self.id)

    @property
    def actions(self) -> list[Action]:
        return [*self.adds, *self.moves, *filter(None, [self.remove])]

    @property
    def parent_id(self) -> str:
        return self.id.rpartition("-")[0]

    def walk(self) -> Iterator["Group"]:
        yield self
        for group in self.groups:
            yield from group.walk()

    @property
    def every_box(self) -> list[Box]:
        return [box for group in self.walk() for box in (*group.boxes, *group.more)]


def box(holder: Raw, key: str, label: str, notation: Notation = TEXT, *, needed: bool = False, **looks: Any) -> Box:
    """For one key of a table. Emptying it takes the key out, unless the file must have it."""

    def store(text: str) -> None:
        if text or needed:
            holder[key] = notation.read(text)
        else:
            holder.pop(key, None)

    held = holder.get(key)
    value = "" if held is None else notation.show(held)
    problem = NEEDED if needed and not value.strip() else ""
    if notation is NUMBER and isinstance(held, str) and value:
        problem = "Type a number, such as 2 or 0.5."
    if looks.get("note") in (Note.NAMED, Note.FORMULA) and is_ambiguous(value, notation.names):
        problem = "This can be read in two ways. Add brackets or a *, as in s/(2n) or (s/2) * n."
    looks.setdefault("note", Note.TEXT if notation is TEXT else Note.NONE)
    needs_rereading = bool(notation.names) and lacks_a_sign(value, notation.names)
    return Box(label, value, store, held, needs_rereading=needs_rereading, problem=problem, **looks)


def yes_or_no(holder: Raw, key: str, label: str, *, no: str, yes: str) -> Box:
    def store(chosen: str) -> None:
        holder[key] = chosen == "yes"

    return Box(label, "yes" if holder.get(key) else "no", store, choices={"no": no, "yes": yes})
