"""The way in: tells a workbook from text and hands it to the right reader."""

import re
from collections.abc import Callable

from bs4.dammit import UnicodeDammit

from question_bank.errors import InputError
from question_bank.tables.delimited import read_delimited
from question_bank.tables.limits import MAX_FILE_BYTES, MEGABYTE
from question_bank.tables.table import FileTable
from question_bank.tables.web_page import is_web_page, read_web_page
from question_bank.tables.workbook import has_columns, read_workbook

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def read_table(
    data: bytes,
    sheet: str | None = None,
    *,
    prefer: Callable[[FileTable], bool] = has_columns,
    splits_on_spaces: bool = True,
) -> FileTable:
    """Read the bytes of a CSV, TSV, text or xlsx file, or raise InputError.

    `sheet` is a name or a number from 1. Without it, the first sheet that `prefer` accepts is read, if there is one.
    """
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than {MAX_FILE_BYTES // MEGABYTE} MB, which is the limit. Use a smaller part of it."
        )
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise InputError(
            "The file is an old .xls workbook or has a password. Save it as xlsx or CSV, with no password."
        )
    if data.startswith(_ZIP_SIGNATURE):
        table = read_workbook(data, sheet, prefer)
    elif sheet is None:
        text = decode(data)
        table = read_web_page(text) if is_web_page(text) else read_delimited(text, splits_on_spaces=splits_on_spaces)
    else:
        raise InputError("The file is text and not a workbook, so there is no sheet to choose.")
    if not table.rows:
        raise InputError(f"The {'file' if sheet is None else 'sheet'} is empty. Check that the table was saved in it.")
    return table


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or _UNSTORABLE.search(text):
        raise InputError(
            'The file is not a workbook, and its text encoding is unclear. Save it as "CSV UTF-8" or xlsx.'
        )
    return text
