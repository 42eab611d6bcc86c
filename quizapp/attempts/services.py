"""Starting and finishing attempts. Each function owns its transactions, and is given the time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, bindparam, select, update

from question_bank import Question
from quizapp.attempts.marking import in_batches, is_queue_long, mark_attempts, unmarked
from quizapp.attempts.models import GRACE, HAS_AN_ANSWER, Attempt, AttemptKind, Item
from quizapp.attempts.outages import forgive
from quizapp.attempts.release import is_released, is_released_at_once
from quizapp.attempts.saving import lock_times
from quizapp.database import db, writing
from quizapp.quick_lane import leave_quick_lane

_NAVIGATION = (
    select(Item.position, Item.flagged, HAS_AN_ANSWER)
    .where(Item.attempt_id == bindparam("attempt"))
    .order_by(Item.position)
)


def start(
    user_id: int, questions: Sequence[Question], limit: timedelta | None, key: str, now: datetime, **details: Any
) -> Attempt:
    items = [Item.issuing(question, position) for position, question in enumerate(questions, 1)]
    details = {"kind": AttemptKind.PRACTICE, "title": questions[0].title} | details
    with writing() as session:
        attempt = session.scalars(select(Attempt).filter_by(user_id=user_id, start_key=key, finished_at=None)).first()
        if not (attempt and attempt.is_open(now)):
            deadline = now + limit if limit else None
            attempt = Attempt(user_id=user_id, start_key=key, started_at=now, deadline=deadline, items=items, **details)
            session.add(attempt)
    return attempt


def hand_in(attempt: Attempt, now: datetime) -> None:
    with writing(fresh=False, shared=True) as session:
        lock_times(session.connection(), attempt)
        if not attempt.finished_at:
            attempt.finished_at = min(now, attempt.deadline or now)
            forgive(attempt, now)


def close_overdue(now: datetime, *only: Any) -> None:
    overdue = (Attempt.marked_at.is_(None), Attempt.finished_at.is_(None), Attempt.deadline < now - GRACE, *only)
    if db.session.scalar(select(Attempt.id).where(*overdue).limit(1)):
        with writing() as session:
            closing = update(Attempt).where(*overdue).values(finished_at=Attempt.deadline)
            session.execute(closing, execution_options={"synchronize_session": False})
        db.session.expire_all()


def mark_again(attempt: Attempt, now: datetime) -> None:
    """Sends it back to be marked, after a change to what the marker goes by. Call it while writing."""
    attempt.marked_at = attempt.score = None
    # The new time tells a marker at work that what it read is out of date.
    attempt.active_at = max(now, (attempt.active_at or now) + timedelta.resolution)


def catch_up(attempt: Attempt, now: datetime) -> None:
    """Brings one attempt up to date, without waiting for the worker."""
    if not attempt.marked_at and not attempt.is_open(now):
        close_overdue(now, Attempt.id == attempt.id)
        mark_attempts([attempt.id], now)
        db.session.commit()
        db.session.refresh(attempt)


def mark_if_due(attempt: Attempt, now: datetime) -> bool:
    """For a student who opens an attempt that has ended. Returns whether its marks are known to be due."""
    if not attempt.finished_at:
        leave_quick_lane()
        close_overdue(now, Attempt.id == attempt.id)
    # A whole hall that hands in together is left to the workers.
    if (assignment := attempt.assignment) and (attempt.marked_at or is_queue_long()):
        return is_released_at_once(assignment)
    leave_quick_lane()
    if is_due := not assignment or is_released(assignment, now):
        catch_up(attempt, now)
    return is_due


def catch_up_student(now: datetime, *, user_id: int) -> None:
    """Closes one student's overdue attempts, and marks those that were practice or homework."""
    close_overdue(now, Attempt.user_id == user_id)
    for batch in in_batches(unmarked(Attempt.user_id == user_id, Attempt.kind != AttemptKind.EXAM)):
        mark_attempts(batch, now)


def navigation(attempt: Attempt) -> Sequence[Row[int, bool, bool]]:
    """Each question's position, whether it is flagged, and whether any of its boxes has something in it."""
    return db.session.execute(_NAVIGATION, {"attempt": attempt.id}).all()
