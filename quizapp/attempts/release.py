"""When an assignment is over, and when its marks come out."""

from datetime import datetime, timedelta

from sqlalchemy import func, or_, select

from quizapp.assignments.models import Allowance, Assignment, Release
from quizapp.attempts.models import GRACE, Attempt
from quizapp.database import db


def is_released(assignment: Assignment, now: datetime) -> bool:
    if assignment.released_at or assignment.release == Release.ON_SUBMIT:
        return True
    return assignment.release == Release.AFTER_CLOSE and is_over(assignment, now)


def is_over(assignment: Assignment, now: datetime, *, for_the_excused: bool = False) -> bool:
    """For the whole class. It waits for extra time and reopened attempts, and for a ruling on interrupted ones."""
    if now <= assignment.closes_at + GRACE:
        return False
    longest = select(func.max(Allowance.extra_minutes)).filter_by(assignment_id=assignment.id)
    extra = db.session.scalar(longest if for_the_excused else longest.filter_by(excused=False))
    unsettled = or_(Attempt.started_at.is_not(None) & Attempt.finished_at.is_(None), Attempt.interrupted)
    waiting = db.session.scalar(select(Attempt.id).filter_by(assignment_id=assignment.id).where(unsettled).limit(1))
    return now > assignment.closes_at + timedelta(minutes=extra or 0) + GRACE and not waiting


def shows_marks(attempt: Attempt, now: datetime) -> bool:
    if not attempt.marked_at:
        return False
    return not attempt.assignment or (not attempt.interrupted and is_released(attempt.assignment, now))
