"""During a test, whatever shows model answers is closed: practice, revision notes and earlier solutions."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from quizapp.accounts.models import Role, User
from quizapp.assignments.models import Assignment
from quizapp.attempts.models import GRACE, Attempt
from quizapp.classes.models import Member
from quizapp.database import db


@dataclass(frozen=True)
class Lockdown:
    own_attempt: Attempt | None
    """Without it, the cause is somebody else's exam."""


def lockdown_for(user: User | None, now: datetime) -> Lockdown | None:
    if user and user.role == Role.TEACHER:
        return None
    running = Attempt.marked_at.is_(None), Attempt.finished_at.is_(None), Attempt.deadline >= now - GRACE
    own = db.session.scalars(select(Attempt).filter_by(user_id=user.id).where(*running)).all() if user else ()
    if test := next((each for each in own if each.assignment and each.assignment.is_timed), None):
        return Lockdown(test)
    closing = select(Assignment.course_id).join(Attempt).where(Assignment.closes_practice, *running).distinct()
    if not (examined := set(db.session.scalars(closing))):
        return None
    # Anybody can make a second account, so one in no class is treated as a guest.
    classes = set(db.session.scalars(select(Member.course_id).filter_by(user_id=user.id))) if user else set()
    return Lockdown(None) if not classes or classes & examined else None
