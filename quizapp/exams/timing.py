"""Changing students' time once they may have started: new terms, extra minutes, reopening and time given back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms, terms_for
from quizapp.attempts import late
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course
from quizapp.database import db, write_in_turns, writing
from quizapp.digests import fingerprint, is_stale
from quizapp.exams.standings import Standing, class_standings, standing
from quizapp.refusals import Refused, Stale

_NOTICE = timedelta(minutes=1)


def change(assignment: Assignment, settings: dict[str, Any], now: datetime) -> int:
    """Returns how many attempts have a new deadline."""
    before = class_standings(assignment, now)
    with writing():
        for name, value in settings.items():
            setattr(assignment, name, value)
    moving = {
        member.user_id: before[member].terms
        for member, after in class_standings(assignment, now).items()
        if member in before and new_deadline(after, before[member].terms)
    }
    write_in_turns(moving, lambda user: _retime(standing(assignment, user, now), moving[user]))
    return len(moving)


def allow(assignment: Assignment, user_id: int, now: datetime, **allowance: Any) -> None:
    with writing() as session:
        before = terms_for(assignment, user_id)
        session.merge(Allowance(assignment_id=assignment.id, user_id=user_id, **allowance))
        _retime(standing(assignment, user_id, now), before)


def new_deadline(after: Standing, before: Terms) -> datetime | None:
    """Where a change of terms moves the student's last attempt, if it does.

    An attempt under way is never cut off with less than a minute's notice. One that ran out of time carries on, if
    it would now have time left and its solutions have not been seen.
    """
    attempt, terms, now = after.attempts[-1] if after.attempts else None, after.terms, after.now
    if not (attempt and attempt.started_at and attempt.deadline) or attempt.revealed_at:
        return None
    if attempt.finished_at and not attempt.ran_out_of_time:
        return None
    wanted = terms.deadline(attempt.started_at)
    if attempt.reopened_at:
        wanted = _own_deadline_moved(attempt.started_at, attempt.deadline, before, terms)
    wanted = max(wanted, min(attempt.deadline, now + _NOTICE))
    return wanted if wanted != attempt.deadline and wanted > now else None


def _own_deadline_moved(start: datetime, deadline: datetime, before: Terms, after: Terms) -> datetime:
    """A deadline that a teacher gave moves as far as the usual one does. An earlier close only cuts it off."""
    extra = after.extra - before.extra
    same_close = before.closes_at + extra
    gained = replace(after, closes_at=max(after.closes_at, same_close)).deadline(start) - before.deadline(start)
    latest = after.closes_at if after.closes_at < same_close else max(deadline + extra, after.closes_at)
    return min(deadline + gained, latest)


def _retime(after: Standing, before: Terms) -> None:
    if deadline := new_deadline(after, before):
        if after.current:
            after.current.deadline = deadline
        else:
            _reopen(after.attempts[-1], deadline, after.now)


def _reopen(attempt: Attempt, deadline: datetime, now: datetime) -> None:
    attempt.finished_at = attempt.marked_at = attempt.score = None
    attempt.deadline, attempt.reopened_at = deadline, now
    # They could now type it again.
    late.take_in(late.waiting_in(attempt), "the reopening", now)


def _why_not_reopen(attempt: Attempt, now: datetime) -> str:
    assert attempt.assignment
    theirs = standing(attempt.assignment, attempt.user_id, now)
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
        _reopen(attempt, now + timedelta(minutes=minutes), now)
        attempt.interrupted, attempt.lost_seconds = False, 0


def set_time_left(attempt: Attempt, minutes: int, shown: str | None, now: datetime) -> None:
    with writing():
        if not attempt.is_open(now) or is_stale(shown, fingerprint(attempt.deadline)):
            raise Stale("That attempt has ended, or its time has been changed, since you opened the page.")
        attempt.deadline, attempt.reopened_at = now + timedelta(minutes=minutes), now


def interrupted_attempts(assignment: Assignment, shown: str | None = None) -> Sequence[Attempt]:
    """Raises Stale unless they are those whose fingerprint was `shown`."""
    interrupted = select(Attempt).filter_by(assignment_id=assignment.id, interrupted=True)
    found = db.session.scalars(interrupted.order_by(Attempt.id)).all()
    if is_stale(shown, fingerprint(*(attempt.id for attempt in found))):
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
        if minutes and attempt.is_open(now):
            attempt.deadline, attempt.reopened_at = max(attempt.deadline, now) + span, now
            gained.append(attempt_id)
        elif minutes and not _why_not_reopen(attempt, now):
            _reopen(attempt, now + span, now)
            gained.append(attempt_id)

    write_in_turns([attempt.id for attempt in attempts], settle)
    return len(gained)


def with_interruptions(course: Course) -> set[int]:
    """The assignments whose marks are held until a teacher rules on lost time."""
    held = select(Assignment.id).join(Attempt).where(Assignment.course_id == course.id, Attempt.interrupted)
    return set(db.session.scalars(held))
