"""Takes the (x, y) pairs from a table and accounts for every row left out."""

from dataclasses import dataclass

from question_bank.errors import InputError
from question_bank.tables.cells import is_missing, is_quantity, is_word
from question_bank.tables.columns import choose_columns
from question_bank.tables.grid import Grid, split_unit
from question_bank.tables.layout import find_grid
from question_bank.tables.notation import read_numbers
from question_bank.tables.summaries import ends_with_its_sum, has_summary_label, is_remark, label_of, summary_rows
from question_bank.tables.table import Row, Table, quoted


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


def pick_pairs(table: Table, x: str | None = None, y: str | None = None) -> Pairs:
    """Read two columns, each chosen by header or 1-based number, or raise InputError."""
    grid = find_grid(table, [choice for choice in (x, y) if choice is not None])
    x_column, y_column = columns = choose_columns(grid, x, y)
    rows, row_notes = _observations(grid, columns)
    if not rows:
        raise InputError(
            f"No pair has a number in both {grid.label(x_column)} and {grid.label(y_column)}. "
            f"Fill in the values or choose other {grid.column_word}s."
        )
    xs, x_notes = read_numbers(grid, rows, x_column)
    ys, y_notes = read_numbers(grid, rows, y_column)
    if ends_with_its_sum(xs) and ends_with_its_sum(ys):
        place = grid.place(rows[-1])
        # Data can add up by chance (1, 2, 3, 6), so it takes a second sign to drop the row.
        if not label_of(rows[-1]) and all(map(label_of, rows[:-1])):
            xs, ys = xs[:-1], ys[:-1]
            row_notes.append(f"{place} was left out: it has no name and holds the totals of the rest.")
        else:
            row_notes.append(f'{place} was kept, but equals the sum of the rest. If it is a total, label it "Total".')
    x_name, x_unit = split_unit(grid.header(x_column))
    y_name, y_unit = split_unit(grid.header(y_column))
    notes = (*table.notes, *grid.notes, *row_notes, *x_notes, *y_notes)
    return Pairs(x_name or "x", y_name or "y", x_unit, y_unit, xs, ys, notes)


def _observations(grid: Grid, columns: tuple[int, int]) -> tuple[list[Row], list[str]]:
    summaries = summary_rows(grid.rows)
    last_with_values = next(
        (row.number for row in reversed(grid.rows) if any(is_quantity(row.cell(column)) for column in columns)), None
    )
    kept: list[Row] = []
    notes: list[str] = []
    for row in grid.rows:
        if row.number in summaries:
            reason = f"it is a summary ({quoted(label_of(row))})"
        else:
            reason = _why_not_data(grid, row, columns, last_with_values is not None and row.number > last_with_values)
        if reason:
            notes.append(f"{grid.place(row)} was left out: {reason}.")
            continue
        kept.append(row)
        if has_summary_label(row):
            notes.append(f"{grid.place(row)} ({quoted(label_of(row))}) was kept as data. Delete it if it is a summary.")
    return kept, notes


def _why_not_data(grid: Grid, row: Row, columns: tuple[int, int], is_below_data: bool) -> str:
    """The reason to leave a row out, or "" if its cells must be read as numbers."""
    cells = [row.cell(column) for column in columns]
    if row.cells == grid.headers:
        return "it repeats the header"
    if not all(map(is_quantity, cells)) and is_remark(row):
        return f"it is a remark ({quoted(row.cell(0))})"
    # Two words between rows of numbers may head a second table, so they go on to be refused.
    is_text = any(map(is_word, cells)) and not any(map(is_quantity, cells))
    if is_text and (is_below_data or sum(map(bool, row.cells)) == 1):
        return f"it holds text ({quoted(label_of(row))}) and no values"
    for column, cell in zip(columns, cells, strict=True):
        if is_missing(cell):
            return f"{grid.label(column)} has no value" + (f" ({quoted(cell)})" if cell else "")
    return ""


def column_choices(table: Table) -> tuple[dict[str, str], tuple[str, str]]:
    """Each column's number and name, for a menu, and the numbers of the likeliest x and y."""
    grid = find_grid(table, [])
    columns = {str(column + 1): grid.label(column) for column in range(max(len(row.cells) for row in grid.rows))}
    try:
        x, y = choose_columns(grid, None, None)
    except InputError:
        x, y = max(len(columns) - 2, 0), len(columns) - 1
    return columns, (str(x + 1), str(y + 1))
