"""Adding, renaming, moving and removing the entries of a file's tables and lists."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import NEEDED, Action, Box, box
from quizapp.authoring.editor.typed import TEXT, Notation


@dataclass(frozen=True)
class Keyed:
    """An entry of a table whose keys are typed too. It goes by its place, since its key may change."""

    table: Raw
    place: int

    @property
    def key(self) -> str:
        return list(self.table)[self.place]

    def rename(self, key: str) -> None:
        entries = [(key if at == self.place else old, value) for at, (old, value) in enumerate(self.table.items())]
        self.table.clear()
        for name, value in entries:
            self.table[spare_key(self.table, name.rstrip(" "))] = value

    def key_box(self, label: str, notation: Notation = TEXT, *, needed: bool = True, **looks: Any) -> Box:
        key = self.key
        problem = ""
        if needed and not key.strip():
            problem = NEEDED
        elif key.endswith(" "):
            # That is how `spare_key` stores a namesake.
            problem = "Another one has this already."
        shown = notation.show(key.strip())
        return Box(label, shown, lambda text: self.rename(notation.read(text)), key, problem=problem, **looks)

    def value_box(self, label: str, notation: Notation = TEXT, **looks: Any) -> Box:
        def store(text: str) -> None:
            self.table[self.key] = notation.read(text)

        made = box(self.table, self.key, label, notation, needed=True, **looks)
        made.store = store
        return made


def spare_key(table: Raw, key: str) -> str:
    """A table cannot have one key twice, so a namesake gets a space after it, and nothing typed is lost."""
    while key in table:
        key += " "
    return key


def entries_of(holder: Raw, key: str) -> list[Keyed]:
    table = table_in(holder, key)
    return [Keyed(table, place) for place in range(len(table))]


def add_entry(holder: Raw, key: str, name: str, value: Any) -> None:
    table = holder.setdefault(key, {})
    table[spare_key(table, name)] = value


def removing_entry(holder: Raw, key: str, entry: Keyed) -> Action:
    called = entry.key

    def remove() -> None:
        entry.table.pop(called, None)
        if not entry.table:
            holder.pop(key, None)

    return Action("Remove", remove)


def list_in(holder: Raw, key: str) -> list[Any]:
    """A file may give one item in place of a list of one."""
    found = holder.get(key, [])
    return found if isinstance(found, list) else [found]


def append(holder: Raw, key: str, item: Any) -> None:
    holder[key] = [*list_in(holder, key), item]


def removing(holder: Raw, key: str, item: Raw) -> Action:
    def remove() -> None:
        holder[key] = [each for each in tables_in(holder, key) if each is not item]
        if not holder[key]:
            del holder[key]

    return Action("Remove", remove)


def moving(holder: Raw, key: str, place: int) -> list[Action]:
    items = tables_in(holder, key)

    def swap(other: int) -> Callable[[], None]:
        def do() -> None:
            items[place], items[other] = items[other], items[place]

        return do

    ways = {"Move up": place - 1, "Move down": place + 1}
    return [Action(label, swap(other)) for label, other in ways.items() if 0 <= other < len(items)]
