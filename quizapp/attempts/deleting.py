"""Deleting attempts, a few at a time."""

from typing import Any

from sqlalchemy import delete, select

from quizapp.attempts.models import Attempt
from quizapp.database import changed_a_row, db, write_in_turns


def delete_attempts(*only: Any) -> None:
    """With all that they hold. One person may have thousands."""
    ids = db.session.scalars(select(Attempt.id).where(*only)).all()
    write_in_turns(ids, lambda each: changed_a_row(delete(Attempt).filter_by(id=each).where(*only)))
