"""Changing students' time once they may have started: new terms, extra minutes, reopening and time given back."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select, update

from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms, terms_for
from quizapp.assignments.services import name_students
from quizapp.attempts import late, marks
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course
from quizapp.classes.sharing import places_under
from quizapp.database import db, write_in_turns, writing
from quizapp.digests import fingerprint, is_stale
from quizapp.exams.standings import Standing, class_standings, standing, standings_of
from quizapp.grading.regrading import recount
from quizapp.refusals import Refused, Stale

# A page that is left alone takes up to a minute to hear of a new deadline.
_NOTICE = timedelta(minutes=2)


def change(
    assignment: Assignment, settings: dict[str, Any], now: datetime, named: Collection[int] | None = None
) -> int:
    """Returns how many students have a new deadline. `named` replaces the students whom it is set for by name."""
    before = {member.user_id: each.terms for member, each in class_standings(assignment, now).items()}
    with writing() as session:
        charged = _lateness(assignment)
        for name, value in settings.items():
            setattr(assignment, name, value)
        if named is not None:
            name_students(assignment, named)
        assignment.recounting |= _lateness(assignment) != charged
        renamed = Attempt.assignment_id == assignment.id, Attempt.title != assignment.title
        session.connection().execute(update(Attempt).where(*renamed).values(title=assignment.title))
    db.session.expire_all()
    moving = [
        member.user_id
        for member, after in class_standings(assignment, now).items()
        if member.user_id in before and new_deadlines(after, before[member.user_id])
    ]
    write_in_turns(moving, lambda user: retime(standing(assignment, user, now), before[user]))
    if assignment.recounting:
        recount(assignment)
    return len(moving)


def _lateness(assignment: Assignment) -> object:
    """All of an assignment that a late penalty depends on."""
    return assignment.late_penalty and (
        assignment.late_penalty,
        assignment.opens_at,
        assignment.closes_at,
        assignment.minutes,
    )


def allow(assignment: Assignment, user_id: int, now: datetime, **allowance: Any) -> None:
    with writing() as session:
        before = terms_for(assignment, user_id)
        session.merge(Allowance(assignment_id=assignment.id, user_id=user_id, **allowance))
        retime(standing(assignment, user_id, now), before)


def set_extra_time(teacher: User, student: User, percent: int, now: datetime) -> None:
    """The standing arrangement. It applies at once, in all this teacher's classes and in no others."""
    with writing():
        places = places_under(teacher, student)
        courses = [each.course for each in places if not each.removed_at]
        before = {each.assignment.id: each.terms for each in standings_of(student, courses, now)}
        for place in places:
            place.extra_time = percent
        for after in standings_of(student, courses, now):
            retime(after, before[after.assignment.id])


def end_attempts(course_id: int, user_id: int, now: datetime) -> None:
    """Their time runs out now, so `bring_up_to_date` can let them carry on. Call it while writing."""
    in_class = Attempt.assignment_id.in_(select(Assignment.id).filter_by(course_id=course_id))
    for attempt in db.session.scalars(select(Attempt).filter_by(user_id=user_id, finished_at=None).where(in_class)):
        if attempt.is_open(now):
            attempt.deadline = attempt.finished_at = min(now, attempt.deadline or now)


def bring_up_to_date(student: User, courses: Sequence[Course], now: datetime) -> None:
    """Gives attempts the deadlines and penalties of the student's terms as they now are. Call it while writing."""
    for each in standings_of(student, courses, now):
        retime(each, each.terms)


def new_deadlines(after: Standing, before: Terms) -> dict[Attempt, datetime]:
    """Where a change of terms moves the student's last attempts, if it does.

    An attempt under way is never cut off without notice. One that ran out of time carries on, if it
    would now have time left and its solutions have not been seen.
    """
    latest = {attempt.position: attempt for attempt in after.attempts}.values()
    return {each: moved for each in latest if (moved := _new_deadline(each, before, after.terms, after.now))}


def _new_deadline(attempt: Attempt, before: Terms, after: Terms, now: datetime) -> datetime | None:
    if not (attempt.started_at and attempt.deadline) or attempt.revealed_at:
        return None
    if attempt.finished_at and not attempt.ran_out_of_time:
        return None
    wanted = after.deadline(attempt.started_at)
    if attempt.reopened_at:
        wanted = _own_deadline_moved(attempt.started_at, attempt.deadline, before, after)
    wanted = max(wanted, min(attempt.deadline, now + _NOTICE))
    return wanted if wanted != attempt.deadline and wanted > now else None


def _own_deadline_moved(start: datetime, deadline: datetime, before: Terms, after: Terms) -> datetime:
    """A deadline that a teacher gave moves as far as the usual one does. An earlier close only cuts it off."""
    extra = after.extra - before.extra
    same_end = before.ends_at + extra
    gained = replace(after, ends_at=max(after.ends_at, same_end)).deadline(start) - before.deadline(start)
    latest = after.ends_at if after.ends_at < same_end else max(deadline + extra, after.ends_at)
    return min(deadline + gained, latest)


def retime(after: Standing, before: Terms) -> None:
    """Brings deadlines and late penalties into line with new terms. Call it while writing."""
    for attempt, deadline in new_deadlines(after, before).items():
        if attempt.is_open(after.now):
            attempt.deadline = deadline
        else:
            _reopen(attempt, deadline, after.now)
    if after.assignment.late_penalty:
        for attempt in after.attempts:
            if attempt.marked_at:
                marks.total(attempt)


def _give_time(attempt: Attempt, deadline: datetime, now: datetime) -> None:
    attempt.on_given_time = True
    if not attempt.is_open(now):
        _reopen(attempt, deadline, now)
    attempt.deadline, attempt.reopened_at = deadline, now


def _reopen(attempt: Attempt, deadline: datetime, now: datetime) -> None:
    attempt.finished_at = attempt.marked_at = attempt.score = None
    attempt.deadline, attempt.reopened_at = deadline, now
    # They could now type it again.
    late.take_in(late.waiting_in(attempt), "the reopening", now)


def _why_not_reopen(attempt: Attempt, now: datetime) -> str:
    assert attempt.assignment
    theirs = standing(attempt.assignment, attempt.user_id, now).at(attempt.position)
    reasons = {
        "It was sat on paper.": attempt.assignment.on_paper,
        "They are writing now, so their time is unchanged. Give them extra minutes instead.": theirs.current,
        "They have made a later attempt.": theirs.attempts[-1] is not attempt,
        "This student has seen the solutions. Give them another attempt instead.": attempt.revealed_at,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


def reopen(attempt: Attempt, minutes: int, now: datetime) -> None:
    with writing():
        if reason := _why_not_reopen(attempt, now):
            raise Refused(reason)
        _give_time(attempt, now + timedelta(minutes=minutes), now)
        attempt.interrupted, attempt.lost_seconds = False, 0


def set_time_left(attempt: Attempt, minutes: int, shown: str | None, now: datetime) -> None:
    with writing():
        if not attempt.is_open(now) or is_stale(shown, fingerprint(attempt.deadline)):
            raise Stale("That attempt has ended, or its time has been changed, since you opened the page.")
        _give_time(attempt, now + timedelta(minutes=minutes), now)


def interruption_state(attempts: Sequence[Attempt]) -> str:
    return fingerprint(*(attempt.id for attempt in attempts))


def interrupted_attempts(assignment: Assignment, shown: str | None = None) -> Sequence[Attempt]:
    """Raises Stale unless they are those whose `interruption_state` was `shown`."""
    interrupted = select(Attempt).filter_by(assignment_id=assignment.id, interrupted=True)
    found = db.session.scalars(interrupted.order_by(Attempt.id)).all()
    if is_stale(shown, interruption_state(found)):
        raise Stale("The attempts affected have changed since you looked" if found else "That was already settled")
    return found


def settle_interruption(attempts: Sequence[Attempt], minutes: int, now: datetime) -> int:
    """Adds the minutes to attempts under way and reopens the others. 0 lets them stand. Returns how many gained."""
    gained, span = [], timedelta(minutes=minutes)

    def settle(attempt_id: int) -> None:
        attempt = db.session.get(Attempt, attempt_id)
        if not (attempt and attempt.interrupted and attempt.deadline):
            return
        attempt.interrupted, attempt.lost_seconds = False, 0
        if minutes and ((is_open := attempt.is_open(now)) or not _why_not_reopen(attempt, now)):
            _give_time(attempt, (max(attempt.deadline, now) if is_open else now) + span, now)
            gained.append(attempt_id)

    write_in_turns([attempt.id for attempt in attempts], settle)
    return len(gained)
