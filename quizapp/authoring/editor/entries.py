"""Adding, renaming, moving and removing the entries of a file's tables and lists."""

from dataclasses import dataclass
from functools import partial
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
        _refill(self.table, [(key if old == self.key else old, value) for old, value in self.table.items()])

    def remove(self) -> None:
        _refill(self.table, [(old, value) for old, value in self.table.items() if old != self.key])

    def key_box(self, label: str, notation: Notation = TEXT, *, needed: bool = True, **looks: Any) -> Box:
        key = self.key
        problem = ""
        if needed and not key.strip():
            problem = NEEDED
        elif key.endswith(" "):
            # That is how `_spare_key` stores a namesake.
            problem = "Another one has this already."
        shown = notation.show(key.strip())
        return Box(label, shown, lambda text: self.rename(notation.read(text)), key, problem=problem, **looks)

    def value_box(self, label: str, notation: Notation = TEXT, **looks: Any) -> Box:
        def store(text: str) -> None:
            self.table[self.key] = notation.read(text)

        made = box(self.table, self.key, label, notation, needed=True, **looks)
        made.store = store
        return made


def _refill(table: Raw, entries: list[tuple[str, Any]]) -> None:
    """A key that no longer has a namesake loses its space."""
    table.clear()
    for key, value in entries:
        table[_spare_key(table, key.rstrip(" "))] = value


def _spare_key(table: Raw, key: str) -> str:
    """A table cannot have one key twice, so a namesake gets a space after it, and nothing typed is lost."""
    while key in table:
        key += " "
    return key


def entries_of(holder: Raw, key: str) -> list[Keyed]:
    table = table_in(holder, key)
    return [Keyed(table, place) for place in range(len(table))]


def add_entry(holder: Raw, key: str, name: str, value: Any) -> None:
    table = holder.setdefault(key, {})
    table[_spare_key(table, name)] = value


def removing_entry(holder: Raw, key: str, entry: Keyed) -> Action:
    def remove() -> None:
        entry.remove()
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

    def swap_with(other: int) -> None:
        items[place], items[other] = items[other], items[place]

    return [
        Action(label, partial(swap_with, place + shift), shift)
        for label, shift in (("Move up", -1), ("Move down", 1))
        if 0 <= place + shift < len(items)
    ]
