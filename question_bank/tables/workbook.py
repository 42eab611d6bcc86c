"""Reads one sheet of an xlsx workbook as text."""

import io
import zipfile
from collections.abc import Sequence

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from question_bank.errors import InputError
from question_bank.tables.extent import Extent, check_unpacked
from question_bank.tables.limits import MAX_SHEETS, check_row_count
from question_bank.tables.table import Row, StoredNumber, Table, quoted, tidy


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
        check_unpacked(sum(member.file_size for member in archive.infolist()))
        # The extent of other zipped spreadsheets cannot be checked below.
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("The file is not an xlsx workbook. Save the table as xlsx or CSV.")
        extent = Extent()
        for member in sorted(archive.infolist(), key=_is_shared_strings, reverse=True):
            with archive.open(member) as part:
                xml = part.read(member.file_size + 1)
            # A sheet may be stored under any name.
            if _is_shared_strings(member) or b"sheetData" in xml:
                extent.check(xml)


def _is_shared_strings(member: zipfile.ZipInfo) -> bool:
    return member.filename.lower().endswith("sharedstrings.xml")


def _first_table(workbook: CalamineWorkbook) -> Table:
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    chosen, rows = "", tuple[Row, ...]()
    for name in names[:MAX_SHEETS]:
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
    filled = ((number, values) for number, values in enumerate(grid, start=1) if values.count("") < len(values))
    every_row = (Row(number, tuple(map(_as_text, values))) for number, values in filled)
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
