"""Gradings, overrides and changes are only ever added."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from quizapp.database import CompressedJson, Model


class _OfItem(Model):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime]


class Grading(_OfItem):
    __tablename__ = "gradings"

    result: Mapped[dict[str, Any]] = mapped_column(CompressedJson)


class Override(_OfItem):
    """A teacher's mark for one part. The latest wins, and one with no score hands the part back to the marker."""

    __tablename__ = "overrides"

    part: Mapped[str] = mapped_column(String(60))
    answer: Mapped[str] = mapped_column(Text, server_default="")
    """What was typed in it then. The mark lapses if that changes."""
    score: Mapped[float | None]
    comment: Mapped[str] = mapped_column(Text)


class Review(_OfItem):
    """A part that waits for a teacher, because the marker doubted it or the student queried it."""

    __tablename__ = "reviews"

    part: Mapped[str] = mapped_column(String(60))
    query: Mapped[str | None] = mapped_column(Text)
    settled_at: Mapped[datetime | None] = mapped_column(index=True)


class MarkChange(_OfItem):
    __tablename__ = "mark_changes"

    before: Mapped[float | None] = mapped_column("score_before")
    after: Mapped[float | None] = mapped_column("score_after")
    who: Mapped[str] = mapped_column(String(220))
    reason: Mapped[str] = mapped_column(Text)
