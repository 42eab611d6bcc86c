"""Work that follows on from an assignment: a resit, and practice at one question."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment, Release, WorkKind
from quizapp.assignments.schedule import from_local, to_local
from quizapp.assignments.services import Audience, create_assignment
from quizapp.refusals import Refused

_AS_BEFORE = ("kind", "minutes", "attempts", "counts", "hints", "release", "room_code", "closes_practice")
_MARKED_AS_BEFORE = ("rules", "accepted", "voided")


def set_resit(first: Assignment, students: Collection[int], **settings: Any) -> Assignment:
    """The same kinds of question, all on fresh data. A paper is resat online."""
    plan = first.plan.on_fresh_data(range(len(first.slots)))
    usual = {name: getattr(first, name) for name in (*_AS_BEFORE, *_MARKED_AS_BEFORE)}
    if first.on_paper:
        usual |= {"minutes": plan.minutes, "release": Release.AFTER_CLOSE}
    return create_assignment(first.course, plan, _named(students), resit_of_id=first.id, **usual | settings)


def follow_up_title(assignment: Assignment, position: int) -> str:
    return f"Practice: {assignment.slots[position - 1].title}"[:120]


def set_follow_up(assignment: Assignment, position: int, students: Collection[int], now: datetime) -> Assignment:
    """Homework on one question, that does not count in the term mark."""
    usual, zone = USUAL[WorkKind.HOMEWORK], assignment.course.zone
    return create_assignment(
        assignment.course,
        assignment.plan.on_fresh_data([position - 1]),
        _named(students),
        title=follow_up_title(assignment, position),
        kind=WorkKind.HOMEWORK,
        opens_at=now,
        closes_at=from_local(usual.close_after(to_local(now, zone)).replace(second=0, microsecond=0), zone),
        weight=0,
        rules=assignment.rules,
        **usual.settings,
    )


def _named(students: Collection[int]) -> Audience:
    if not students:
        raise Refused("There is nobody to set it for.")
    return Audience(students=students)
