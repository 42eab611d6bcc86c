"""When a student may work. All arithmetic is in UTC, so a change of clocks alters nothing."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select

from quizapp.assignments.models import Allowance, Assignment
from quizapp.database import db
from quizapp.refusals import Refused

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
