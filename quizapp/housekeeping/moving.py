"""Moving students to another class. Their marks go with them where both classes were set the same work."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, select

from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.services import assignments_of
from quizapp.attempts import marks
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.database import copy_of, db, write_in_turns
from quizapp.exams.standings import standing
from quizapp.exams.timing import retime


def shared_work(source: Course, target: Course) -> dict[Assignment, Assignment]:
    """Each assignment of the first class that has a twin in the second."""
    twins = {each.batch: each for each in assignments_of(target) if each.batch}
    shared = {each: twins[each.batch] for each in assignments_of(source) if each.batch in twins}
    return {each: twin for each, twin in shared.items() if each.kind == twin.kind}


def work_left_behind(source: Course, target: Course, members: Collection[Member]) -> list[str]:
    """The titles of work that any of them has begun, and that the other class does not have."""
    theirs = Attempt.user_id.in_([member.user_id for member in members]), Attempt.started_at.is_not(None)
    begun, shared = set(db.session.scalars(select(Attempt.assignment_id).where(*theirs))), shared_work(source, target)
    return [each.title for each in assignments_of(source) if each.id in begun and each not in shared]


def move_students(source: Course, target: Course, members: Collection[Member], now: datetime) -> None:
    """They stay in the first class as removed students, with the work that could not go along."""
    twins, source_id, target_id = shared_work(source, target), source.id, target.id

    def move(user_id: int) -> None:
        if not (member := db.session.get(Member, (source_id, user_id))) or member.removed_at:
            return
        arrived = db.session.get(Member, (target_id, user_id))
        if not arrived:
            db.session.add(copy_of(member, course_id=target_id, group="", joined_at=now, grouped_at=None))
        elif arrived.removed_at:
            arrived.removed_at, arrived.joined_at = None, now
        # Should they be put back, they do not owe the work that has gone with them.
        member.removed_at = member.joined_at = now
        for assignment, twin in twins.items():
            _take_along(user_id, assignment, twin, now)

    write_in_turns([member.user_id for member in members], move)


def _take_along(user_id: int, assignment: Assignment, twin: Assignment, now: datetime) -> None:
    before = standing(assignment, user_id, now)
    if standing(twin, user_id, now).attempts:
        return
    if before.terms.excused:
        db.session.merge(Allowance(assignment_id=twin.id, user_id=user_id, excused=True))
    if not before.attempts:
        return
    db.session.connection().execute(delete(Attempt).filter_by(assignment_id=twin.id, user_id=user_id))
    for attempt in before.attempts:
        attempt.assignment = twin
        if attempt.marked_at:
            marks.total(attempt)
    db.session.flush()
    # The other class may close at another time. What has ended stays ended.
    if (after := standing(twin, user_id, now)).current:
        retime(after, before.terms)
