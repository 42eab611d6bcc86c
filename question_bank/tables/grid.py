"""The data of a table once its header is known: one row per observation, one column per variable."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from question_bank.tables.cells import is_absent, is_quantity
from question_bank.tables.table import Row, quoted

Direction = Literal["columns", "rows"]
"""Whether each variable fills a column or a row."""

_NAME_AND_UNIT = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_FUNCTION = re.compile(r"(?:[a-zA-Z]\([a-zA-Z]\)|(?:ln|log|log10|log2|exp|sqrt) ?\(.*\))")


@dataclass(frozen=True)
class CellGrid:
    headers: tuple[str, ...]
    """Empty when the table has no header."""
    rows: tuple[Row, ...]
    separator: str
    notes: tuple[str, ...] = ()
    sideways: bool = False
    """The file's rows are this grid's columns, so messages swap the two words."""
    header_rows: tuple[tuple[str, ...], ...] = ()
    """The names and any units as the file has them, so that they are known if they are repeated."""
    hidden_columns: tuple[int, ...] = ()
    """These are read only if the user chooses them."""

    @cached_property
    def width(self) -> int:
        return max([len(self.headers), *(len(row.cells) for row in self.rows)])

    @cached_property
    def numeric_columns(self) -> tuple[int, ...]:
        """The visible ones."""
        return self._numeric(set(range(self.width)).difference(self.hidden_columns))

    @cached_property
    def hidden_numeric_columns(self) -> tuple[int, ...]:
        return self._numeric(column for column in self.hidden_columns if column < self.width)

    def _numeric(self, columns: Iterable[int]) -> tuple[int, ...]:
        return tuple(filter(self._is_numeric, sorted(columns)))

    def _is_numeric(self, column: int) -> bool:
        # Generous, so that a column with typos is refused by name and not passed over for another.
        filled = [cell for row in self.rows if not is_absent(cell := row.cell(column))]
        return bool(filled) and 3 * sum(map(is_quantity, filled)) >= len(filled)

    @property
    def column_word(self) -> str:
        return "row" if self.sideways else "column"

    def header(self, column: int) -> str:
        return self.headers[column] if column < len(self.headers) else ""

    def label(self, column: int) -> str:
        """A column as a message names it."""
        header = self.header(column)
        return f"{self.column_word} {quoted(header) if header else column + 1}"

    def place(self, row: Row) -> str:
        return f"{'Column' if self.sideways else 'Row'} {row.number}"


def split_unit(header: str) -> tuple[str, str]:
    """Split "Price (€)" into "Price" and "€". The brackets of f(x) or log(dose) hold no unit."""
    match = _NAME_AND_UNIT.fullmatch(header)
    if match is None or _FUNCTION.fullmatch(header):
        return header, ""
    return match[1], match[2].strip()


def names_in(headers: Iterable[str]) -> set[str]:
    """Every name by which these columns can be chosen, in lower case."""
    return {name.casefold() for header in headers for name in (header, split_unit(header)[0])}
