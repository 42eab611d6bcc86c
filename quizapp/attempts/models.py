import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

from sqlalchemy import ForeignKey, Index, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, attribute_keyed_dict, mapped_column, relationship

from question_bank import Question
from question_bank.model.parts import NumberPart
from question_bank.render.hints import Hints
from quizapp.assignments.models import Assignment
from quizapp.database import CompressedJson, Model
from quizapp.grading.models import Grading, MarkChange, Override, Review

# A save that was sent in time may arrive late.
GRACE = timedelta(seconds=10)
_OWNED: dict[str, Any] = {"cascade": "all, delete-orphan", "passive_deletes": True}


class Kind(StrEnum):
    PRACTICE = "practice"
    GUIDED = "guided"
    MOCK = "mock"
    EXAM = "exam"


class Attempt(Model):
    """It is issued, then started, then finished, then marked. Only an exam's paper is issued before it is started."""

    __tablename__ = "attempts"
    __table_args__ = (
        UniqueConstraint("assignment_id", "user_id", "number"),
        Index(None, "user_id", "started_at"),
        Index(None, "marked_at", "deadline"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(String(24), unique=True, default=lambda: secrets.token_urlsafe(9))
    """Its name in addresses."""
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    kind: Mapped[str] = mapped_column(String(10))
    title: Mapped[str] = mapped_column(String(200))
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"))
    number: Mapped[int] = mapped_column(default=1)
    start_key: Mapped[str] = mapped_column(String(200), default="")
    """Names the press of Start, so that a second press finds the same attempt."""
    note: Mapped[str] = mapped_column(String(300), default="")
    """Why this question was picked."""
    variant: Mapped[str] = mapped_column(String(8), default="")
    """For a script on paper, its variant's code, if that is known."""
    hides_working: Mapped[bool] = mapped_column(default=False)
    started_at: Mapped[datetime | None]
    deadline: Mapped[datetime | None]
    active_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    marked_at: Mapped[datetime | None]
    revealed_at: Mapped[datetime | None]
    reopened: Mapped[bool] = mapped_column(default=False)
    interrupted: Mapped[bool] = mapped_column(default=False)
    """Its deadline passed while the server was down, and the teacher has not yet ruled on it."""
    score: Mapped[float | None]
    provisional: Mapped[bool] = mapped_column(default=False)

    assignment: Mapped[Assignment | None] = relationship()
    items: Mapped[list["Item"]] = relationship(order_by="Item.position", back_populates="attempt", **_OWNED)

    def is_in_time(self, now: datetime) -> bool:
        return self.deadline is None or now <= self.deadline + GRACE

    def is_open(self, now: datetime) -> bool:
        return self.started_at is not None and self.finished_at is None and self.is_in_time(now)

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.finished_at == self.deadline

    @property
    def is_paper(self) -> bool:
        """It has several questions to move between, and is handed in from a summary."""
        return self.kind in (Kind.MOCK, Kind.EXAM)

    @property
    def marks(self) -> int:
        return self.assignment.marks if self.assignment else sum(item.marks for item in self.items)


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
    minutes: Mapped[int]
    method: Mapped[str | None] = mapped_column(String(30))
    flagged: Mapped[bool] = mapped_column(default=False)
    seconds: Mapped[int] = mapped_column(default=0)
    """Time spent on it."""
    helped: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """For each part that was helped, how many hints were shown."""
    # These sum up the latest grading with its overrides, so that reports need not read either.
    score: Mapped[float | None]
    unaided_score: Mapped[float | None]
    slips: Mapped[list[str]] = mapped_column(default=list)
    missed_points: Mapped[list[str]] = mapped_column(default=list)
    boxes: Mapped[dict[str, Any]]
    """How each part's text is read, so that a save need not open the question."""
    frozen: Mapped[dict[str, Any]] = mapped_column(CompressedJson, deferred=True)

    attempt: Mapped[Attempt] = relationship(back_populates="items")
    answers: Mapped[dict[str, "Answer"]] = relationship(collection_class=attribute_keyed_dict("part"), **_OWNED)
    gradings: Mapped[list[Grading]] = relationship(order_by=Grading.id, **_OWNED)
    overrides: Mapped[list[Override]] = relationship(order_by=Override.id, **_OWNED)
    reviews: Mapped[list[Review]] = relationship(order_by=Review.id, **_OWNED)
    changes: Mapped[list[MarkChange]] = relationship(order_by=MarkChange.id, **_OWNED)

    @classmethod
    def issuing(cls, question: Question, position: int) -> "Item":
        described = {name: getattr(question, name) for name in ("family", "topic", "title", "marks", "minutes")}
        boxes = {
            part.id: "proportion"
            if isinstance(part, NumberPart) and question.step(part.step).is_proportion
            else part.kind
            for part in question.all_parts
        }
        return cls(position=position, frozen=question.to_json(), boxes=boxes, method=question.usual_method, **described)

    @cached_property
    def question(self) -> Question:
        return Question.from_json(self.frozen)

    @cached_property
    def hints(self) -> Hints:
        return Hints(self.question)

    @property
    def typed(self) -> dict[str, str]:
        return {part: answer.text for part, answer in self.answers.items()}


class Answer(Model):
    """What was typed in one part, exactly as typed."""

    __tablename__ = "answers"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), primary_key=True)
    part: Mapped[str] = mapped_column(String(60), primary_key=True)
    text: Mapped[str] = mapped_column(Text)
    edited_at: Mapped[datetime]


class Heartbeat(Model):
    """One row: when a server last showed, during an exam, that it could write."""

    __tablename__ = "heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
