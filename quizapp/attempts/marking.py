"""Marking attempts that have ended. Several are read, marked and stored together, at much less cost for each."""

import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import joinedload, selectinload, undefer

from question_bank import Rules
from quizapp.attempts import marks
from quizapp.attempts.models import Answer, Attempt, Item, Override, Review
from quizapp.attempts.outages import note_outage
from quizapp.database import db, writing

Grader = Callable[[Item, Rules], marks.Graded | None]

# This bounds the memory that a batch takes, and how long it holds the write lock.
_MARKS_IN_A_BATCH = 500
_MANY = 40
_IS_WAITING = Attempt.marked_at.is_(None), Attempt.finished_at.is_not(None)
_UNMARKED = select(Attempt.id).where(*_IS_WAITING)
_FAR_DOWN_THE_QUEUE = _UNMARKED.offset(bindparam("many")).limit(1)
_IS_CHOSEN = Attempt.id.in_(bindparam("attempts"))
_TO_MARK = (
    select(Attempt)
    .where(_IS_CHOSEN, *_IS_WAITING)
    .options(
        selectinload(Attempt.items).options(
            undefer(Item.frozen),
            selectinload(Item.answers).load_only(Answer.text),
            joinedload(Item.overrides),
            joinedload(Item.reviews),
        )
    )
    .execution_options(populate_existing=True)
)
_READ_TO_MARK = (Answer, Attempt, Item, Override, Review)
# Whatever changes an ended attempt's answers or questions moves `active_at`.
_STATE = (Attempt.id, Attempt.user_id, Attempt.assignment_id, Attempt.finished_at, Attempt.active_at)
_STATES = select(*_STATE).where(_IS_CHOSEN, *_IS_WAITING)
_log = logging.getLogger(__name__)


def unmarked(*only: Any, at_most: int | None = None) -> Sequence[int]:
    waiting = _UNMARKED.where(*only)
    # In no fixed order, so that several processes seldom pick the same one.
    return db.session.scalars(waiting.order_by(func.random()).limit(at_most)).all()


def is_queue_long() -> bool:
    return db.session.scalar(_FAR_DOWN_THE_QUEUE, {"many": _MANY}) is not None


def in_batches(attempt_ids: Sequence[int]) -> Iterator[list[int]]:
    """Of a size to give to `mark_attempts`."""
    worth = select(Item.attempt_id, func.sum(Item.marks)).where(Item.attempt_id.in_(attempt_ids))
    marks_of = dict(db.session.execute(worth.group_by(Item.attempt_id)).all()) if attempt_ids else {}
    batch: list[int] = []
    for each in attempt_ids:
        if batch and sum(marks_of.get(chosen, 0) for chosen in (*batch, each)) > _MARKS_IN_A_BATCH:
            yield batch
            batch = []
        batch.append(each)
    if batch:
        yield batch


def mark_attempts(attempt_ids: Sequence[int], now: datetime) -> bool:
    """An attempt that cannot be marked goes to a teacher. If even that fails it waits, and holds up no other.

    Returns False if every one of them failed in that way. A failing database raises its error.
    """
    db.session.commit()
    note_outage(now)
    if _try_marking_with(marks.graded, attempt_ids, now):
        return True
    if len(attempt_ids) > 1:
        one_by_one = [mark_attempts([each], now) for each in attempt_ids]
        return any(one_by_one)
    return _try_marking_with(_no_result, attempt_ids, now)


def _no_result(item: Item, rules: Rules) -> None:
    """In place of the marker, it leaves every question to a teacher."""


def _try_marking_with(grade: Grader, attempt_ids: Sequence[int], now: datetime) -> bool:
    try:
        _mark_with(grade, attempt_ids, now)
    except OperationalError:
        raise
    except Exception:
        db.session.rollback()
        _log.exception("Marking attempts %s failed", attempt_ids)
        return False
    return True


def _mark_with(grade: Grader, attempt_ids: Sequence[int], now: datetime) -> None:
    """Marking holds no lock, so a result is dropped if its attempt, answers or rules have changed meanwhile."""
    if not (attempts := db.session.scalars(_TO_MARK, {"attempts": attempt_ids}).all()):
        return
    rules = _rules(attempts)
    results = {}
    # One family's questions in a row run the same code on the same rubrics, which the processor then has at hand.
    for item in sorted(rules, key=lambda item: item.family):
        # The caller may have opened it before its key was corrected.
        item.close_question()
        results[item] = grade(item, rules[item])
        item.close_question()
    with writing(fresh=False):
        _forget_all_but_the_attempts()
        unchanged = _unchanged(attempts, rules)
        for attempt in unchanged:
            for item in attempt.items:
                if result := results[item]:
                    marks.record(item, result, marks.MARKER, "Marked again.", now)
                else:
                    marks.leave_to_teacher(item, now)
        marks.total(*unchanged)
        for attempt in unchanged:
            attempt.marked_at = now
    # An attempt and its items hold each other, so their answers would stay in memory long after this.
    for attempt in attempts:
        db.session.expire(attempt, ["items"])


def _forget_all_but_the_attempts() -> None:
    """So that the rules, the voids and each student's terms are read as they now are."""
    for row in db.session:
        if not isinstance(row, _READ_TO_MARK):
            db.session.expire(row)


def _unchanged(attempts: Sequence[Attempt], rules: dict[Item, Rules]) -> list[Attempt]:
    """Those that are still as they were read. Call it while writing."""
    states = set(db.session.execute(_STATES, {"attempts": [each.id for each in attempts]}))
    waiting = [each for each in attempts if tuple(getattr(each, column.key) for column in _STATE) in states]
    present = _rules(waiting)
    return [each for each in waiting if all(present[item] == rules[item] for item in each.items)]


def _rules(attempts: Sequence[Attempt]) -> dict[Item, Rules]:
    places = {item: (attempt.assignment, item.position) for attempt in attempts for item in attempt.items}
    at = {(work, position): work.rules_for(position) if work else Rules() for work, position in set(places.values())}
    return {item: at[place] for item, place in places.items()}
