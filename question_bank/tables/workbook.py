"""Reads one sheet of an xlsx workbook as text."""

import io
import re
import zipfile
from collections.abc import Sequence

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from question_bank.errors import InputError
from question_bank.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_area, check_row_count
from question_bank.tables.table import Row, StoredNumber, Table, quoted, tidy

# A cell that has only a style closes itself (<c ... />) and takes no room.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>""")


def read_workbook(data: bytes) -> Table:
    try:
        _check_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return _first_table(workbook)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # Damage raises many kinds of error, and a Rust panic is no Exception.
        raise InputError("The file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB, which is the limit. "
                "Copy the table to a new workbook."
            )
        # The extent of other zipped spreadsheets cannot be checked below.
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("The file is not an xlsx workbook. Save the table as xlsx or CSV.")
        for member in archive.infolist():
            with archive.open(member) as part:
                _check_extent(part.read(member.file_size + 1))


def _check_extent(xml: bytes) -> None:
    """Calamine allocates a sheet's whole rectangle and aborts the process if it cannot, so measure first."""
    rows: set[bytes] = set()
    columns: set[bytes] = set()
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
        check_row_count(len(rows))
    if rows:
        check_area(max(map(int, rows)), max(map(_column_number, columns)))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _first_table(workbook: CalamineWorkbook) -> Table:
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    chosen, rows = "", tuple[Row, ...]()
    for name in names:
        candidate = _rows_of(workbook.get_sheet_by_name(name, load_merged_cells=False))
        # A cover sheet of titles gives way to a later sheet that has columns.
        has_columns = sum(sum(map(bool, row.cells)) >= 2 for row in candidate) >= 2
        if has_columns or not rows:
            chosen, rows = name, candidate
        if has_columns:
            break
    notes = (f"The workbook has {len(names)} sheets, and only {quoted(chosen)} was read.",) if len(names) > 1 else ()
    return Table(rows, notes=notes)


def _rows_of(sheet: CalamineSheet) -> tuple[Row, ...]:
    grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    every_row = (Row(number, tuple(map(_as_text, values))) for number, values in enumerate(grid, start=1))
    rows = tuple(row for row in every_row if any(row.cells))
    check_row_count(len(rows))
    return rows


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # Calamine gives the 1001 that the user typed as 1001.0.
        return StoredNumber(repr(value).removesuffix(".0"))
    if isinstance(value, CellError):
        return value.value
    return tidy(str(value))
