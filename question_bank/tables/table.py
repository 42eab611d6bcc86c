"""A file's rows as text, with no view on what they mean."""

from dataclasses import dataclass
from typing import Self

# Zero-width and direction marks come along when text is pasted from a web page.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060"))
# East Asian keyboards type full-width forms. NFKC would mend them too, but turns 10² into 102.
_PLAIN_FORMS = _INVISIBLE | {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}


class ShownNumber(str):
    """The text that a workbook shows for a number. It carries its value, so its notation is never in doubt."""

    __slots__ = ("symbol", "unrounded", "value")
    value: float
    """The figure that is shown: 45 for a cell that holds 0.4512 and shows 45%."""
    unrounded: float
    """For that cell, 45.12."""
    symbol: str
    """What the format adds to the figure, such as %, € or kg."""

    def __new__(cls, text: str, value: float, unrounded: float, symbol: str = "") -> Self:
        number = super().__new__(cls, text)
        number.value, number.unrounded, number.symbol = value, unrounded, symbol
        return number

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A copy, such as `dataclasses.asdict` makes, is plain text."""
        return str, (str(self),)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """The line or spreadsheet row on which the user sees it, from 1."""
    cells: tuple[str, ...]
    hidden: bool = False
    """The workbook hides it, or a filter does."""

    def cell(self, index: int) -> str:
        """The cell at a 0-based index, or "" where the row stops short."""
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class FileTable:
    rows: tuple[Row, ...]
    """Every row that is not blank, titles and header included."""
    separator: str = ""
    """What divided the cells: "" for a workbook, " " for runs of spaces."""
    notes: tuple[str, ...] = ()
    sheet: str = ""
    """The sheet that was read. Empty for text."""
    sheets: tuple[str, ...] = ()
    """The sheets that could be read: those that are visible and not empty."""
    hidden_columns: tuple[int, ...] = ()
    """The columns that the workbook hides, from 0."""


def tidy(text: str) -> str:
    """A cell without padding or invisible marks, each run of white space as one space."""
    text = text.replace("\0", " ")  # A workbook can spell NUL as _x0000_, and PostgreSQL refuses it.
    return " ".join((text if text.isascii() else text.translate(_PLAIN_FORMS)).split())


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with nothing a terminal would act on."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'
