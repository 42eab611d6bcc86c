"""The gradebook in the forms that Canvas and Moodle import."""

import re
from collections.abc import Iterator, Sequence

from question_bank.model.rounding import rounded
from quizapp.classes.models import Member
from quizapp.reports.export import ExportRow
from quizapp.reports.gradebook import BookCell, Gradebook, State

_CANVAS_STUDENT = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_MOODLE_STUDENT = ("Name", "ID number", "Email address")
# Canvas skips a column whose heading holds one of these, and takes a number in brackets for its own assignment's id.
_CANVAS_TOTAL = re.compile(
    r"(?<=Current )(Score|Points|Grade)|(?<=Final )(Score|Points|Grade)|(?<=Override )(Score|Grade)"
)
_CANVAS_ID = re.compile(r"\((\d+)\)$")


def _distinct(titles: Sequence[str], taken: Sequence[str]) -> list[str]:
    """Both systems find a column by its heading."""
    headings = list(taken)
    for title in titles:
        heading, number = title, 1
        while heading in headings:
            number += 1
            heading = f"{title} - {number}"
        headings.append(heading)
    return headings


def _school_id(member: Member) -> str:
    return "" if member.student_number == member.email else member.student_number


def _canvas_title(title: str) -> str:
    title = _CANVAS_TOTAL.sub(lambda word: word[0].lower(), title)
    return _CANVAS_ID.sub(r"[\1]", title)


def _canvas_mark(cell: BookCell) -> str | float | None:
    if cell.state is State.EXCUSED:
        return "EX"
    return None if cell.score is None else rounded(cell.score, 2)


def canvas_rows(book: Gradebook) -> Iterator[ExportRow]:
    """Canvas tries the SIS ID, the login and then the name. Its own ID is left empty, as a wrong one would win."""
    yield _distinct([_canvas_title(each.title) for each in book.assignments], _CANVAS_STUDENT)
    yield ["Points Possible", *[""] * (len(_CANVAS_STUDENT) - 1), *(each.marks for each in book.assignments)]
    for line in book.lines:
        member = line.member
        marks = map(_canvas_mark, line.cells)
        yield [member.user.name, "", _school_id(member), member.email, member.group, *marks]


def moodle_rows(book: Gradebook) -> Iterator[ExportRow]:
    """Percentages, since a new grade item is out of 100. Moodle refuses a whole file for one student it cannot find."""
    yield _distinct([each.title for each in book.assignments], _MOODLE_STUDENT)
    marks = [each.marks for each in book.assignments]
    for line in book.lines:
        if is_known_to_moodle(member := line.member):
            scores = zip((cell.score for cell in line.cells), marks, strict=True)
            percentages = ("-" if score is None else rounded(100 * score / most, 2) for score, most in scores)
            yield [member.user.name, _school_id(member), member.email, *percentages]


def is_known_to_moodle(member: Member) -> bool:
    return bool(member.student_number or member.email)


def why_empty(book: Gradebook, lms: str) -> str:
    """Why the file would hold no marks, if it would not."""
    if not book.lines:
        return "This class has no students yet."
    if not book.assignments:
        return "No work has its marks released yet, so there is nothing to import."
    if lms == "moodle" and not any(is_known_to_moodle(line.member) for line in book.lines):
        return (
            "Moodle finds students by ID or e-mail address, and nobody here has either."
            " Add them on the Students tab: import Moodle's list, or tick the students and edit their names and IDs."
        )
    return ""
