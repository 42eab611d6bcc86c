"""Measures a workbook's sheets before calamine reads them, and notes how they look, which calamine does not report.

Calamine allocates a sheet's whole rectangle, and a copy of a shared string for every cell that uses it. If it cannot,
it aborts the process.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat

from question_bank.errors import InputError
from question_bank.tables.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES, MEGABYTE, check_area, check_row_count
from question_bank.tables.number_formats import GENERAL


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB, which is the limit. "
            "Copy the table to a new workbook."
        )


@dataclass
class Look:
    """Rows and columns count from 1."""

    formats: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row and column, the format of each number that has one."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[int] = field(default_factory=list)
    is_empty: bool = False


class SheetScan:
    """Give it the shared strings, and then each sheet. `formats` has the format code of each cell style."""

    def __init__(self, formats: Sequence[str]) -> None:
        self._formats = {str(style): code for style, code in enumerate(formats) if code != GENERAL}
        self._lengths: list[int] = []
        self._copied = 0

    def check(self, xml: bytes) -> Look:
        self._look = Look()
        self._format: str | None = None
        self._rows: set[int] = set()
        self._row = self._column = self._width = 0
        self._is_shared = self._in_string = False
        self._index = ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = refuse_doctype
        parser.Parse(xml, True)
        check_area(max(self._rows, default=0), self._width)
        self._look.is_empty = not self._rows
        return self._look

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        # A row or cell with no address follows the one before it.
        match tag.rpartition(":")[2]:
            case "c":
                address = attributes.get("r", "")
                letters = address.rstrip("0123456789")
                self._row = int(address[len(letters) :] or self._row)
                self._column = _column_number(letters) or self._column + 1
                self._is_shared, self._index = attributes.get("t") == "s", ""
                self._format = None if self._is_shared else self._formats.get(attributes.get("s", "0"))
            case "v" | "is":  # A cell that has only a style takes no room.
                self._rows.add(self._row)
                self._width = max(self._width, self._column)
                check_row_count(len(self._rows))
                if self._format:
                    self._look.formats.setdefault(self._row, {})[self._column] = self._format
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
                if attributes.get("hidden") in ("1", "true"):
                    self._look.hidden_rows.add(self._row)
            case "col" if attributes.get("hidden") in ("1", "true"):
                # Ranges come in order. Skipping any overlap keeps the list short in a damaged file.
                hidden = self._look.hidden_columns
                first = max(int(attributes["min"]), hidden[-1] + 1 if hidden else 1)
                hidden.extend(range(first, min(int(attributes["max"]), MAX_COLUMNS) + 1))
            case "si":
                self._lengths.append(0)
                self._in_string = True

    def _text(self, text: str) -> None:
        if self._in_string:
            self._lengths[-1] += len(text)
        elif self._is_shared:
            self._index = (self._index + text).strip()[-20:]

    def _end(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name == "si":
            self._in_string = False
        elif name == "f":
            self._index = ""
        elif name == "v" and self._is_shared and self._lengths:
            self._copied += self._lengths[int(self._index or 0)]
            self._is_shared = False
            check_unpacked(self._copied)


def refuse_doctype(*_: object) -> None:
    raise expat.ExpatError("a workbook declares no entities")


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    if len(letters) > 7 or (letters and not letters.isalpha()):
        raise ValueError("not a column")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))
