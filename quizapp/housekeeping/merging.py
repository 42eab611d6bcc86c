"""Making one account of two that belong to the same student."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, select, update

from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance
from quizapp.attempts import marks
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Member
from quizapp.database import copy_of, db, writing
from quizapp.paper_sets.models import PaperSet
from quizapp.refusals import Refused


def _places(user: User) -> Sequence[Member]:
    return db.session.scalars(select(Member).filter_by(user_id=user.id)).all()


def _set_work(*users: User) -> dict[tuple[int | None, int], list[Attempt]]:
    """Their attempts at each assignment, or question of homework, in the order in which they were started."""
    theirs = select(Attempt).where(Attempt.user_id.in_([user.id for user in users]), Attempt.assignment_id.is_not(None))
    work = defaultdict(list)
    for attempt in db.session.scalars(theirs.where(Attempt.started_at.is_not(None)).order_by(Attempt.started_at)):
        work[attempt.assignment_id, attempt.position].append(attempt)
    return work


def attempt_count(user: User) -> int:
    started = select(func.count()).select_from(Attempt).filter_by(user_id=user.id)
    return db.session.scalar(started.where(Attempt.started_at.is_not(None))) or 0


def done_by_both(kept: User, dropped: User) -> list[str]:
    both = (each for each in _set_work(kept, dropped).values() if len({attempt.user_id for attempt in each}) > 1)
    return list(dict.fromkeys(attempts[0].title for attempts in both))


def check_can_merge(teacher: User, kept: User, dropped: User, now: datetime) -> None:
    if kept is dropped:
        raise Refused("Choose two different accounts.")
    if {each.course_id for each in _places(dropped)} - {each.course_id for each in _places(teacher)}:
        raise Refused(f"{dropped.signature} is also in a class that you do not teach, so keep that account instead.")
    for attempts in _set_work(kept, dropped).values():
        assignment, running = attempts[0].assignment, [each for each in attempts if each.is_open(now)]
        assert assignment
        if assignment.on_paper and attempts[1:]:
            raise Refused(
                f"Both accounts have marks for the paper {assignment.title}. Clear one row of its grid first."
            )
        if running and (assignment.is_timed or running != attempts[-1:]):
            raise Refused(f"They have not finished {assignment.title}. Merge the accounts once it is handed in.")


def merge(teacher: User, kept: User, dropped: User, now: datetime) -> None:
    with writing() as session:
        check_can_merge(teacher, kept, dropped, now)
        work, connection = _set_work(kept, dropped), session.connection()
        _merge_places(kept, dropped)
        _merge_allowances(kept, dropped)
        kept.extra_time = max(kept.extra_time, dropped.extra_time)
        connection.execute(delete(Attempt).filter_by(started_at=None).where(Attempt.user_id.in_([kept.id, dropped.id])))
        connection.execute(update(Attempt).filter_by(user_id=dropped.id, assignment_id=None).values(user_id=kept.id))
        # No two attempts may share a number even for a moment, so they go by way of negative ones.
        for sign in (-1, 1):
            for attempts in work.values():
                for number, attempt in enumerate(attempts, 1):
                    attempt.user_id, attempt.number = kept.id, sign * number
            session.flush()
        for attempt in (attempt for attempts in work.values() for attempt in attempts if attempt.marked_at):
            marks.total(attempt)
        classes = [each.course_id for each in _places(dropped)]
        for paper_set in session.scalars(select(PaperSet).where(PaperSet.course_id.in_(classes))):
            if kept.id not in paper_set.students:
                paper_set.students = [kept.id if each == dropped.id else each for each in paper_set.students]
        session.flush()
        connection.execute(delete(User).filter_by(id=dropped.id))


def _merge_places(kept: User, dropped: User) -> None:
    for theirs in _places(dropped):
        if not (own := db.session.get(Member, (theirs.course_id, kept.id))):
            db.session.add(copy_of(theirs, user_id=kept.id))
            continue
        if not own.group:
            own.group, own.grouped_at = theirs.group, theirs.grouped_at
        own.student_number, own.email = own.student_number or theirs.student_number, own.email or theirs.email
        own.joined_at = own.joined_at and theirs.joined_at and min(own.joined_at, theirs.joined_at)
        own.removed_at = own.removed_at and theirs.removed_at


def _merge_allowances(kept: User, dropped: User) -> None:
    """The more generous of the two stands."""
    for theirs in db.session.scalars(select(Allowance).filter_by(user_id=dropped.id)).all():
        if not (own := db.session.get(Allowance, (theirs.assignment_id, kept.id))):
            db.session.add(copy_of(theirs, user_id=kept.id))
            continue
        for name in ("named", "excused", "extra_minutes", "extra_attempts"):
            setattr(own, name, max(getattr(own, name), getattr(theirs, name)))
        own.opens_at = min(filter(None, (own.opens_at, theirs.opens_at)), default=None)
        own.closes_at = max(filter(None, (own.closes_at, theirs.closes_at)), default=None)
