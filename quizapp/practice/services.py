import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from question_bank import Family, generate, list_families
from quizapp.attempts import services as attempts
from quizapp.attempts.models import Attempt
from quizapp.database import db

PAGE_SIZE = 30


def families_for(pick: str) -> list[Family]:
    """`pick` is a family's id, or a topic and marks such as "ranks:5" or "any:10"."""
    return [f for f in list_families() if pick in (f.id, f"{f.topic}:{f.marks}", f"any:{f.marks}")]


def start_practice(user_id: int, choices: Sequence[Family], *, timed: bool, key: str, now: datetime) -> Attempt:
    question = generate(secrets.choice(choices))
    limit = timedelta(minutes=question.minutes) if timed else None
    return attempts.start(user_id, [question], limit, key, now)


def history(user_id: int, page: int, now: datetime) -> tuple[Sequence[Attempt], bool]:
    """One page of attempts, newest first, and whether there are older ones."""
    attempts.finish_overdue(now, user_id=user_id)
    newest = (
        select(Attempt)
        .filter_by(user_id=user_id)
        .where(Attempt.started_at.is_not(None))
        .order_by(Attempt.started_at.desc(), Attempt.id.desc())
    )
    found = db.session.scalars(
        newest.options(selectinload(Attempt.items)).offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    ).all()
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE
