"""Splits text into rows and cells, finding the separator first."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from question_bank.errors import InputError
from question_bank.tables.cells import is_missing, is_number
from question_bank.tables.limits import check_area, check_row_count
from question_bank.tables.table import FileTable, Row, tidy

# On a tie the earlier wins: commas and spaces also occur inside cells.
_SEPARATORS = "\t;|, "
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 100_000
# A line that reads as blank, unless a quotation mark left open swallows it.
_END_OF_TEXT = "\n\u2060"
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\n])"?(?=\n)', re.IGNORECASE)
_LEFTOVER = re.compile(r"\t|;(?! [^\W\d])")
_RULED_LINE = re.compile(r"(?=.*[-=]{3})[-=+|: ]+")


def read_delimited(text: str, *, splits_on_spaces: bool = True) -> FileTable:
    # Ctrl-Z ends files written by old Windows programs.
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        candidates = _SEPARATORS if splits_on_spaces else _SEPARATORS.replace(" ", "")
        separator = max(candidates, key=lambda candidate: _fit(text[:_SAMPLE_CHARACTERS], candidate))
    rows: list[Row] = []
    height = width = 0
    for number, cells in _split(text + _END_OF_TEXT, separator):
        # Measured as it grows, so that an oversized table is refused before the work is done.
        check_area(1, len(cells))
        _check_quotes(number, cells, separator)
        row = Row(number, tuple(map(tidy, cells)))
        if any(row.cells):
            height, width = height + 1, max(width, len(cells))
            check_row_count(height)
            check_area(height, width)
            if not _RULED_LINE.fullmatch("".join(row.cells)):
                rows.append(row)
    return FileTable(tuple(rows), separator)


def _fit(sample: str, separator: str) -> float:
    """How well a separator suits. csv.Sniffer is misled by titles and by decimal commas."""
    try:
        rows = [cells for _, cells in islice(_split(sample, separator), _SAMPLE_ROWS)]
    except InputError:
        return 0
    split_rows = [[tidy(cell) for cell in cells] for cells in rows if len(cells) > 1]
    if not split_rows:
        return 0
    numbers = [sum(map(is_number, cells)) for cells in split_rows]
    if separator == " " and sum(count >= 2 for count in numbers) < min(2, len(rows)):
        return 0  # A list of names has spaces too.
    share_of_numbers = sum(
        count / sum(map(bool, cells)) for count, cells in zip(numbers, split_rows, strict=True) if count
    )
    rows_of_equal_width = max(Counter(map(len, split_rows)).values())
    # A tab or semicolon left inside a cell suggests that this split cut in the wrong places.
    rows_with_leftovers = sum(any(_LEFTOVER.search(cell.strip()) for cell in cells) for cells in rows if len(cells) > 1)
    return share_of_numbers + (rows_of_equal_width - rows_with_leftovers) / 2


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line on which it starts."""
    if separator == " ":
        lines = enumerate(io.StringIO(text), start=1)
        yield from ((number, _split_on_spaces(line)) for number, line in lines if line.strip())
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(cells):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Row {number} has a cell too long to read. Look for a quotation mark left open.") from error


def _split_on_spaces(line: str) -> list[str]:
    # Only plain spaces and tabs divide: a no-break space groups digits.
    words = [word.strip('"') for word in re.findall(r'"[^"]*"|[^ \t\n]+', line)]
    check_area(1, len(words))
    if any(map(is_number, words)):
        cells: list[str] = []
        for are_values, run in groupby(words, key=lambda word: is_number(word) or is_missing(word)):
            parts = list(run)
            cells.extend(parts if are_values else [" ".join(parts)])
        return cells
    if '"' in line:
        return words
    wide_gaps = re.split(r"[ \t]{2,}|\t", line.strip())
    return wide_gaps if len(wide_gaps) > 1 else re.split(r" (?![(\[])", line.strip())


def _check_quotes(number: int, cells: list[str], separator: str) -> None:
    """A stray quotation mark makes one cell of all the rows up to the next, and they would vanish unseen."""
    for cell in cells:
        if "\n" not in cell:
            continue
        never_closed = cell.endswith(_END_OF_TEXT)
        if never_closed or any(_is_row(line.split(separator), len(cells)) for line in cell.split("\n")[1:]):
            raise InputError(
                f'Row {number} opens a quotation mark (") that is not closed on that row. Close or remove it.'
            )


def _is_row(parts: list[str], width: int) -> bool:
    return len(parts) >= max(2, width) and any(is_number(part.strip()) for part in parts)
