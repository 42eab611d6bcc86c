"""The record of forms that have been acted on, so that none acts twice."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import String, delete, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Mapped, mapped_column

from quizapp.database import Model, db, writing

_KEPT_FOR = timedelta(days=1)


class Receipt(Model):
    """Says that one form, from one page, with certain entries, has been acted on."""

    __tablename__ = "receipts"

    key: Mapped[str] = mapped_column(String(64), primary_key=True)
    at: Mapped[datetime]
    outcome: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """Where it led, its messages and whom it signed in. Empty while it is still being acted on."""


def forget_old_receipts(now: datetime) -> None:
    with writing() as session:
        session.execute(delete(Receipt).where(Receipt.at < now - _KEPT_FOR))


def take_receipt(key: str, now: datetime) -> Receipt | None:
    """None if this request now holds it. Otherwise, the receipt that an earlier one took."""
    db.session.commit()
    if earlier := db.session.get(Receipt, key, populate_existing=True):
        return earlier
    with writing() as session:
        if not (earlier := session.get(Receipt, key)):
            session.add(Receipt(key=key, at=now))
    return earlier


def close_receipt(key: str, outcome: dict[str, Any] | None, now: datetime) -> None:
    """With no outcome the form did nothing, and can be sent again."""
    db.session.rollback()
    # If the database has just failed, the sender must still be told what the view did.
    with suppress(OperationalError), writing() as session:
        closing = update(Receipt).values(outcome=outcome, at=now) if outcome else delete(Receipt)
        session.execute(closing.filter_by(key=key))
