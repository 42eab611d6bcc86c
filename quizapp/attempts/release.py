"""When an assignment is over, and when its marks come out. Many assignments take no more queries than one."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import or_, select
from sqlalchemy.orm import contains_eager

from quizapp.assignments.models import Allowance, Assignment, Release
from quizapp.assignments.schedule import Terms
from quizapp.attempts.models import GRACE, Attempt
from quizapp.classes.models import IS_STUDENT, Member
from quizapp.database import db

_ON_OWN_TIMES = (
    select(Assignment.id, Member, Allowance)
    .join(Member, Member.course_id == Assignment.course_id)
    .join(Member.user)
    .outerjoin(Allowance, (Allowance.assignment_id == Assignment.id) & (Allowance.user_id == Member.user_id))
    .where(IS_STUDENT, or_(Member.extra_time > 0, Allowance.extra_minutes > 0, Allowance.closes_at.is_not(None)))
    .options(contains_eager(Member.user))
)
_IS_UNSETTLED = or_(Attempt.started_at.is_not(None) & Attempt.finished_at.is_(None), Attempt.interrupted)


def over_among(assignments: Collection[Assignment], now: datetime, *, for_the_excused: bool = False) -> set[int]:
    """The ids of those that have ended for the whole class.

    That waits for late work, students' own times and reopened attempts, and for a ruling on interrupted ones.
    """
    closed = {each.id: each for each in assignments if now > each.ends_at + GRACE}
    if not closed:
        return set()
    unsettled = select(Attempt.id).where(Attempt.assignment_id == Assignment.id, _IS_UNSETTLED).exists()
    over = set(db.session.scalars(select(Assignment.id).where(Assignment.id.in_(closed), ~unsettled)))
    for assignment_id, member, allowance in db.session.execute(_ON_OWN_TIMES.where(Assignment.id.in_(closed))):
        terms = Terms.of(closed[assignment_id], member, allowance)
        if terms.is_theirs and now <= terms.ends_at + GRACE and (for_the_excused or not terms.excused):
            over.discard(assignment_id)
    return over


def is_released_at_once(assignment: Assignment) -> bool:
    """Whether a script's marks come out as soon as it is marked, without waiting for the class."""
    return bool(assignment.released_at) or assignment.release == Release.ON_SUBMIT


def released_among(assignments: Collection[Assignment], now: datetime) -> set[int]:
    at_once = {each.id for each in assignments if is_released_at_once(each)}
    waiting = [each for each in assignments if each.id not in at_once and each.release == Release.AFTER_CLOSE]
    return at_once | over_among(waiting, now)


def is_released(assignment: Assignment, now: datetime) -> bool:
    return bool(released_among([assignment], now))


def with_marks_shown(attempts: Collection[Attempt], now: datetime) -> list[Attempt]:
    marked = [attempt for attempt in attempts if attempt.marked_at and not attempt.interrupted]
    released = released_among({attempt.assignment for attempt in marked if attempt.assignment}, now)
    return [attempt for attempt in marked if not attempt.assignment_id or attempt.assignment_id in released]


def shows_marks(attempt: Attempt, now: datetime) -> bool:
    return bool(with_marks_shown([attempt], now))
