"""Some systems export a web page with a table in it, and name the file .xls."""

import re

from bs4 import BeautifulSoup
from bs4.element import NavigableString

from question_bank.errors import InputError
from question_bank.tables.limits import MEGABYTE, check_area
from question_bank.tables.table import FileTable, Row, tidy

_START = re.compile(r"[\s\ufeff]*<(!doctype html|html|head|body|meta|table)\b", re.IGNORECASE)
_MOST_TAGS = 100_000


def is_web_page(text: str) -> bool:
    return _START.match(text) is not None


def read_web_page(text: str) -> FileTable:
    if len(text) > 2 * MEGABYTE or text.count("<") > _MOST_TAGS:
        raise InputError("The file is a web page, and too long to read. Open it in a spreadsheet, and save it as xlsx.")
    rows: list[list[str]] = []
    # A cell's own text stops at the next cell, so the work is bounded even where no tag is closed.
    for piece in BeautifulSoup(text, "html.parser").descendants:
        name = getattr(piece, "name", None)
        if name == "tr":
            rows.append([])
        elif rows and name in ("td", "th"):
            rows[-1].append("")
        elif rows and rows[-1] and (name == "br" or type(piece) is NavigableString):
            rows[-1][-1] += " " if name else str(piece)
    check_area(len(rows), max(map(len, rows), default=0))
    found = (Row(number, tuple(map(tidy, cells))) for number, cells in enumerate(rows, 1))
    return FileTable(tuple(row for row in found if any(row.cells)), "\t")
