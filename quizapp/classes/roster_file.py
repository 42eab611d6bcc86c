"""Finding the students in a table, as schools save them."""

import re
import unicodedata
from dataclasses import dataclass

from question_bank import InputError
from question_bank.tables import FileTable, Row
from question_bank.tables.summary_words import kind_of, names_nobody
from question_bank.tables.table import quoted

MAX_STUDENTS = 2000
_HEADINGS = {
    "first": r"(first|given|fore|christian)names?|first|prenom|vorname|nombre",
    "last": r"(last|family|sur)names?|last|nom|nachname|apellidos?",
    "name": r"(full|display)?names?|students?|pupils?|learners?|candidates?",
    "number": r"(sis|user|roll|reg(istration)?|admission|enrol+ment|matric(ulation)?|candidate|id)?(id|no|num|number)"
    r"|roll|upn",
    "group": r"(tutorial|tutor|lab|seminar)?(group|section|set)s?|tutorial|class|form|batch",
}
_LIMITS = {"name": 120, "number": 80, "group": 60}
_HEADER_WITHIN = 15
_COLUMNS_WITHIN = 200
# Normalising a run of accents takes quadratic time. A cell cut to this length is still too long for any field.
_LONGEST_CELL = 500
# Letters that Unicode does not split into a plain letter and an accent. Case folding turns ß into ss.
_PLAIN_LETTERS = str.maketrans(dict(zip("ıøłđðħ", "iolddh", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})


@dataclass(frozen=True)
class RosterEntry:
    row: int
    name: str
    number: str
    group: str
    problem: str = ""

    @property
    def identity(self) -> str:
        """A student is known by their ID or, without one, by their name."""
        return f"#{self.number.casefold()}" if self.number else self.name.casefold()


def ascii_letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS))


def has_roster_headings(table: FileTable) -> bool:
    """For `read_table`'s `prefer`, to pass over a workbook's other sheets."""
    return any(map(_columns, table.rows[:_HEADER_WITHIN]))


def read_roster(table: FileTable) -> list[RosterEntry]:
    rows = table.rows
    if table.separator == " ":
        # Spaces part the words of a name, not columns.
        rows = tuple(Row(row.number, (" ".join(row.cells),)) for row in rows)
    place, columns = next(
        ((place, found) for place, row in enumerate(rows[:_HEADER_WITHIN]) if (found := _columns(row))), (-1, {})
    )
    body = rows[place + 1 :]
    if not body or len(body) > MAX_STUDENTS:
        raise InputError(f"A roster needs from 1 to {MAX_STUDENTS:,} students, and this one has {len(body):,}.")
    if not columns and (wide := next((row for row in body if sum(map(bool, row.cells)) > 1), None)):
        raise InputError(
            f"Row {wide.number} has several columns, and there are no headings to say what they are."
            " Add a first row such as: Name, ID, Group."
        )
    entries = [_entry(row, columns) for row in body if not _columns(row)]
    has_ids = 2 * sum(bool(entry.number) for entry in entries) > len(entries)
    first_rows: dict[str, int] = {}
    return [_checked(entry, first_rows, has_ids) for entry in entries]


def _columns(row: Row) -> dict[str, int]:
    found: dict[str, int] = {}
    # "No." is often only a line count, so a more definite heading wins.
    plain = [ascii_letters(cell[:_LONGEST_CELL]) for cell in row.cells[:_COLUMNS_WITHIN]]
    for index, cell in sorted(enumerate(plain), key=lambda pair: pair[1] in ("no", "num", "number")):
        heading = re.sub(r"^(student|pupil)s?(?=.)(?!s$)|of(the)?student$", "", cell)
        if kind := next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, heading)), None):
            found.setdefault(kind, index)
    if "number" in found and plain[found["number"]] == "no":
        del found["number"]
    return found if found.keys() & {"name", "first", "last"} else {}


def _entry(row: Row, columns: dict[str, int]) -> RosterEntry:
    cells = {kind: unicodedata.normalize("NFC", row.cell(index)[:_LONGEST_CELL]) for kind, index in columns.items()}
    if not columns:
        cells["name"] = unicodedata.normalize("NFC", "".join(row.cells)[:_LONGEST_CELL])
    whole, first, last = (cells.get(kind, "") for kind in ("name", "first", "last"))
    # Beside only "Surname" or only "First name", "Name" is the other half.
    parts = (
        (first, last)
        if first and last
        else (first, whole)
        if first and not _has_words(whole, first)
        else (whole, "" if _has_words(whole, last) else last)
    )
    name, problem = " ".join(filter(None, parts)), "It is hidden in the workbook." if row.hidden else ""
    return RosterEntry(row.number, name, cells.get("number", ""), cells.get("group", ""), problem)


def _has_words(name: str, part: str) -> bool:
    """Martina does not hold the surname Martin."""
    return set(re.findall(r"\w+", part)) <= set(re.findall(r"\w+", name))


def _is_summary(entry: RosterEntry, has_ids: bool) -> bool:
    """Suma is a name and the Spanish for a sum, so such a word needs a second sign: no ID where the rest have one."""
    lacks_id = has_ids and not entry.number and len(entry.name.split()) == 1
    is_counted = re.fullmatch(r"(total|count)\b.*", entry.name, re.IGNORECASE) is not None
    return is_counted or names_nobody(entry.name) or (lacks_id and kind_of(entry.name) in ("sum", "mean"))


def _checked(entry: RosterEntry, first_rows: dict[str, int], has_ids: bool) -> RosterEntry:
    too_long = [field for field, limit in _LIMITS.items() if len(getattr(entry, field)) > limit]
    if entry.problem:
        problem = entry.problem
    elif not any(map(str.isalpha, entry.name)):
        problem = "It has no name."
    elif _is_summary(entry, has_ids):
        problem = "It is a summary, not a student."
    elif too_long:
        problem = f"The {too_long[0]} is over {_LIMITS[too_long[0]]} characters long."
    elif entry.identity in first_rows:
        what = f"the ID {quoted(entry.number)}" if entry.number else "the name"
        problem = (
            f"It repeats {what} of row {first_rows[entry.identity]}."
            + " Add an ID column to tell them apart." * (not entry.number)
        )
    else:
        first_rows[entry.identity] = entry.row
        return entry
    return RosterEntry(entry.row, entry.name[:120], entry.number[:80], entry.group[:60], problem)
