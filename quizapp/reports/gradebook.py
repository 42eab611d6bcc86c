"""Students by assignments. The number of queries does not depend on either."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Integer, case, cast, func, select

from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms, allowances_in, is_past
from quizapp.assignments.services import assignments_of, resits_of
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.classes.services import members_of
from quizapp.database import db
from quizapp.exams.counting import counted, raised_by_resit
from quizapp.reports.term_mark import Weighted, term_mark


class State(StrEnum):
    MARKED = "marked"
    SO_FAR = "so far"
    """Homework that is still open. It is not yet in the term mark."""
    UNFINISHED = "unfinished"
    """A row of marks from paper with an empty cell. Its total is in no term mark, and goes to no LMS."""
    MISSING = "missing"
    """It closed with no attempt, or a paper was released with an empty row. That counts as 0."""
    EXCUSED = "excused"
    NOT_SET = "not set"
    """It is for other students, or closed before they came."""
    WAITING = "waiting"


class BookCell(NamedTuple):
    state: State
    score: float | None = None
    percent: float | None = None
    """What goes into the term mark."""
    provisional: bool = False
    script_in: int = 0
    """The id of the assignment that holds the script."""
    note: str = ""


_MISSING, _EXCUSED = BookCell(State.MISSING, 0, 0), BookCell(State.EXCUSED)
_NOT_SET, _WAITING = BookCell(State.NOT_SET), BookCell(State.WAITING)


@dataclass(frozen=True)
class BookLine:
    member: Member
    cells: list[BookCell]
    term: float | None
    dropped: set[int]
    """The places of the cells that are left out for not being among the best."""

    @property
    def provisional(self) -> bool:
        """Whether the term mark is."""
        in_doubt = (cell for cell in self.cells if cell.provisional and cell.state is not State.SO_FAR)
        return self.term is not None and any(in_doubt)


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    """Those with a column, which resits do not have."""
    lines: list[BookLine]
    half_regraded: list[Assignment]

    @property
    def unfinished(self) -> dict[Assignment, list[int]]:
        """The papers that have unfinished rows, with the ids of those students."""
        found = {
            each: [line.member.user_id for line in self.lines if line.cells[place].state is State.UNFINISHED]
            for place, each in enumerate(self.assignments)
            if each.on_paper
        }
        return {each: students for each, students in found.items() if students}


class _Try(NamedTuple):
    """An attempt, or all of one student's homework."""

    score: float | None
    provisional: bool
    was_late: bool


def gradebook(course: Course, now: datetime, only: Member | None = None) -> Gradebook:
    return _book(course, assignments_of(course), [only] if only else members_of(course), now)


def book_of(course: Course, assignments: Sequence[Assignment], now: datetime) -> Gradebook:
    """As if the class had only this work."""
    return _book(course, assignments, members_of(course), now)


def column_of(assignment: Assignment, now: datetime) -> dict[Member, BookCell]:
    book = book_of(assignment.course, [assignment, *resits_of(assignment)], now)
    return {line.member: line.cells[0] for line in book.lines}


def _book(course: Course, assignments: Sequence[Assignment], members: Sequence[Member], now: datetime) -> Gradebook:
    cells = _cells(assignments, members, now)
    columns = [each for each in assignments if not each.resit_of_id]
    firsts = {each.id: each for each in columns}
    for resit in assignments:
        if first := firsts.get(resit.resit_of_id or 0):
            cells[first.id] = [
                _raised(first, resit, *both) for both in zip(cells[first.id], cells[resit.id], strict=True)
            ]
    weights = [each.weight for each in columns]
    by_column = [cells[each.id] for each in columns]
    lines = []
    for row, member in enumerate(members):
        theirs = [column[row] for column in by_column]
        weighted = {
            place: Weighted(cell.percent, weights[place])
            for place, cell in enumerate(theirs)
            if cell.percent is not None and weights[place]
        }
        term, kept = term_mark(weighted, course.best_of)
        lines.append(BookLine(member, theirs, term, set(weighted) - kept))
    return Gradebook(columns, lines, [each for each in assignments if each.is_half_regraded])


def _cells(assignments: Sequence[Assignment], members: Sequence[Member], now: datetime) -> dict[int, list[BookCell]]:
    """By assignment, a cell for each member."""
    who = {"user_id": members[0].user_id} if len(members) == 1 else {}
    allowances = allowances_in(assignments, **who)
    tries, user_ids = _tries(assignments, who), [member.user_id for member in members]

    def cells_of(assignment: Assignment) -> list[BookCell]:
        column, key = _Column(assignment, now), assignment.id
        return [
            column.cell(member, allowances.get((key, user_id)), tries.get((key, user_id), ()))
            for member, user_id in zip(members, user_ids, strict=True)
        ]

    return {each.id: cells_of(each) for each in assignments}


def _tries(assignments: Sequence[Assignment], who: dict[str, int]) -> dict[tuple[int, int], list[_Try]]:
    """By assignment and student, in order. Homework has so many tries that the database adds up the best."""
    papers = [each.id for each in assignments if not each.is_homework]
    homework = [each.id for each in assignments if each.is_homework]
    started = select(Attempt.assignment_id, Attempt.user_id).filter_by(**who).where(Attempt.started_at.is_not(None))
    whole = started.add_columns(Attempt.score, Attempt.provisional, Attempt.penalty).order_by(Attempt.number)
    in_doubt = func.max(cast(Attempt.provisional, Integer)).label("in_doubt")
    in_time = func.coalesce(func.max(case((Attempt.penalty == 0, Attempt.score))), 0)
    gained_late = (func.max(Attempt.score) - in_time).label("gained_late")
    best = (
        started.add_columns(func.max(Attempt.score).label("score"), in_doubt, gained_late)
        .where(Attempt.assignment_id.in_(homework))
        .group_by(Attempt.assignment_id, Attempt.user_id, Attempt.position)
        .subquery()
    )
    place = best.c.assignment_id, best.c.user_id
    summed = select(*place, func.sum(best.c.score), func.max(best.c.in_doubt), func.max(best.c.gained_late)).group_by(
        *place
    )
    tries = defaultdict(list)
    statement: Any
    for statement in (whole.where(Attempt.assignment_id.in_(papers)), summed):
        for assignment_id, user_id, score, provisional, late in db.session.connection().execute(statement).all():
            tries[assignment_id, user_id].append(_Try(score, bool(provisional), bool(late)))
    return tries


class _Column:
    """Reads an assignment once for all of its cells."""

    def __init__(self, assignment: Assignment, now: datetime) -> None:
        self._assignment, self._now, self._id = assignment, now, assignment.id
        self._marks, self._rule, self._in_doubt = assignment.marks, assignment.counts, assignment.is_half_regraded
        self._is_homework, self._is_open = assignment.is_homework, now <= assignment.ends_at
        self._on_paper = assignment.on_paper

    def cell(self, member: Member, allowance: Allowance | None, tries: Sequence[_Try]) -> BookCell:
        if allowance and allowance.excused:
            return _EXCUSED
        if not tries:
            terms = Terms.of(self._assignment, member, allowance)
            if is_past(self._assignment, terms, self._now):
                return _MISSING if terms.is_owed else _NOT_SET
            # Somebody who joined late may still have sat a paper.
            return _WAITING if terms.is_owed or self._on_paper else _NOT_SET
        best, in_doubt = counted(self._rule, tries)
        if not best or best.score is None:
            return _WAITING
        if self._on_paper and in_doubt:
            return BookCell(State.UNFINISHED, best.score, None, True, self._id)
        in_doubt = in_doubt or self._in_doubt
        if self._is_homework and self._is_open_to(member, allowance):
            return BookCell(State.SO_FAR, best.score, None, in_doubt, self._id)
        percent = 100 * best.score / self._marks
        return BookCell(State.MARKED, best.score, percent, in_doubt, self._id, "late" if best.was_late else "")

    def _is_open_to(self, member: Member, allowance: Allowance | None) -> bool:
        return self._now <= Terms.of(self._assignment, member, allowance).ends_at if allowance else self._is_open


def _raised(first: Assignment, resit: Assignment, cell: BookCell, again: BookCell) -> BookCell:
    """The first sitting's `cell`, or the mark from the resit's cell, `again`, if that is better."""
    if again.state is not State.MARKED or again.score is None or cell.state is State.UNFINISHED:
        return cell
    in_doubt = cell.provisional or again.provisional
    if (score := raised_by_resit(first, cell.score if cell.script_in else None, resit, again.score)) is None:
        return cell._replace(provisional=in_doubt)
    return BookCell(State.MARKED, score, 100 * score / first.marks, in_doubt, resit.id, "resit")


def arranged(book: Gradebook, search: str, group: str, sort: str) -> list[BookLine]:
    """`sort` is "name", "group", "term" or an assignment's place, with a minus sign in front for falling order."""

    def wanted(member: Member) -> bool:
        known_as = f"{member.user.name} {member.user.username} {member.student_number}".casefold()
        return search.casefold() in known_as and group in ("", member.group)

    column = sort.removeprefix("-")

    def key(line: BookLine) -> Any:
        if column == "term":
            mark = line.term
        elif column.isdecimal() and (place := int(column[:4])) < len(line.cells):
            mark = line.cells[place].score
        else:
            return (line.member.group if column == "group" else line.member.user.name).casefold()
        return -1 if mark is None else mark

    return sorted((line for line in book.lines if wanted(line.member)), key=key, reverse=sort.startswith("-"))
