"""Finding the students in a table, as school systems export them and as people paste them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

from question_bank import InputError
from question_bank.tables import FileTable, Row
from question_bank.tables.summary_words import kind_of, names_nobody
from question_bank.tables.table import quoted
from quizapp.classes.names import first_name_first, words_of
from quizapp.classes.roster_columns import (
    EMAIL,
    HEADINGS_WITHIN,
    LONGEST_CELL,
    NAME_ROLES,
    Layout,
    guess_layout,
    roles_in,
)

MAX_STUDENTS = 2000
_LIMITS = {"name": ("name", 120), "number": ("ID", 80), "email": ("e-mail address", 254)}
_LONGEST_GROUP = 60
_BULLET = re.compile(r"^(\(?#?\d{1,4}([.):]|\s-)?\s+|\d{1,4}[.)]|[-–•*·]\s*)(?=[^\W\d])")
_ID_BESIDE_A_NAME = re.compile(r"[(\[]\s*([\w/-]*\d[\w/-]*)\s*[)\]]|(?<!\S)([\w/-]*\d{5}[\w/-]*)(?!\S)")
# What programs put around an ID so that a spreadsheet keeps its leading zeros.
_GUARDED_ID = re.compile(r"""^[#']|^="(?=.*"$)|"$""")
_STAND_IN = re.compile(r"(zz)?(test|demo|preview) (zz)?(student|user)|student (test|demo|view)|.*_previewuser")
_STAFF = re.compile(r"teach|instruct|lectur|tutor|^ta\b|^taenrol|assistant|designer|observer|grader|manager|admin")


@dataclass(frozen=True)
class RosterEntry:
    row: int
    name: str
    number: str = ""
    group: str = ""
    email: str = ""
    doubt: str = ""
    """Why it is probably not a student. A teacher can say that it is."""
    problem: str = ""
    """Why it cannot be imported."""


def has_roster_headings(table: FileTable) -> bool:
    """For `read_table`'s `prefer`, to pass over a workbook's other sheets."""
    return any(map(roles_in, table.rows[:HEADINGS_WITHIN]))


def layout_of(table: FileTable) -> Layout:
    rows, first = table.rows, table.rows[0]
    if table.separator == " ":
        # Spaces part the words of a name, not columns.
        rows = tuple(Row(row.number, (" ".join(row.cells),)) for row in rows)
    elif not rows[1:] and not roles_in(first) and all(" " in cell for cell in first.cells if cell):
        # Whole names on one line, as in a message's list of recipients.
        rows = tuple(Row(number, (cell,)) for number, cell in enumerate(filter(None, first.cells), 1))
    layout = guess_layout(rows)
    if not 1 <= len(layout.body) <= MAX_STUDENTS:
        raise InputError(f"A roster needs from 1 to {MAX_STUDENTS:,} students, and this one has {len(layout.body):,}.")
    return layout


def read_roster(layout: Layout, columns: Mapping[str, int] | None = None) -> list[RosterEntry]:
    """`columns` takes the place of the layout's guess."""
    columns = layout.columns if columns is None else columns
    if not any(role in columns for role in NAME_ROLES):
        raise InputError("No column has been taken for the students' names. Choose one.")
    entries = [_entry(row, columns) for row in layout.body]
    first_with_id = next((entry.row for entry in entries if entry.number), 0)
    first_rows: dict[object, int] = {}
    return [_checked(replace(each, doubt=each.doubt or _doubt(each, first_with_id)), first_rows) for each in entries]


def _entry(row: Row, columns: Mapping[str, int]) -> RosterEntry:
    def cell(role: str) -> str:
        return unicodedata.normalize("NFC", row.cell(columns[role])[:LONGEST_CELL]) if role in columns else ""

    name, number, email = _taken_apart(_whole_name(*(_BULLET.sub("", cell(role)) for role in NAME_ROLES)))
    email = next(iter(EMAIL.findall(cell("email").lstrip("#"))), email)
    number = _GUARDED_ID.sub("", cell("number")).strip("-– ") or number or email
    doubts = {
        "It is hidden in the workbook.": row.hidden,
        f"Its role is {quoted(cell('role'))}.": _STAFF.search(cell("role").casefold()),
    }
    doubt = next((words for words, applies in doubts.items() if applies), "")
    return RosterEntry(row.number, name, number, cell("group")[:_LONGEST_GROUP], email, doubt)


def _whole_name(whole: str, surname_first: str, first: str, last: str) -> str:
    if first and last:
        return f"{first} {last}"
    whole = first_name_first(whole) or first_name_first(surname_first, starts_with_surname=True)
    # Beside only "Surname" or only "First name", "Name" is the other half. Martina does not hold the surname Martin.
    before, after = ("" if words_of(half) <= words_of(whole) else half for half in (first, last))
    return " ".join(filter(None, (before, whole, after)))


def _taken_apart(text: str) -> tuple[str, str, str]:
    """The name, the ID and the address in "Ada Okafor (00412) <ada@example.org>"."""
    email, rest = next(iter(EMAIL.findall(text)), ""), re.sub(rf"[<(]?{EMAIL.pattern}[>)]?", "", text)
    found = _ID_BESIDE_A_NAME.search(rest)
    name = " ".join(_ID_BESIDE_A_NAME.sub("", rest).split()).strip('-–:;" ')
    return name, (found[1] or found[2]) if found else "", email


def _doubt(entry: RosterEntry, first_with_id: int) -> str:
    """Suma is a name and the Spanish for a sum, so such a word needs a second sign: no ID where the rest have one."""
    name = entry.name.casefold()
    lacks_id = first_with_id and not entry.number and len(name.split()) == 1
    # A gradebook has rows such as "Date" between its headings and its students.
    is_note = lacks_id and (entry.row < first_with_id or kind_of(name) in ("sum", "mean"))
    if is_note or names_nobody(name) or re.match(r"(total|count|due date|manual posting)\b", name):
        return "It is a summary or a note, not a student."
    return "It is the system's own test student." if _STAND_IN.fullmatch(name) else ""


def _checked(entry: RosterEntry, first_rows: dict[object, int]) -> RosterEntry:
    too_long = [
        f"The {what} is over {most} characters long."
        for field, (what, most) in _LIMITS.items()
        if len(getattr(entry, field)) > most
    ]
    identity = entry.number.casefold() or words_of(entry.name)
    if not any(map(str.isalpha, entry.name)):
        problem = "It has no name."
    elif too_long:
        problem = too_long[0]
    elif identity in first_rows and entry.number:
        problem = f"It repeats the ID {quoted(entry.number)} of row {first_rows[identity]}."
    elif identity in first_rows:
        problem = f"It repeats the name of row {first_rows[identity]}. Add IDs or e-mail addresses to tell them apart."
    else:
        if not entry.doubt:
            first_rows[identity] = entry.row
        return entry
    return replace(entry, name=entry.name[:120], number=entry.number[:80], email=entry.email[:254], problem=problem)
