import secrets
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import ForeignKey, Index, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, attribute_keyed_dict, mapped_column, relationship

from question_bank import Question, Result
from quizapp.database import Model

# A save that was sent in time may arrive late.
GRACE = timedelta(seconds=10)


class Attempt(Model):
    __tablename__ = "attempts"
    __table_args__ = (Index(None, "user_id", "started_at"), Index(None, "finished_at", "deadline"))

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(String(24), unique=True, default=lambda: secrets.token_urlsafe(9))
    """Its name in addresses."""
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    start_key: Mapped[str] = mapped_column(String(200))
    """Names the press of Start, so that a second press finds the same attempt."""
    started_at: Mapped[datetime]
    deadline: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    items: Mapped[list["Item"]] = relationship(order_by="Item.position", cascade="all, delete-orphan")

    def is_overdue(self, now: datetime) -> bool:
        return self.deadline is not None and now > self.deadline + GRACE

    def is_open(self, now: datetime) -> bool:
        return self.finished_at is None and not self.is_overdue(now)

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.finished_at == self.deadline


class Item(Model):
    """One question of an attempt, frozen as it was issued."""

    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("attempt_id", "position"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    attempt_id: Mapped[int] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"))
    position: Mapped[int]
    family: Mapped[str] = mapped_column(String(60))
    topic: Mapped[str] = mapped_column(String(30))
    title: Mapped[str] = mapped_column(String(200))
    marks: Mapped[int]
    frozen: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    method: Mapped[str | None] = mapped_column(String(30))
    score: Mapped[float | None]
    """From the latest grading, kept here so that lists need not read gradings."""

    answers: Mapped[dict[str, "Answer"]] = relationship(
        collection_class=attribute_keyed_dict("part"), cascade="all, delete-orphan"
    )
    gradings: Mapped[list["Grading"]] = relationship(order_by="Grading.id", cascade="all, delete-orphan")

    @classmethod
    def issuing(cls, question: Question, position: int) -> "Item":
        described = {name: getattr(question, name) for name in ("family", "topic", "title", "marks")}
        return cls(position=position, frozen=question.to_json(), method=question.usual_method, **described)

    @cached_property
    def question(self) -> Question:
        return Question.from_json(self.frozen)

    @property
    def typed(self) -> dict[str, str]:
        return {part: answer.text for part, answer in self.answers.items()}

    @property
    def result(self) -> Result:
        return Result.from_json(self.gradings[-1].result)


class Answer(Model):
    """What was typed in one part, exactly as typed."""

    __tablename__ = "answers"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), primary_key=True)
    part: Mapped[str] = mapped_column(String(60), primary_key=True)
    text: Mapped[str] = mapped_column(Text)
    edited_at: Mapped[datetime]


class Grading(Model):
    """One marking of an item. A new one is added, and none is ever changed."""

    __tablename__ = "gradings"

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    graded_at: Mapped[datetime]
    result: Mapped[dict[str, Any]]
