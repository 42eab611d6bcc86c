"""When a student may work, and when marks come out. All arithmetic is in UTC, so a change of clocks alters nothing."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, or_, select

from quizapp.assignments.models import Allowance, Assignment, Release
from quizapp.attempts.models import GRACE, Attempt
from quizapp.database import db
from quizapp.errors import Refused

WRONG_CODES_ALLOWED, LOCKOUT = 10, timedelta(minutes=10)
_ALLOWANCE = select(Allowance).filter_by(assignment_id=bindparam("assignment"), user_id=bindparam("user"))


def from_local(local: datetime, zone: ZoneInfo) -> datetime:
    """A time that happens twice is taken as the first."""
    if not 2000 <= local.year <= 2200:
        raise Refused("Give a year from 2000 to 2200.")
    moment = local.replace(tzinfo=zone).astimezone(UTC)
    if to_local(moment, zone) != local:
        raise Refused(f"{local:%H:%M} does not exist on that day in {zone.key}, because the clocks go forward.")
    return moment


def to_local(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)


@dataclass(frozen=True)
class Terms:
    """An assignment as it applies to one student."""

    closes_at: datetime
    limit: timedelta | None
    attempts: int
    excused: bool
    extra: timedelta
    needs_code: bool
    locked_until: datetime | None
    """After too many wrong room codes."""

    @classmethod
    def of(cls, assignment: Assignment, allowance: Allowance | None) -> Self:
        extra = timedelta(minutes=allowance.extra_minutes if allowance else 0)
        limit = timedelta(minutes=assignment.minutes) + extra if assignment.minutes else None
        attempts = assignment.attempts + (allowance.extra_attempts if allowance else 0)
        needs_code = bool(assignment.room_code) and not (allowance and allowance.admitted)
        last_wrong = allowance.wrong_code_at if allowance and allowance.wrong_codes >= WRONG_CODES_ALLOWED else None
        locked_until = last_wrong + LOCKOUT if needs_code and last_wrong else None
        excused = bool(allowance and allowance.excused)
        return cls(assignment.closes_at + extra, limit, attempts, excused, extra, needs_code, locked_until)

    def is_locked_out(self, now: datetime) -> bool:
        return self.locked_until is not None and now < self.locked_until

    def deadline(self, start: datetime) -> datetime:
        return min(start + self.limit, self.closes_at) if self.limit else self.closes_at


def terms_for(assignment: Assignment, user_id: int) -> Terms:
    return Terms.of(assignment, db.session.scalar(_ALLOWANCE, {"assignment": assignment.id, "user": user_id}))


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
