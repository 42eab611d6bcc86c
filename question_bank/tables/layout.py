"""Finds the data among a table's rows: below any titles and header, or running sideways."""

import re
from collections import Counter
from collections.abc import Sequence

from question_bank.errors import InputError
from question_bank.tables.cells import is_absent, is_garbled, is_missing, is_number, is_quantity, is_word, readings_of
from question_bank.tables.grid import CellGrid, Direction, names_in, split_unit
from question_bank.tables.sideways import sideways_grid
from question_bank.tables.summaries import is_remark
from question_bank.tables.table import FileTable, Row, quoted

_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
_UNIT = re.compile(
    r"[(\[].+[)\]]|[mck]?m|[mk]?g|m?[sl]|h|min|°[CF]|[%$£€]|m/s|km/h"
    r"|per ?cent|(?:out of |/ ?)[0-9]+|units?:?",
    re.IGNORECASE,
)
# These name a variable as often as its unit.
_UNIT_OR_NAME = re.compile(r"hours|years", re.IGNORECASE)


def find_grid(table: FileTable, choices: Sequence[str], along: Direction | None) -> CellGrid:
    """`choices` are the columns the user asked for. They can show the header, and which way the table runs."""
    rows = table.rows
    first, columns = _first_data_row(rows)
    header_at = _find_header(rows[:first], columns, choices)
    header = None if header_at is None else rows[header_at]
    if along != "columns" and (grid := sideways_grid(table, header, choices, insist=along == "rows")):
        return grid
    if along == "rows":
        raise InputError("The table cannot be read along its rows. That needs from 2 to 200 rows of numbers.")

    notes: list[str] = []
    if header_at is None and _is_numeric_header(rows[first], rows[first + 1 :], columns):
        header_at = first
        notes.append(f"Row {rows[first].number} was read as the header, though it holds numbers.")
    if header_at is None:
        title_count = next(at for at, row in enumerate(rows) if at == first or _has_values(row))
        headers, heading = tuple[str, ...](), rows[:0]
        _check_not_one_column(rows[:title_count], rows[title_count:], table.separator)
    else:
        title_count, names = header_at, rows[header_at]
        headers, heading = (names.cells[0].removeprefix("# "), *names.cells[1:]), (names,)
        if header_at + 1 < first and _is_units(units := rows[header_at + 1], names, columns):
            headers, heading = _with_units(names, units, columns), (names, units)
            notes.append(f"Row {units.number} was read as the units of the columns.")
    body = rows[title_count + len(heading) :]
    _check_widths(headers, body, table.separator)
    titles = [f"Row {row.number} was left out: it is above the table." for row in rows[:title_count]]
    return CellGrid(
        headers,
        body,
        table.separator,
        (*titles, *notes),
        header_rows=tuple(row.cells for row in heading),
        hidden_columns=table.hidden_columns,
    )


def _first_data_row(rows: Sequence[Row]) -> tuple[int, list[int]]:
    """The position of the first row of numbers, and the columns that hold them."""
    # The looser tests lead to a message about the cell that stands in the way.
    for test, needed in ((is_number, 2), (is_quantity, 2), (is_number, 1)):
        for at, row in enumerate(rows):
            columns = [column for column, cell in enumerate(row.cells) if test(cell)]
            if len(columns) >= needed:
                return at, columns
    raise InputError(
        "The table has no numbers. It needs two columns of numbers, divided by commas, semicolons, tabs or spaces."
    )


def _has_values(row: Row) -> bool:
    return any(is_number(cell) or is_garbled(cell) for cell in row.cells)


def _is_header(row: Row, columns: list[int]) -> bool:
    # Only the numeric columns count: "Ann,F,," is data with its values missing.
    over_numbers = [row.cell(column) for column in columns]
    has_names = any(is_word(cell) and not is_absent(cell) for cell in over_numbers)
    return sum(map(bool, row.cells)) >= 2 and has_names and not any(map(is_number, over_numbers))


def _is_numeric_header(row: Row, below: Sequence[Row], columns: list[int]) -> bool:
    """Years over other numbers ("Country,2019,2020"), or the ",0,1" of a data frame without names."""
    if not below:
        return False
    if row.cells == ("", *map(str, range(len(row.cells) - 1))) and below[0].cell(0):
        return True
    if not all(_YEAR.fullmatch(row.cell(column)) for column in columns):
        return False
    cells = [other.cell(column) for other in below for column in columns]
    years = sum(_YEAR.fullmatch(cell) is not None for cell in cells)
    if any(map(is_word, row.cells)):
        return not years
    has_blank_corner = any(all(other.cell(column) for other in below[:3]) for column in range(columns[0]))
    if has_blank_corner:
        return 2 * years < len(cells)
    # With no labels to go by, the years must be far from every value.
    values = [each.with_point or each.with_comma or 0 for each in map(readings_of, cells) if each]
    return len(below) >= 3 and not any(500 < value < 8000 for value in values)


def _find_header(above: Sequence[Row], columns: list[int], choices: Sequence[str]) -> int | None:
    """The position of the row of names, among the rows above the data. Titles come before it, and units after it."""
    candidates = [at for at, row in enumerate(above) if _is_header(row, columns)]
    wanted = {choice.strip().casefold() for choice in choices if not choice.strip().isdecimal()}
    chosen = [at for at in candidates if wanted and wanted <= names_in(above[at].cells)]
    if not candidates:
        return None
    last = (chosen or candidates)[-1]
    is_below_names = last - 1 in (chosen or candidates) and all(above[last - 1].cell(column) for column in columns)
    return last - 1 if is_below_names and _is_units(above[last], above[last - 1], columns) else last


def _is_units(row: Row, names: Row, columns: list[int]) -> bool:
    """Units in a language that is not known still stand out from names, by their place or their small letters."""
    cells = [cell for column in columns if (cell := row.cell(column))]
    if row.number != names.number + 1 or not cells or all(map(is_absent, cells)):
        return False
    if any(_UNIT.fullmatch(cell) for cell in (*cells, row.cell(0))):
        return True
    if any(map(is_number, cells)) or {cell.casefold() for cell in cells} == {"x", "y"}:
        return False
    if _names_groups(names, row, columns):
        return False
    has_no_label = any(name and not row.cell(column) for column, name in enumerate(names.cells))
    is_lower_case = all(cell[0].islower() for cell in cells) and all(names.cell(at)[:1].isupper() for at in columns)
    has_own_label = any(row.cells[: columns[0]])
    is_known = any(_UNIT_OR_NAME.fullmatch(cell) and (cell.islower() or not has_own_label) for cell in cells)
    return has_no_label or is_lower_case or is_known or len(set(cells)) < len(cells)


def _names_groups(upper: Row, lower: Row, columns: list[int]) -> bool:
    """Whether the upper row only groups the columns ("Term 1"): it repeats itself, or leaves the labels unnamed."""
    upper_count, lower_count = (len({row.cell(column) for column in columns}) for row in (upper, lower))
    if upper_count < len(columns):
        return lower_count > 1
    return lower_count == len(columns) and any(lower.cell(at) and not upper.cell(at) for at in range(columns[0]))


def _with_units(names: Row, units: Row, columns: list[int]) -> tuple[str, ...]:
    def header(column: int, name: str) -> str:
        unit = units.cell(column).strip("()[]-–") if column >= columns[0] else ""
        return f"{name} ({unit})" if unit and not split_unit(name)[1] else name

    return tuple(header(column, name) for column, name in enumerate(names.cells))


def _check_not_one_column(titles: Sequence[Row], body: Sequence[Row], separator: str) -> None:
    """One column of decimal commas looks just like a title over two columns of whole numbers."""
    if separator != "," or not titles or len(titles[-1].cells) > 1 or titles[-1].number + 1 != body[0].number:
        return
    if all(re.fullmatch(r"-?[0-9]+(?:,[0-9]+)?", ",".join(row.cells)) for row in body):
        raise InputError(
            f"Row {titles[-1].number} has one heading, so {quoted(','.join(body[0].cells))} below it could be one "
            "number or two. Two columns are needed: give each its own heading, such as x,y."
        )


def _check_widths(headers: tuple[str, ...], body: Sequence[Row], separator: str) -> None:
    """Where the separator can also stand inside a number, a row of the wrong width has shifted its values."""
    if separator not in (",", " ") or not body:
        return
    width = len(headers) or Counter(len(row.cells) for row in body).most_common(1)[0][0]
    named = max((at + 1 for at, header in enumerate(headers) if header), default=width)
    for row in body:
        too_long = len(row.cells) > width and not all(map(is_missing, row.cells[named:]))
        too_short = separator == " " and width > 2 and len(row.cells) < width
        if (too_long or too_short) and any(map(is_number, row.cells)) and not is_remark(row):
            fix = (
                "If a number or name has a comma in it, put it in quotation marks or divide the cells with semicolons."
                if separator == ","
                else "Divide the cells with commas or tabs, so that it is clear which value belongs where."
            )
            raise InputError(
                f"Row {row.number} ({quoted(separator.join(row.cells))}) has {len(row.cells)} cells "
                f"where {'the header has' if headers else 'most rows have'} {width}. {fix}"
            )
