"""Starting, finishing and marking attempts. Each function owns its transactions, and is given the time."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, bindparam, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import joinedload, selectinload, undefer

from question_bank import Question, Rules
from quizapp.attempts import marks
from quizapp.attempts.models import GRACE, HAS_AN_ANSWER, Attempt, AttemptKind, Item
from quizapp.attempts.outages import forgive, note_outage
from quizapp.attempts.release import is_released, is_released_at_once
from quizapp.attempts.saving import lock_times
from quizapp.database import changed_a_row, db, writing

_log = logging.getLogger(__name__)
_UNMARKED = select(Attempt.id).where(Attempt.marked_at.is_(None), Attempt.finished_at.is_not(None))
_TO_MARK = (
    select(Attempt)
    .where(Attempt.id == bindparam("attempt"), Attempt.marked_at.is_(None), Attempt.finished_at.is_not(None))
    .options(
        selectinload(Attempt.items).options(
            undefer(Item.frozen), selectinload(Item.answers), joinedload(Item.overrides), joinedload(Item.reviews)
        )
    )
    .execution_options(populate_existing=True)
)
_MANY = 40
_FAR_DOWN_THE_QUEUE = _UNMARKED.offset(bindparam("many")).limit(1)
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


def mark_attempt(attempt_id: int, now: datetime) -> None:
    """An attempt that cannot be marked goes to a teacher. Only a failing database leaves it waiting."""
    db.session.commit()
    note_outage(now)
    try:
        _mark_with(marks.graded, attempt_id, now)
    except OperationalError:
        raise
    except Exception:
        _log.exception("An attempt could not be marked, and is left to its teacher")
        db.session.rollback()
        _mark_with(lambda item, rules: None, attempt_id, now)


def _mark_with(grade: Callable[[Item, Rules], marks.Graded | None], attempt_id: int, now: datetime) -> None:
    """The marking holds no lock. It is dropped if the attempt, its answers or its rules change meanwhile."""
    if not (attempt := db.session.scalar(_TO_MARK, {"attempt": attempt_id})):
        return
    rules = _rules(attempt)
    results = list(map(grade, attempt.items, rules))
    with writing(fresh=False) as session:
        if attempt.assignment:
            session.refresh(attempt.assignment, ["rules", "accepted", "voided", "closes_at", "late_penalty"])
        times = {"marked_at": None, "finished_at": attempt.finished_at, "active_at": attempt.active_at}
        if rules == _rules(attempt) and changed_a_row(
            update(Attempt).filter_by(id=attempt_id, **times).values(marked_at=now)
        ):
            attempt.marked_at = now
            for item, result in zip(attempt.items, results, strict=True):
                if result:
                    marks.record(item, result, marks.MARKER, "Marked again.", now)
                else:
                    marks.leave_to_teacher(item, now)
            marks.total(attempt)
    # An attempt and its items hold each other, so their questions would stay in memory long after this.
    db.session.expire(attempt, ["items"])


def mark_again(attempt: Attempt, now: datetime) -> None:
    """Sends it back to be marked, after a change to what the marker goes by. Call it while writing."""
    attempt.marked_at = attempt.score = None
    # The new time tells a marker at work that what it read is out of date.
    attempt.active_at = max(now, (attempt.active_at or now) + timedelta.resolution)


def _rules(attempt: Attempt) -> list[Rules]:
    return [attempt.assignment.rules_for(item.position) if attempt.assignment else Rules() for item in attempt.items]


def unmarked(*only: Any, at_most: int | None = None) -> Sequence[int]:
    waiting = _UNMARKED.where(*only)
    # In no fixed order, so that several processes seldom pick the same one.
    return db.session.scalars(waiting.order_by(func.random()).limit(at_most)).all()


def catch_up(attempt: Attempt, now: datetime) -> None:
    """Brings one attempt up to date, without waiting for the worker."""
    if not attempt.marked_at and not attempt.is_open(now):
        close_overdue(now, Attempt.id == attempt.id)
        mark_attempt(attempt.id, now)
        db.session.commit()
        db.session.refresh(attempt)


def _is_queue_long() -> bool:
    return db.session.scalar(_FAR_DOWN_THE_QUEUE, {"many": _MANY}) is not None


def is_left_to_workers(attempt: Attempt) -> bool:
    """A whole hall that hands in together is."""
    return bool(attempt.assignment_id and attempt.finished_at and not attempt.marked_at) and _is_queue_long()


def mark_if_due(attempt: Attempt, now: datetime) -> bool:
    """For a student who opens an attempt that has ended. Returns whether its marks are known to be due."""
    if not attempt.finished_at:
        close_overdue(now, Attempt.id == attempt.id)
    if not (assignment := attempt.assignment):
        is_due = True
    elif attempt.marked_at or _is_queue_long():
        return is_released_at_once(assignment)
    else:
        is_due = is_released(assignment, now)
    if is_due:
        catch_up(attempt, now)
    return is_due


def catch_up_student(now: datetime, *, user_id: int) -> None:
    """Closes one student's overdue attempts, and marks those that were practice or homework."""
    close_overdue(now, Attempt.user_id == user_id)
    for attempt_id in unmarked(Attempt.user_id == user_id, Attempt.kind != AttemptKind.EXAM):
        mark_attempt(attempt_id, now)


def navigation(attempt: Attempt) -> Sequence[Row[int, bool, bool]]:
    """Each question's position, whether it is flagged, and whether any of its boxes has something in it."""
    return db.session.execute(_NAVIGATION, {"attempt": attempt.id}).all()
