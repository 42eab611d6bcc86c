"""Marks as CSV or xlsx. Names and answers stay text, however they begin."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import xlsxwriter
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from question_bank.model.rounding import rounded
from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts.models import Attempt, Item
from quizapp.classes.models import Member
from quizapp.classes.services import members_of
from quizapp.database import db
from quizapp.reports.gradebook import BookCell, Gradebook, State

ExportRow = Sequence[str | float | None]

_WHO = ("Name", "Username", "ID", "Group")
_OF_A_PART = ("Attempt", "Question", "Family", "Part", "Answer", "Key", "Score", "Marks", "Status", "Slip", "Counts")
_HALF_REGRADED = "regrade unfinished"


def _who(member: Member) -> list[str]:
    return [member.user.name, member.user.username or "", member.student_number, member.group]


def _rounded(value: float | None, decimals: int) -> float | None:
    return None if value is None else rounded(value, decimals)


def gradebook_rows(book: Gradebook) -> Iterator[ExportRow]:
    # With equal weights there is nothing to explain.
    is_weighted = any(each.weight != 1 for each in book.assignments)
    headings = [_heading(each, with_weight=is_weighted) for each in book.assignments]
    yield [*_WHO, *headings, "Term mark (%)", "Provisional"]
    for line in book.lines:
        scores = ("excused" if cell.state is State.EXCUSED else _rounded(cell.score, 2) for cell in line.cells)
        doubtful = filter(None, map(_doubt, book.assignments, line.cells))
        yield [*_who(line.member), *scores, _rounded(line.term, 1), "; ".join(doubtful)]


def _heading(assignment: Assignment, *, with_weight: bool) -> str:
    weight = f", weight {assignment.weight:g}" if with_weight else ""
    return f"{assignment.title} (out of {assignment.marks}{weight})"


def _doubt(assignment: Assignment, cell: BookCell) -> str:
    if cell.state is State.SO_FAR:
        return f"{assignment.title} (still open)"
    if cell.state is State.UNFINISHED:
        return f"{assignment.title} (unfinished)"
    why = f" ({_HALF_REGRADED})" if assignment.is_half_regraded else ""
    return f"{assignment.title}{why}" if cell.provisional else ""


def part_rows(assignment: Assignment) -> Iterator[ExportRow]:
    yield [*_WHO, *_OF_A_PART]
    members = {member.user_id: _who(member) for member in members_of(assignment.course)}
    items = select(Item, Attempt.user_id, Attempt.number).join(Attempt).filter_by(assignment_id=assignment.id)
    loaded = items.where(Attempt.marked_at.is_not(None), Attempt.user_id.in_(members)).options(
        *map(selectinload, marks.READ_FROM)
    )
    for item, user_id, number in db.session.execute(
        loaded.order_by(Attempt.id, Item.position), execution_options={"yield_per": 200}
    ):
        start: ExportRow = [*members[user_id], number, item.position, item.family]
        counts, typed = "voided" if item.position in assignment.voided else "yes", item.typed
        if assignment.is_half_regraded:
            counts += f" ({_HALF_REGRADED})"
        if not marks.is_graded(item):
            yield [*start, "whole question", "", "", item.score, item.marks, "", "", counts]
            continue
        for name, part in marks.current(item).parts.items():
            marked = part.key, part.score, part.marks, part.status.value, part.slip or ""
            yield [*start, name, typed.get(name, ""), *marked, counts]


def as_csv(rows: Iterable[ExportRow]) -> bytes:
    def inert(cell: str | float | None) -> str | float | None:
        is_formula = isinstance(cell, str) and cell != "-" and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[ExportRow]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, 0, 26)
        sheet.set_column(1, 60, 16)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(down, across, cell)
                elif cell is not None:
                    sheet.write_number(down, across, cell)
    return file.getvalue()
