"""First guesses at the sheet, the direction and the columns, for the user to see and correct."""

import math
import re
from collections.abc import Sequence
from statistics import fmean, pvariance

from question_bank.errors import InputError
from question_bank.tables.cells import is_word, readings_of
from question_bank.tables.grid import CellGrid, Direction, names_in
from question_bank.tables.layout import find_grid
from question_bank.tables.summary_words import names_nobody
from question_bank.tables.table import FileTable

_SAMPLE = 50


def has_numbers(table: FileTable, choices: Sequence[str] = ()) -> bool:
    """Whether a sheet could hold pairs, under any headings that were chosen."""
    try:
        grid = find_grid(table, choices, None)
    except InputError:
        return False
    wanted = {choice.strip().casefold() for choice in choices if not choice.lstrip(" #").isdecimal()}
    return len(grid.numeric_columns) >= 2 and len(grid.rows) >= 2 and wanted <= names_in(grid.headers)


def likely_direction(table: FileTable) -> Direction:
    try:
        upright = find_grid(table, [], None)
        if upright.sideways:
            return "rows"
        turned = find_grid(table, [], "rows")
    except InputError:
        return "columns"
    is_wide = len(turned.rows) > len(turned.numeric_columns) and any(map(is_word, turned.headers))
    return "rows" if is_wide and _contrast(turned) > 2 * _contrast(upright) else "columns"


def _contrast(grid: CellGrid) -> float:
    """How far the columns differ in size. Variables, such as hours and marks, differ more than people do."""
    sizes = []
    for column in grid.numeric_columns[:_SAMPLE]:
        readings = filter(None, (readings_of(row.cell(column)) for row in grid.rows[:_SAMPLE]))
        values = [each.with_point or each.with_comma or 0 for each in readings]
        if logs := [math.log(abs(value)) for value in values if 0 < abs(value) < math.inf]:
            sizes.append(fmean(logs))
    return pvariance(sizes) if sizes else 0


def likely_columns(grid: CellGrid) -> tuple[int, int]:
    """The last two columns of measurements, counted from 0. A table needs two columns."""
    numeric = grid.numeric_columns
    measured = [column for column in numeric if not (_holds_ids(grid, column) or names_nobody(grid.header(column)))]
    everything: Sequence[int] = range(max(2, grid.width))
    x, y = next(columns for columns in (measured, numeric, everything) if len(columns) >= 2)[-2:]
    return (y, x) if (grid.header(x).casefold(), grid.header(y).casefold()) == ("y", "x") else (x, y)


def _holds_ids(grid: CellGrid, column: int) -> bool:
    is_padded = any(re.fullmatch(r"0[0-9]+", row.cell(column)) for row in grid.rows[:_SAMPLE])
    return is_padded or re.search(r"\b(id|no)\b", grid.header(column), re.IGNORECASE) is not None
