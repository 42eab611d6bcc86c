"""Making one account of two that belong to the same student."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, select, update

from quizapp.accounts.models import Role, User
from quizapp.assignments.models import Allowance
from quizapp.assignments.schedule import NO_ALLOWANCE
from quizapp.attempts.models import Attempt
from quizapp.classes.locks import locked_classes
from quizapp.classes.models import Member
from quizapp.classes.services import courses_of, members_of
from quizapp.classes.sharing import carry_over, other_teachers_of, places_under
from quizapp.database import copy_of, db, writing
from quizapp.exams.standings import standings_of
from quizapp.exams.timing import bring_up_to_date
from quizapp.housekeeping.renumbering import gather
from quizapp.paper_sets.models import PaperSet
from quizapp.platforms.identities import check_one_platform, move_identities, reached_from_an_lms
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


def check_can_merge(asker: User, kept: User, dropped: User, now: datetime) -> None:
    """The `asker` is a teacher, or a student who has shown that both accounts are theirs."""
    if kept is dropped:
        raise Refused("Choose two different accounts.")
    if {each.course_id for each in _places(dropped)} - {each.course_id for each in _places(asker)}:
        raise Refused(f"{dropped.signature} is also in a class that you do not teach, so keep that account instead.")
    if reached_from_an_lms([dropped]):
        _check_lms_may_open(asker, kept)
    check_one_platform(kept, dropped)
    for attempts in _set_work(kept, dropped).values():
        assignment, running = attempts[0].assignment, [each for each in attempts if each.is_open(now)]
        assert assignment
        if assignment.on_paper and len(attempts) > 1:
            raise Refused(
                f"Both accounts have marks for the paper {assignment.title}. Clear one row of its grid first."
            )
        if running and (assignment.is_timed or running != attempts[-1:]):
            raise Refused("One of them has work under way. Merge the accounts once it is handed in.")


def _check_lms_may_open(asker: User, kept: User) -> None:
    """That is a way in which no later card takes away, so it must not be had from a card or by one teacher's word."""
    if asker.role == Role.TEACHER and other_teachers_of([kept], asker):
        raise Refused(
            f"{kept.signature} is also in a class that you do not teach, so you cannot let an LMS open their account."
            " The student can link it, under Account."
        )
    if locked_classes(kept):
        raise Refused(f"A class of {kept.signature} is locked since a reset. Its teacher must unlock it first.")


def merge(asker: User, kept: User, dropped: User, now: datetime) -> None:
    with writing() as session:
        check_can_merge(asker, kept, dropped, now)
        work, connection = _set_work(kept, dropped), session.connection()
        _merge_allowances(kept, dropped, now)
        _merge_places(kept, dropped)
        _merge_extra_time(asker, kept, dropped)
        move_identities(dropped, kept)
        connection.execute(delete(Attempt).filter_by(started_at=None).where(Attempt.user_id.in_([kept.id, dropped.id])))
        connection.execute(update(Attempt).filter_by(user_id=dropped.id, assignment_id=None).values(user_id=kept.id))
        gather((attempt for attempts in work.values() for attempt in attempts), user_id=kept.id)
        bring_up_to_date(kept, courses_of(kept), now)
        classes = [each.course_id for each in _places(dropped)]
        for paper_set in session.scalars(select(PaperSet).where(PaperSet.course_id.in_(classes))):
            if kept.id not in paper_set.students:
                paper_set.students = [kept.id if each == dropped.id else each for each in paper_set.students]
        session.flush()
        connection.execute(delete(User).filter_by(id=dropped.id))


def _merge_places(kept: User, dropped: User) -> None:
    for theirs in _places(dropped):
        if not (own := db.session.get(Member, (theirs.course_id, kept.id))):
            db.session.add(copy_of(theirs, user_id=kept.id, locked=False))
            carry_over(theirs.course_id, [kept.id])
            continue
        if not own.group:
            own.group, own.grouped_at = theirs.group, theirs.grouped_at
        own.student_number = own.student_number or theirs.student_number
        own.email = own.email or theirs.email
        # None wins in both: it means having been there from the start, and not having been removed.
        own.joined_at = own.joined_at and theirs.joined_at and min(own.joined_at, theirs.joined_at)
        own.removed_at = own.removed_at and theirs.removed_at


def _merge_extra_time(asker: User, kept: User, dropped: User) -> None:
    """As if it were given again: by the teacher who merges them, or else by those of the class that has it."""
    for theirs in _places(dropped):
        teachers = [each.user for each in members_of(theirs.course, teaching=True)]
        for teacher in [asker] if asker.role == Role.TEACHER else teachers:
            for place in places_under(teacher, kept):
                place.extra_time = max(place.extra_time, theirs.extra_time)


def _merge_allowances(kept: User, dropped: User, now: datetime) -> None:
    """The more generous terms stand. An excuse does so only if it hides no work of the other account's."""
    courses = [each.course for each in _places(dropped)]
    of_kept = {each.assignment.id: each for each in standings_of(kept, courses, now)}
    for theirs in standings_of(dropped, courses, now):
        assignment = theirs.assignment
        both = [theirs, of_kept[assignment.id]] if assignment.id in of_kept else [theirs]
        if not any(each.allowance for each in both):
            continue
        allowances = [each.allowance or NO_ALLOWANCE for each in both]
        if worked := [each for each in both if each.attempts]:
            excused = all(each.terms.excused for each in worked)
        else:
            excused = any(each.excused for each in allowances)
        opens_at = min(each.opens_at or assignment.opens_at for each in allowances)
        closes_at = max(each.closes_at or assignment.closes_at for each in allowances)
        db.session.merge(
            Allowance(
                assignment_id=assignment.id,
                user_id=kept.id,
                named=any(each.named for each in allowances),
                since=min((each.since for each in allowances if each.since), default=None),
                opens_at=None if opens_at == assignment.opens_at else opens_at,
                closes_at=None if closes_at == assignment.closes_at else closes_at,
                extra_minutes=max(each.extra_minutes for each in allowances),
                extra_attempts=max(each.extra_attempts for each in allowances),
                excused=excused,
            )
        )
