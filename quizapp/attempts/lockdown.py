"""During a test, whatever shows model answers is closed: practice, revision notes and earlier solutions."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from quizapp.accounts.models import Role, User
from quizapp.assignments.models import Assignment
from quizapp.attempts.models import GRACE, Attempt, AttemptKind
from quizapp.classes.locks import locked_classes
from quizapp.classes.models import IS_PRESENT, Member
from quizapp.database import db


class Lockdown(Exception):
    def __init__(self, own_attempt: Attempt | None = None, *, is_locked: bool = False) -> None:
        self.own_attempt = own_attempt
        """Without it, the cause is somebody else's exam."""
        self.is_locked = is_locked
        """Their card does not open its class. So it is neither named nor linked to."""


def check_no_lockdown(user: User | None, now: datetime) -> None:
    if user and user.role == Role.TEACHER:
        return
    running = Attempt.marked_at.is_(None), Attempt.finished_at.is_(None), Attempt.deadline >= now - GRACE
    being_sat = select(Attempt).filter_by(kind=AttemptKind.EXAM).where(*running).options(joinedload(Attempt.assignment))
    own = db.session.scalars(being_sat.filter_by(user_id=user.id)).all() if user else ()
    for attempt in own:
        if attempt.assignment and attempt.assignment.is_timed:
            raise Lockdown(attempt, is_locked=attempt.assignment.course_id in locked_classes(attempt.user))
    closing = select(Assignment.course_id).join(Attempt).where(Assignment.closes_practice, *running).distinct()
    if not (examined := set(db.session.scalars(closing))):
        return
    # Anybody can make a second account, so one in no class is treated as a guest.
    theirs = select(Member.course_id).filter_by(user_id=user and user.id).where(IS_PRESENT)
    classes = set(db.session.scalars(theirs)) if user else set()
    if not classes or classes & examined:
        raise Lockdown
