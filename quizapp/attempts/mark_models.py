"""Gradings, overrides and changes are only ever added."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from quizapp.database import CompressedJson, Model

WHOLE_QUESTION = ""
"""In place of a part's id, for a question that the marker could not open."""


class _OfItem(Model):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime]


class Grading(_OfItem):
    __tablename__ = "gradings"

    result: Mapped[dict[str, Any]] = mapped_column(CompressedJson)


class Override(_OfItem):
    """A teacher's word on one part. The latest holds. With no score, the marker's mark counts."""

    __tablename__ = "overrides"

    part: Mapped[str] = mapped_column(String(60))
    answer: Mapped[str] = mapped_column(Text, server_default="")
    """What was typed in it then. The mark lapses if that changes."""
    score: Mapped[float | None]
    comment: Mapped[str] = mapped_column(Text)
    settles: Mapped[str] = mapped_column(String(32), default="", server_default="")
    """The fingerprint of the marker's mark and doubts that the teacher has read, so that they are not asked again."""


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
