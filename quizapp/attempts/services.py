"""Starting, saving and finishing attempts. Each function is one transaction, and is given the time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from question_bank import Question, mark
from quizapp.attempts.models import GRACE, Answer, Attempt, Grading, Item
from quizapp.database import db, writing


class Closed(Exception):
    """The attempt has been handed in, or its time is up."""


@dataclass(frozen=True)
class Edit:
    text: str
    at: datetime


def start(user_id: int, questions: Sequence[Question], limit: timedelta | None, key: str, now: datetime) -> Attempt:
    items = [Item.issuing(question, position) for position, question in enumerate(questions, 1)]
    with writing() as session:
        attempt = session.scalars(select(Attempt).filter_by(user_id=user_id, start_key=key, finished_at=None)).first()
        if not (attempt and attempt.is_open(now)):
            deadline = now + limit if limit else None
            attempt = Attempt(user_id=user_id, start_key=key, started_at=now, deadline=deadline, items=items)
            session.add(attempt)
    return attempt


def save(attempt: Attempt, item: Item, edits: Mapping[str, Edit], method: str | None, now: datetime) -> None:
    """Each part keeps its newest text, whichever tab it came from and in whatever order the saves arrive."""
    with writing() as session:
        session.refresh(attempt, with_for_update=True)
        if not attempt.is_open(now):
            raise Closed
        item.method = method or item.method
        for part, edit in edits.items():
            at = min(edit.at, now)
            if part not in item.answers:
                item.answers[part] = Answer(part=part, text=edit.text, edited_at=at)
            elif at >= item.answers[part].edited_at:
                item.answers[part].text, item.answers[part].edited_at = edit.text, at


def finish(attempt: Attempt, now: datetime) -> None:
    """Marks the saved answers, once."""
    with writing() as session:
        session.refresh(attempt, with_for_update=True)
        if attempt.finished_at:
            return
        attempt.finished_at = min(now, attempt.deadline or now)
        for item in attempt.items:
            result = mark(item.question, item.typed)
            item.gradings.append(Grading(graded_at=now, result=result.to_json()))
            item.score = result.score


def finish_overdue(user_id: int, now: datetime) -> None:
    overdue = select(Attempt).filter_by(user_id=user_id, finished_at=None).where(Attempt.deadline < now - GRACE)
    for attempt in db.session.scalars(overdue).all():
        finish(attempt, now)
