"""How a teacher's table is being read: the reader's guesses, under the teacher's corrections."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from question_bank import InputError
from question_bank.tables import FileTable, Pairs, column_choices, read_table
from question_bank.tables.grid import Direction
from question_bank.tables.guess import has_numbers, likely_direction
from question_bank.tables.pairs import pairs_of, row_notes
from question_bank.tables.selection import Observation, Selection, select

# A question takes at most 500 pairs. Of a longer table, the two ends are listed.
_FIRST, _LAST = 500, 20


@dataclass(frozen=True)
class Choices:
    """What is empty is guessed."""

    sheet: str = ""
    along: str = ""
    x: str = ""
    y: str = ""
    keep: Collection[int] = ()
    leave_out: Collection[int] = ()


@dataclass
class TableReading:
    """It goes as far as it can, so that a page can show what is wrong and offer the choices that mend it."""

    table: FileTable
    along: Direction
    columns: dict[str, str] = field(default_factory=dict)
    x: str = ""
    y: str = ""
    selection: Selection | None = None
    pairs: Pairs | None = None
    problem: str = ""

    @property
    def used(self) -> list[Observation]:
        return [each for each in self._observations if not each.why_not]

    @property
    def left_out(self) -> list[Observation]:
        return [each for each in self._observations if each.why_not]

    @property
    def _observations(self) -> Sequence[Observation]:
        return self.selection.observations if self.selection else ()

    @property
    def general_notes(self) -> list[str]:
        """The notes, apart from those on rows that are listed with their reasons."""
        if not (self.selection and self.pairs):
            return []
        listed = {*row_notes(self.selection, self.left_out), *self.table.notes}
        return [note for note in self.pairs.notes if note not in listed]

    @staticmethod
    def listed(rows: Sequence[Observation]) -> list[Observation]:
        return [row for at, row in enumerate(rows) if at < _FIRST or at >= len(rows) - _LAST or row.corrected]


def read_as_chosen(data: bytes, choices: Choices) -> TableReading:
    """Raises InputError only if the file cannot be read at all."""
    try:
        table = read_table(data, choices.sheet or None, prefer=has_numbers)
    except InputError as problem:
        if not choices.sheet:
            raise
        return TableReading(read_table(data, prefer=has_numbers), "columns", problem=str(problem))
    along: Direction = "rows" if (choices.along or likely_direction(table)) == "rows" else "columns"
    reading = TableReading(table, along)
    try:
        reading.columns, (x, y) = column_choices(table, along)
        reading.x, reading.y = choices.x or x, choices.y or y
        reading.selection = select(
            table, reading.x, reading.y, along=along, keep=choices.keep, leave_out=choices.leave_out
        )
        reading.pairs = pairs_of(reading.selection)
    except InputError as problem:
        reading.problem = str(problem)
    return reading
