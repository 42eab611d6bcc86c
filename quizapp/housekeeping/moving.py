"""Moving students to another class. Their marks go with them where both classes were set the same work."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, select

from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import NO_ALLOWANCE
from quizapp.assignments.services import assignments_of
from quizapp.attempts import marks
from quizapp.attempts.models import Attempt
from quizapp.attempts.services import mark_again
from quizapp.classes.models import Course, Member
from quizapp.classes.sharing import carry_over
from quizapp.database import copy_of, db, write_in_turns
from quizapp.exams.standings import Standing, standing, standings_of
from quizapp.exams.timing import bring_up_to_date, end_attempts
from quizapp.grading.corrections import corrected_items
from quizapp.housekeeping.renumbering import gather
from quizapp.housekeeping.work import unsat_copy


def shared_work(source: Course, target: Course) -> dict[Assignment, Assignment]:
    """Each assignment of the first class that has a twin in the second."""
    twins = {(each.batch, each.kind): each for each in assignments_of(target)}
    return {each: twins[each.batch, each.kind] for each in assignments_of(source) if (each.batch, each.kind) in twins}


def work_left_behind(source: Course, target: Course, members: Collection[Member]) -> list[str]:
    """The titles of work that any of them has begun, and whose marks cannot go along."""
    theirs = Attempt.user_id.in_([member.user_id for member in members]), Attempt.started_at.is_not(None)
    begun = set(db.session.scalars(select(Attempt.assignment_id).where(*theirs)))
    shared = shared_work(source, target)
    going = {each.id for each, twin in shared.items() if not (twin.on_paper and twin.id in begun)}
    return [
        each.title for each in assignments_of(source) if each.id in begun and (each.resit_of_id or each.id) not in going
    ]


def moved_away(course: Course, members: Collection[Member]) -> list[Member]:
    """Those of them who have marks in another class's twins of this one's work."""
    batches = select(Assignment.batch).filter_by(course_id=course.id)
    twins = select(Assignment.id).where(Assignment.batch.in_(batches), Assignment.course_id != course.id)
    begun = select(Attempt.user_id).where(Attempt.assignment_id.in_(twins), Attempt.started_at.is_not(None))
    with_marks = set(db.session.scalars(begun))
    return [member for member in members if member.user_id in with_marks]


def move_students(source: Course, target: Course, members: Collection[Member], now: datetime) -> None:
    """They stay in the first class as removed students, with the work that could not go along."""

    def move(user_id: int) -> None:
        if not (member := db.session.get(Member, (source.id, user_id))) or member.removed_at:
            return
        _arrive(member, target, now)
        twins = {each.id: twin for each, twin in shared_work(source, target).items()}
        for before in standings_of(member.user, [source], now):
            assignment = before.assignment
            twin = twins.get(assignment.id)
            if not twin and (first := twins.get(assignment.resit_of_id or 0)):
                twin = _resit_like(assignment, first)
            if twin:
                _take_along(before, twin)
        end_attempts(source.id, user_id, now)
        member.removed_at = now

    write_in_turns([member.user_id for member in members], move)


def _arrive(member: Member, target: Course, now: datetime) -> None:
    """Nobody owes work that closed while they were in another class."""
    earlier = db.session.get(Member, (target.id, member.user_id))
    if not earlier:
        db.session.add(copy_of(member, course_id=target.id, group="", joined_at=now, grouped_at=None))
    else:
        for each in standings_of(member.user, [target], now):
            if earlier.removed_at and each.is_missed and each.terms.closes_at > earlier.removed_at:
                _excuse(each)
        # Their marks come too, so a lock on them must.
        earlier.removed_at, earlier.locked = None, earlier.locked or member.locked
    carry_over(target.id, [member.user_id])
    if earlier:
        bring_up_to_date(member.user, [target], now)


def _excuse(theirs: Standing) -> None:
    db.session.merge(Allowance(assignment_id=theirs.assignment.id, user_id=theirs.member.user_id, excused=True))


def _resit_like(resit: Assignment, first: Assignment) -> Assignment:
    twin = unsat_copy(resit, course_id=first.course_id, resit_of_id=first.id, released_at=resit.released_at, groups=[])
    db.session.add(twin)
    db.session.flush()
    return twin


def _take_along(before: Standing, twin: Assignment) -> None:
    """Moves their attempts and allowance to the twin, where they are marked as that class's are."""
    source, user_id, now = before.assignment, before.member.user_id, before.now
    there = standing(twin, user_id, now)
    if twin.on_paper and there.attempts:
        return
    if before.attempts or (before.allowance and not there.allowance):
        db.session.merge(_allowance_in(twin, before))
    if not before.attempts:
        return
    db.session.connection().execute(delete(Attempt).filter_by(assignment_id=twin.id, user_id=user_id, started_at=None))
    gather(before.attempts + there.attempts, assignment_id=twin.id)
    is_marked_otherwise = (source.rules, source.accepted) != (twin.rules, twin.accepted)
    if any(slot.is_corrected for slot in twin.slots):
        for item, question in corrected_items(twin, twin.plan, Attempt.user_id == user_id):
            item.reissue(question)
            is_marked_otherwise = True
    for attempt in before.attempts:
        if is_marked_otherwise and attempt.finished_at:
            mark_again(attempt, now)
        elif attempt.marked_at:
            marks.total(attempt)
    # Should they be put back, they do not owe what has gone with them.
    _excuse(before)


def _allowance_in(twin: Assignment, before: Standing) -> Allowance:
    """A move takes no time from work that they have begun, and neither brings nor lifts a late penalty."""
    source = before.assignment
    own = copy_of(before.allowance or NO_ALLOWANCE, assignment_id=twin.id, user_id=before.member.user_id)
    if before.attempts and not twin.on_paper:
        own.since = before.terms.since or source.opens_at
        if source.closes_at > twin.closes_at or any(each.penalty for each in before.attempts):
            own.closes_at = own.closes_at or source.closes_at
        if own.closes_at == twin.closes_at:
            own.closes_at = None
    return own
