"""Text that arrives after its attempt has closed, as when it was typed offline. It is kept for a teacher to rule on."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import groupby

from sqlalchemy import bindparam, exists, select
from sqlalchemy.orm import contains_eager, selectinload, undefer

from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts.models import Answer, Attempt, Item, LateAnswer
from quizapp.attempts.saving import Changes, Closed, Edit, lock_times, save
from quizapp.database import db, writing

_LATE = select(LateAnswer).join(Item).join(Attempt).order_by(Attempt.id, Item.position, LateAnswer.part)
# Late text lapses once its box has a newer answer that came in time.
_UNACCEPTED = (
    LateAnswer.accepted.is_not(True),
    ~exists().where(
        Answer.item_id == LateAnswer.item_id, Answer.part == LateAnswer.part, Answer.edited_at > LateAnswer.edited_at
    ),
)
_UNACCEPTED_IN_ONE = _LATE.where(Attempt.id == bindparam("attempt"), *_UNACCEPTED)


def save_or_keep(
    attempt: Attempt, item: Item, changes: Changes, arrival: datetime, read_clock: Callable[[], datetime]
) -> dict[str, str] | None:
    """Returns the text that now stands in each edited part, or None if the attempt has closed."""
    try:
        return save(attempt, item, changes, arrival, read_clock() - arrival)
    except Closed:
        is_reopened = changes.edits and not _keep(attempt, item, changes.edits, arrival)
        return save_or_keep(attempt, item, changes, arrival, read_clock) if is_reopened else None


def _keep(attempt: Attempt, item: Item, edits: Mapping[str, Edit], now: datetime) -> bool:
    """Returns False, and keeps nothing, if the attempt has meanwhile been reopened."""
    with writing(shared=True) as session:
        lock_times(session.connection(), attempt)
        session.expire(item, ["answers", "late_answers"])
        if attempt.is_open(now):
            return False
        if attempt.assignment and attempt.assignment.on_paper:
            return True
        for part, edit in edits.items():
            stored, earlier = item.answers.get(part), item.late_answers.get(part)
            if any(each and each.edited_at > edit.at for each in (stored, earlier)):
                continue
            if edit.text == (stored.text if stored else ""):
                item.late_answers.pop(part, None)
            elif not earlier or edit.text != earlier.text:
                late = item.late_answers[part] = earlier or LateAnswer(part=part)
                late.text, late.edited_at, late.arrived_at = edit.text, edit.at, now
                # Practice has no teacher to wait for.
                late.accepted = None if attempt.assignment and not is_afterthought(late, attempt) else False
        if attempt.marked_at:
            marks.total(attempt)
    return True


def is_afterthought(late: LateAnswer, attempt: Attempt) -> bool:
    """Typed in another tab, after the student had a try at homework marked. That is what the next try is for."""
    was_sent = bool(attempt.position) and not attempt.ran_out_of_time
    return was_sent and attempt.finished_at is not None and late.edited_at > attempt.finished_at


def unaccepted_in(attempt: Attempt) -> Sequence[LateAnswer]:
    return db.session.scalars(_UNACCEPTED_IN_ONE, {"attempt": attempt.id}).all()


def waiting_in(attempt: Attempt) -> list[LateAnswer]:
    return [each for each in unaccepted_in(attempt) if each.accepted is None]


def unaccepted_by_attempt(assignment: Assignment) -> dict[Attempt, list[LateAnswer]]:
    whole = contains_eager(LateAnswer.item).options(
        undefer(Item.frozen), selectinload(Item.answers), contains_eager(Item.attempt).joinedload(Attempt.user)
    )
    found = db.session.scalars(_LATE.where(Attempt.assignment_id == assignment.id, *_UNACCEPTED).options(whole))
    return {attempt: list(theirs) for attempt, theirs in groupby(found, key=lambda each: each.item.attempt)}


def students_waiting(assignment: Assignment) -> set[int]:
    waiting = select(Attempt.user_id).select_from(LateAnswer).join(Item).join(Attempt)
    return set(db.session.scalars(waiting.filter_by(assignment_id=assignment.id).where(LateAnswer.accepted.is_(None))))


def take_in(late_answers: Sequence[LateAnswer], who: str, now: datetime) -> None:
    """Makes them the answers. Call it while writing, and see that the attempt is marked afterwards."""
    for late in late_answers:
        answer = late.item.answers.get(late.part) or Answer(part=late.part)
        reason = f"Accepted late text in place of “{answer.text or ''}”: “{late.text}”."
        marks.log_change(late.item, late.item.score, late.item.score, who, reason, now)
        answer.text, answer.edited_at, late.accepted = late.text, late.edited_at, True
        answer.changed_at = answer.changed_at if late.item.attempt.on_given_time else late.edited_at
        late.item.answers[late.part] = answer
