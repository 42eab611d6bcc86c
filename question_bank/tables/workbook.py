"""Reads the sheets of an xlsx workbook as the text that they show. Calamine gives the values, but not their formats."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator, Sequence
from datetime import date, time, timedelta
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from question_bank.errors import InputError
from question_bank.tables.limits import MAX_SHEETS, check_row_count
from question_bank.tables.number_formats import BUILT_IN, GENERAL, show_moment, show_number
from question_bank.tables.sheet_scan import Look, SheetScan, check_unpacked, refuse_doctype
from question_bank.tables.table import FileTable, Row, quoted, tidy


def read_workbook(data: bytes, sheet: str | None, prefer: Callable[[FileTable], bool]) -> FileTable:
    best = FileTable(())
    for table in _tables(data, sheet):
        if table.rows and prefer(table):
            return table
        best = max(best, table, key=lambda each: (has_columns(each), bool(each.rows)))
    return best


def has_columns(table: FileTable) -> bool:
    """False for a cover sheet of titles."""
    return sum(sum(map(bool, row.cells)) >= 2 for row in table.rows) >= 2


def _tables(data: bytes, sheet: str | None) -> Iterator[FileTable]:
    """The chosen sheet, or else each sheet in turn."""
    try:
        looks = _looks(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            names = tuple(
                each.name
                for each in workbook.sheets_metadata
                if each.typ == SheetTypeEnum.WorkSheet
                and each.visible == SheetVisibleEnum.Visible
                and not looks.setdefault(each.name, Look()).is_empty
            )
            for name in names[:MAX_SHEETS] if sheet is None else [_find_sheet(names, sheet)]:
                rows = _rows_of(workbook.get_sheet_by_name(name, load_merged_cells=False), looks[name])
                note = f"The workbook has {len(names)} sheets, and only {quoted(name)} was read."
                notes = (note,) if len(names) > 1 else ()
                hidden = tuple(column - 1 for column in looks[name].hidden_columns)
                yield FileTable(
                    rows, notes=notes, sheet=tidy(name), sheets=tuple(map(tidy, names)), hidden_columns=hidden
                )
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # Damage raises many kinds of error, and a Rust panic is no Exception.
        raise InputError("The file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def _find_sheet(names: Sequence[str], choice: str) -> str:
    by_number = {str(number): name for number, name in enumerate(names, start=1)}
    by_name = {tidy(name).casefold(): name for name in names}
    if found := (by_number | by_name).get(tidy(choice).casefold()):
        return found
    listing = ", ".join(f"{number} {quoted(name)}" for number, name in enumerate(names[:MAX_SHEETS], start=1))
    raise InputError(
        f"No sheet {quoted(choice)} has anything in it. Choose by name or number from: {listing or 'none'}."
    )


def _looks(data: bytes) -> dict[str, Look]:
    """How each sheet looks, by name. Refuses a workbook that is too large for calamine."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()))
        # The extent of other zipped spreadsheets cannot be checked below.
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("The file is not an xlsx workbook. Save the table as xlsx or CSV.")
        members = {member.filename.lower(): member for member in archive.infolist()}

        def read(member: zipfile.ZipInfo) -> bytes:
            with archive.open(member) as part:
                return part.read(member.file_size + 1)

        styles = members.get("xl/styles.xml")
        scan, by_path = SheetScan(_formats(read(styles)) if styles else []), {}
        for member in sorted(archive.infolist(), key=_is_shared_strings, reverse=True):
            xml = read(member)
            # A sheet may be stored under any name.
            if _is_shared_strings(member) or b"sheetData" in xml:
                by_path[member.filename.lower()] = scan.check(xml)
        links = _elements(read(members["xl/_rels/workbook.xml.rels"]), "Relationship")
        paths = {link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:].lower() for link in links}
        sheets = _elements(read(members["xl/workbook.xml"]), "sheet")
        return {sheet["name"]: by_path.get(paths.get(sheet.get("id", ""), ""), Look()) for sheet in sheets}


def _is_shared_strings(member: zipfile.ZipInfo) -> bool:
    return member.filename.lower().endswith("sharedstrings.xml")


def _formats(styles: bytes) -> list[str]:
    """The format code of each cell style."""
    own = {int(each["numFmtId"]): each["formatCode"] for each in _elements(styles, "numFmt", within="numFmts")}
    codes = BUILT_IN | own
    return [codes.get(int(each.get("numFmtId", 0)), GENERAL) for each in _elements(styles, "xf", within="cellXfs")]


def _elements(xml: bytes, name: str, within: str = "") -> list[dict[str, str]]:
    """The attributes of each element of this name. Namespaces are ignored."""
    found: list[dict[str, str]] = []
    path = [""]

    def start(tag: str, attributes: dict[str, str]) -> None:
        path.append(tag.rpartition(":")[2])
        if path[-1] == name and within in ("", path[-2]):
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: path.pop()
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.Parse(xml, True)
    return found


def _rows_of(sheet: CalamineSheet, look: Look) -> tuple[Row, ...]:
    grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = []
    for number, values in enumerate(grid, start=1):
        if values.count("") < len(values):
            formats = look.formats.get(number, {})
            cells = tuple(_as_shown(value, formats.get(column, GENERAL)) for column, value in enumerate(values, 1))
            if any(cells):
                rows.append(Row(number, cells, hidden=number in look.hidden_rows))
    check_row_count(len(rows))
    return tuple(rows)


def _as_shown(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return show_number(float(value), code)
    if isinstance(value, date | time | timedelta):
        return show_moment(value, code)
    if isinstance(value, CellError):
        return value.value
    return tidy(str(value))
