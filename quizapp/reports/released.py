"""Which marks may go to an LMS, by a file or by a live link. It shows students whatever it is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import select

from quizapp.assignments.models import Assignment
from quizapp.assignments.services import assignments_of
from quizapp.attempts.models import Attempt
from quizapp.attempts.release import released_among
from quizapp.classes.models import Course
from quizapp.database import db
from quizapp.reports.gradebook import BookCell, BookLine, Gradebook, State, book_of


@dataclass(frozen=True)
class Released:
    """A column is the id of an assignment that is not a resit."""

    work: list[Assignment]
    half_regraded: set[int]
    """Columns."""
    interrupted: set[tuple[int, int]]
    """Columns, each with the id of a student who is waiting for a ruling."""

    def is_settled(self, column: int, user_id: int) -> bool:
        return column not in self.half_regraded and (column, user_id) not in self.interrupted


def released_of(work: Sequence[Assignment], now: datetime) -> Released:
    released, column_of = released_among(work, now), {each.id: each.resit_of_id or each.id for each in work}
    stopped = select(Attempt.assignment_id, Attempt.user_id).where(
        Attempt.assignment_id.in_(column_of), Attempt.interrupted
    )
    return Released(
        [each for each in work if each.id in released],
        {column_of[each.id] for each in work if each.is_half_regraded},
        {(column_of[work_id or 0], user_id) for work_id, user_id in db.session.execute(stopped)},
    )


def book_for_an_lms(course: Course, work: Sequence[Assignment], now: datetime) -> Gradebook:
    """An unfinished total is no mark there."""

    def without_unfinished(line: BookLine) -> BookLine:
        cells = [cell._replace(score=None) if cell.state is State.UNFINISHED else cell for cell in line.cells]
        return replace(line, cells=cells)

    book = book_of(course, work, now)
    return replace(book, lines=list(map(without_unfinished, book.lines))) if book.unfinished else book


def released_book(course: Course, now: datetime) -> Gradebook:
    """It has no term marks, and a mark that is not settled is blank."""
    released = released_of(assignments_of(course), now)
    book = book_for_an_lms(course, [each for each in released.work if each.id not in released.half_regraded], now)

    def settled(line: BookLine) -> BookLine:
        cells = [
            cell if released.is_settled(column.id, line.member.user_id) else BookCell(State.WAITING)
            for column, cell in zip(book.assignments, line.cells, strict=True)
        ]
        return BookLine(line.member, cells, None, set())

    return replace(book, lines=list(map(settled, book.lines)))
