"""Decides which cells of a table are the data: its direction, its two columns, and each row that is left out."""

from collections.abc import Collection
from dataclasses import dataclass

from question_bank.errors import InputError
from question_bank.tables.cells import is_absent, is_missing, is_number, is_quantity, is_word, label_of
from question_bank.tables.columns import choose_columns
from question_bank.tables.grid import CellGrid, Direction
from question_bank.tables.layout import find_grid
from question_bank.tables.summaries import find_summaries, is_remark
from question_bank.tables.table import FileTable, Row, quoted


@dataclass(frozen=True)
class Observation:
    """A row below the header or, in a table that runs along its rows, a column."""

    row: Row
    x: str
    y: str
    why_not: str = ""
    """The reason that it is left out, or "" if it is used."""
    doubt: str = ""
    """Why it may not be data, though it is used."""
    corrected: bool = False
    """The user overruled the reader."""

    @property
    def label(self) -> str:
        label = label_of(self.row)
        return "" if label in (self.x, self.y) else label

    @property
    def is_pair(self) -> bool:
        return is_number(self.x) and is_number(self.y)


@dataclass(frozen=True)
class Selection:
    table: FileTable
    grid: CellGrid
    columns: tuple[int, int]
    observations: tuple[Observation, ...]


def select(
    table: FileTable,
    x: str | None = None,
    y: str | None = None,
    *,
    along: Direction | None = None,
    keep: Collection[int] = (),
    leave_out: Collection[int] = (),
) -> Selection:
    """What is not given is guessed. `keep` and `leave_out` hold the numbers of rows, as the notes give them."""
    grid = find_grid(table, [choice for choice in (x, y) if choice is not None], along)
    columns = choose_columns(grid, x, y)
    if strays := {*keep, *leave_out} - {row.number for row in grid.rows}:
        raise InputError(f"{grid.place(Row(min(strays), ()))} is not in the data, so it cannot be kept or left out.")
    summaries = find_summaries(grid.rows, columns)
    complete = [row.number for row in grid.rows if all(is_quantity(row.cell(column)) for column in columns)]
    data = [number for number in complete if number not in summaries.found]
    observations = []
    for row in grid.rows:
        cells = row.cell(columns[0]), row.cell(columns[1])
        if row.number in summaries.found:
            label = summaries.found[row.number]
            why_not = f"it is a summary ({quoted(label)})" if label else "it holds totals or averages of the rest"
        else:
            why_not = _why_not_data(grid, row, columns, is_outside=bool(data) and not data[0] < row.number < data[-1])
        if why_not and row.number in keep and all(map(is_number, cells)):
            observations.append(Observation(row, *cells, corrected=True))
        elif not why_not and row.number in leave_out:
            observations.append(Observation(row, *cells, why_not="you chose to leave it out", corrected=True))
        else:
            is_doubted = row.number in summaries.doubted and not why_not
            observations.append(
                Observation(row, *cells, why_not, "it may be a total or an average" if is_doubted else "")
            )
    return Selection(table, grid, columns, tuple(observations))


def _why_not_data(grid: CellGrid, row: Row, columns: tuple[int, int], *, is_outside: bool) -> str:
    """The reason to leave a row out, or "" if its cells must be read as numbers."""
    cells = [row.cell(column) for column in columns]
    if row.hidden:
        return "it is hidden in the workbook"
    if row.cells in grid.header_rows:
        return "it repeats the header"
    if all(map(is_number, cells)):
        return ""
    if is_remark(row):
        return f"it is a remark ({quoted(row.cell(0))})"
    # Words between rows of numbers may be a typo or the head of a second table, so they go on to be refused.
    words = [cell for cell in cells if is_word(cell) and not is_quantity(cell)]
    filled = [cell for cell in row.cells if cell]
    if words and (len(filled) == 1 or (is_outside and (words[0] == filled[0] or not any(map(is_number, cells))))):
        return f"it holds text ({quoted(words[0])}) in place of a value"
    for column, cell in zip(columns, cells, strict=True):
        if is_missing(cell) or (is_absent(cell) and all(map(is_absent, words))):
            return f"{grid.label(column)} has no value" + (f" ({quoted(cell)})" if cell else "")
    return ""
