"""Takes the (x, y) pairs from a table and accounts for every row left out."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from question_bank.errors import InputError
from question_bank.tables.columns import by_number
from question_bank.tables.grid import Direction, split_unit
from question_bank.tables.guess import likely_columns
from question_bank.tables.layout import find_grid
from question_bank.tables.notation import read_numbers
from question_bank.tables.selection import Observation, Selection, select
from question_bank.tables.table import FileTable


@dataclass(frozen=True)
class Pairs:
    x_name: str
    y_name: str
    x_unit: str
    y_unit: str
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    notes: tuple[str, ...]
    """Sentences to show the user: rows left out, and readings worth a check."""


def pick_pairs(
    table: FileTable,
    x: str | None = None,
    y: str | None = None,
    *,
    along: Direction | None = None,
    keep: Collection[int] = (),
    leave_out: Collection[int] = (),
) -> Pairs:
    """Read two columns, each chosen by header or 1-based number, or raise InputError. See `select` for the rest."""
    return pairs_of(select(table, x, y, along=along, keep=keep, leave_out=leave_out))


def pairs_of(selection: Selection) -> Pairs:
    grid, (x_column, y_column) = selection.grid, selection.columns
    rows = [each.row for each in selection.observations if not each.why_not]
    if not rows:
        raise InputError(
            f"No pair has a number in both {grid.label(x_column)} and {grid.label(y_column)}. "
            f"Fill in the values or choose other {grid.column_word}s."
        )
    x, y = read_numbers(grid, rows, x_column), read_numbers(grid, rows, y_column)
    x_name, x_unit = split_unit(grid.header(x_column))
    y_name, y_unit = split_unit(grid.header(y_column))
    notes = (
        *selection.table.notes,
        *grid.notes,
        *_hidden_column_notes(selection),
        *row_notes(selection, selection.observations),
        *x.notes,
        *y.notes,
    )
    return Pairs(x_name or "x", y_name or "y", x_unit or x.unit, y_unit or y.unit, x.values, y.values, notes)


def _hidden_column_notes(selection: Selection) -> Iterator[str]:
    grid = selection.grid
    if unused := [column for column in grid.hidden_numeric_columns if column not in selection.columns]:
        more = f" and {len(unused) - 1} more" if len(unused) > 1 else ""
        yield f"The numbers hidden in {grid.label(unused[0])}{more} were not used."


def row_notes(selection: Selection, observations: Iterable[Observation]) -> Iterator[str]:
    for each in observations:
        if each.why_not:
            yield f"{selection.grid.place(each.row)} was left out: {each.why_not}."
        elif each.doubt:
            yield f"{selection.grid.place(each.row)} was kept, but {each.doubt}."


def column_choices(table: FileTable, along: Direction | None = None) -> tuple[dict[str, str], tuple[str, str]]:
    """For a menu: how to choose each column, with its name, and how to choose the likeliest x and y."""
    grid = find_grid(table, [], along)
    x, y = likely_columns(grid)
    return {by_number(column): grid.label(column) for column in range(grid.width)}, (by_number(x), by_number(y))
