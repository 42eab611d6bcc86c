"""A file's rows as text, with no view on what they mean."""

from dataclasses import dataclass

# Zero-width and direction marks come along when text is pasted from a web page.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060"))
# East Asian keyboards type full-width forms. NFKC would mend them too, but turns 10² into 102.
_PLAIN_FORMS = _INVISIBLE | {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}


class StoredNumber(str):
    """The text of a cell that a workbook holds as a number, so its notation is never in doubt."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """The line or spreadsheet row on which the user sees it, from 1."""
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        """The cell at a 0-based index, or "" where the row stops short."""
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    """Every row that is not blank, titles and header included."""
    separator: str = ""
    """What divided the cells: "" for a workbook, " " for runs of spaces."""
    notes: tuple[str, ...] = ()


def tidy(text: str) -> str:
    """A cell without padding or invisible marks, each run of white space as one space."""
    text = text.replace("\0", " ")  # A workbook can spell NUL as _x0000_, and PostgreSQL refuses it.
    return " ".join((text if text.isascii() else text.translate(_PLAIN_FORMS)).split())


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with nothing a terminal would act on."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'
