"""Students by assignments. The number of queries does not depend on either."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select

from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms
from quizapp.assignments.services import assignments_of
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.classes.services import members_of
from quizapp.database import db
from quizapp.exams.standings import counted
from quizapp.reports.term_mark import Weighted, term_mark


class BookCell(NamedTuple):
    state: str
    """marked, provisional, excused, missing (closed with no attempt, which counts as 0) or waiting."""
    score: float | None = None
    percent: float | None = None
    code: str = ""


@dataclass(frozen=True)
class BookLine:
    member: Member
    cells: list[BookCell]
    term: float | None
    dropped: set[int]
    """The places of the cells that are left out for not being among the best."""

    @property
    def provisional(self) -> bool:
        return any(cell.state == "provisional" for cell in self.cells)


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    lines: list[BookLine]


def gradebook(course: Course, now: datetime, only: Member | None = None) -> Gradebook:
    assignments = assignments_of(course)
    ids = [assignment.id for assignment in assignments]
    who = {"user_id": only.user_id} if only else {}
    allowed = db.session.scalars(select(Allowance).filter_by(**who).where(Allowance.assignment_id.in_(ids)))
    allowances = {(each.assignment_id, each.user_id): each for each in allowed}
    columns = select(
        Attempt.assignment_id, Attempt.user_id, Attempt.score, Attempt.provisional, Attempt.code
    ).filter_by(**who)
    attempts = defaultdict(list)
    for row in db.session.execute(
        columns.where(Attempt.assignment_id.in_(ids), Attempt.started_at.is_not(None)).order_by(Attempt.number)
    ):
        attempts[row.assignment_id, row.user_id].append(row)
    usual = [(each, each.marks, Terms.of(each, None)) for each in assignments]
    weights = [each.weight for each in assignments]
    lines = []
    for member in [only] if only else members_of(course):
        cells = []
        for assignment, marks, terms in usual:
            key = assignment.id, member.user_id
            own_terms = Terms.of(assignment, allowances[key]) if key in allowances else terms
            cells.append(_cell(assignment, marks, own_terms, attempts[key], now))
        weighted = {
            place: Weighted(cell.percent, weights[place])
            for place, cell in enumerate(cells)
            if cell.percent is not None and weights[place]
        }
        term, kept = term_mark(weighted, course.best_of)
        lines.append(BookLine(member, cells, term, set(weighted) - kept))
    return Gradebook(assignments, lines)


def _cell(assignment: Assignment, marks: float, terms: Terms, attempts: list[Any], now: datetime) -> BookCell:
    if terms.excused:
        return BookCell("excused")
    attempt, in_doubt = counted(assignment.counts, attempts)
    if not attempt:
        # A paper that has not been typed in yet is not a zero.
        is_missing = now > terms.closes_at and not attempts and not assignment.on_paper
        return BookCell("missing", 0, 0) if is_missing else BookCell("waiting")
    state = "provisional" if in_doubt or assignment.is_half_regraded else "marked"
    return BookCell(state, attempt.score, 100 * attempt.score / marks, attempt.code)


def arranged(book: Gradebook, search: str, group: str, sort: str) -> list[BookLine]:
    """`sort` is "name", "group", "term" or an assignment's place, with a minus sign in front for falling order."""

    def wanted(member: Member) -> bool:
        known_as = f"{member.user.name} {member.user.username} {member.student_number}".casefold()
        return search.casefold() in known_as and group in ("", member.group)

    column = sort.removeprefix("-")

    def key(line: BookLine) -> Any:
        if column == "term" or (column.isdecimal() and int(column[:4]) < len(line.cells)):
            value = line.term if column == "term" else line.cells[int(column[:4])].percent
            return -1 if value is None else value
        return (line.member.group if column == "group" else line.member.user.name).casefold()

    return sorted((line for line in book.lines if wanted(line.member)), key=key, reverse=sort.startswith("-"))
