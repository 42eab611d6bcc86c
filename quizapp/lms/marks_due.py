"""What an LMS's gradebook should hold: the marks that the students themselves can see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from question_bank.model.rounding import rounded
from quizapp.assignments.models import Assignment
from quizapp.assignments.services import assignments_of, students_in
from quizapp.database import db
from quizapp.lms.links import columns_of
from quizapp.lms.models import Connection
from quizapp.platforms.models import Identity
from quizapp.reports.gradebook import State
from quizapp.reports.released import book_for_an_lms, released_of


class Mark(NamedTuple):
    score: float | None
    out_of: float
    is_provisional: bool = False
    is_so_far: bool = False


class Due(NamedTuple):
    column_id: int
    identity_id: int
    shown: Mark
    actual: Mark
    """With unreleased work counted too."""


def marks_due(connection: Connection, now: datetime) -> Iterator[Due]:
    """Nothing is said of a mark that is between two states: half regraded, or interrupted and waiting for a ruling."""
    columns = columns_of(connection)
    linked = {each.id for each in columns.values()}
    work = [each for each in assignments_of(connection.course) if (each.resit_of_id or each.id) in linked]
    if not work:
        return
    identities = defaultdict(list)
    present = Identity.user_id.in_(students_in(connection.course_id))
    for each in db.session.scalars(select(Identity).filter_by(platform_id=connection.platform_id).where(present)):
        identities[each.user_id].append(each.id)
    released, known = released_of(work, now), set(identities)
    actual = _marks(connection, work, known, now)
    shown = actual if released.work == work else _marks(connection, released.work, known, now)
    for column, assignment in columns.items():
        no_mark = Mark(None, assignment.marks)
        for user_id, identity_ids in identities.items():
            place = assignment.id, user_id
            if released.is_settled(*place):
                for identity_id in identity_ids:
                    yield Due(column.id, identity_id, shown.get(place, no_mark), actual.get(place, no_mark))


def _marks(
    connection: Connection, work: Sequence[Assignment], known: set[int], now: datetime
) -> dict[tuple[int, int], Mark]:
    """By assignment and student. `known` has the students whom the LMS knows."""
    book, marks = book_for_an_lms(connection.course, work, now), {}
    for place, assignment in enumerate(book.assignments):
        cells = {line.member.user_id: line.cells[place] for line in book.lines}
        # Somebody who seems to have missed it may have done it from an account that is not yet linked.
        zeros_wait = any(cell.script_in and user_id not in known for user_id, cell in cells.items())
        for user_id, cell in cells.items():
            if cell.score is not None and not (zeros_wait and cell.state is State.MISSING):
                mark = Mark(rounded(cell.score, 4), assignment.marks, cell.provisional, cell.state is State.SO_FAR)
                marks[assignment.id, user_id] = mark
    return marks
