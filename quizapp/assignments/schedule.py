"""When a student may work. All arithmetic is in UTC, so a change of clocks alters nothing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select

from quizapp.assignments.models import Allowance, Assignment, Release
from quizapp.classes.models import Member
from quizapp.database import db
from quizapp.refusals import Refused

WRONG_CODES_ALLOWED, LOCKOUT = 10, timedelta(minutes=10)
NO_ALLOWANCE = Allowance(named=False, extra_minutes=0, extra_attempts=0, excused=False, wrong_codes=0, admitted=False)
_PLACE = (
    select(Member, Allowance)
    .where(Member.course_id == bindparam("course"), Member.user_id == bindparam("user"))
    .outerjoin(Allowance, (Allowance.user_id == Member.user_id) & (Allowance.assignment_id == bindparam("assignment")))
)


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


def shifted(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    """The same time by the class's clocks, that many days on."""
    return (moment.astimezone(zone) + timedelta(days=days)).astimezone(UTC)


@dataclass(frozen=True)
class Terms:
    """An assignment as it applies to one student."""

    is_theirs: bool
    """It is set for their class, for their group or for them by name."""
    since: datetime | None
    """When it became theirs: usually when they joined the class or, if it is for groups, their group."""
    opens_at: datetime
    closes_at: datetime
    ends_at: datetime
    """Late work is accepted until then."""
    late_penalty: float
    limit: timedelta | None
    attempts: int
    excused: bool
    extra: timedelta
    needs_code: bool
    waits_until: datetime | None
    """After too many wrong room codes."""

    @classmethod
    def of(cls, assignment: Assignment, member: Member, allowance: Allowance | None) -> Self:
        own = allowance or NO_ALLOWANCE
        extra = timedelta(minutes=own.extra_minutes + _standing_minutes(assignment, member.extra_time))
        closes_at = (own.closes_at or assignment.closes_at) + extra
        by_group = not (assignment.for_everyone or own.named)
        needs_code = bool(assignment.room_code) and not own.admitted
        last_wrong = own.wrong_code_at if own.wrong_codes >= WRONG_CODES_ALLOWED else None
        return cls(
            is_theirs=not by_group or member.group in assignment.groups,
            since=own.since or (member.grouped_at if by_group else None) or member.joined_at,
            opens_at=own.opens_at or assignment.opens_at,
            closes_at=closes_at,
            ends_at=closes_at + timedelta(days=assignment.late_days),
            late_penalty=assignment.late_penalty,
            limit=timedelta(minutes=assignment.minutes) + extra if assignment.minutes else None,
            attempts=assignment.attempts + own.extra_attempts,
            excused=own.excused,
            extra=extra,
            needs_code=needs_code,
            waits_until=last_wrong + LOCKOUT if needs_code and last_wrong else None,
        )

    @property
    def came_after(self) -> bool:
        return self.since is not None and self.since >= self.closes_at

    @property
    def is_owed(self) -> bool:
        """Whether doing nothing earns a zero."""
        return self.is_theirs and not (self.came_after or self.excused)

    def must_wait(self, now: datetime) -> bool:
        return self.waits_until is not None and now < self.waits_until

    def deadline(self, start: datetime) -> datetime:
        return min(start + self.limit, self.ends_at) if self.limit else self.ends_at

    def penalty_at(self, moment: datetime, grace: timedelta = timedelta()) -> float:
        """The percentage that an answer loses by arriving then."""
        # Somebody who came after the close could not have been in time. What they had done before is judged as it was.
        if self.since and self.closes_at <= self.since < moment:
            return 0
        days = math.ceil((moment - grace - self.closes_at) / timedelta(days=1))
        return min(100, max(days, 0) * self.late_penalty)


def is_past(assignment: Assignment, terms: Terms, now: datetime) -> bool:
    """Whether work that has not been begun has been missed. Until a paper is released, it may just not be typed in."""
    if assignment.on_paper and not assignment.zero_if_absent:
        return False
    if assignment.on_paper and assignment.release == Release.BY_TEACHER:
        return bool(assignment.released_at)
    return now > terms.closes_at


def _standing_minutes(assignment: Assignment, percent: int) -> int:
    """A test with no time limit lasts from its opening to its close."""
    if not (percent and assignment.is_timed):
        return 0
    usual = assignment.minutes or (assignment.closes_at - assignment.opens_at) / timedelta(minutes=1)
    return math.ceil(usual * percent / 100)


def place_of(assignment: Assignment, user_id: int) -> tuple[Member, Allowance | None]:
    wanted = {"course": assignment.course_id, "assignment": assignment.id, "user": user_id}
    if not (found := db.session.execute(_PLACE, wanted).first()):
        raise Refused("That student is no longer in the class.")
    return found[0], found[1]


def allowances_in(assignments: Iterable[Assignment], **who: int) -> dict[tuple[int, int], Allowance]:
    """By the ids of the assignment and the student. `who` may give one `user_id`."""
    wanted = select(Allowance).filter_by(**who).where(Allowance.assignment_id.in_([each.id for each in assignments]))
    return {(each.assignment_id, each.user_id): each for each in db.session.scalars(wanted)}


def terms_for(assignment: Assignment, user_id: int) -> Terms:
    return Terms.of(assignment, *place_of(assignment, user_id))
