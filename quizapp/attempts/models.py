import secrets
import zlib
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

from sqlalchemy import ForeignKey, Index, String, Text, UniqueConstraint, exists, false, func
from sqlalchemy.orm import Mapped, attribute_keyed_dict, mapped_column, relationship

from question_bank import Question
from question_bank.kinds import kind_of
from question_bank.model.marks import total
from question_bank.render.hints import Hints
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment
from quizapp.database import CompressedJson, Model, TidyMarks, packed, unpacked

# A save that was sent in time may arrive late.
GRACE = timedelta(seconds=10)
FROM_THE_QUESTION = ("family", "topic", "title", "marks", "minutes")
"""What an item copies from its question, so that lists need not open that."""
WHOLE_QUESTION = ""
"""In place of a part's id, for a question that the marker could not open."""
_OWNED: dict[str, Any] = {"cascade": "all, delete-orphan", "passive_deletes": True}


def is_in_time(deadline: datetime | None, now: datetime) -> bool:
    return deadline is None or now <= deadline + GRACE


class AttemptKind(StrEnum):
    PRACTICE = "practice"
    GUIDED = "guided"
    MOCK = "mock"
    EXAM = "exam"
    HOMEWORK = "homework"
    """One try at one question."""
    REDO = "redo"
    """One step of a question again, on fresh figures."""


class Attempt(Model):
    """It is issued, then started, then finished, then marked. Only an exam's paper is issued before it is started."""

    __tablename__ = "attempts"
    __table_args__ = (
        UniqueConstraint("assignment_id", "user_id", "position", "number"),
        Index(None, "user_id", "started_at"),
        Index(None, "marked_at", "deadline"),
        # Abandoned practice is never marked, and must not be read each time that work is looked for.
        Index(None, "marked_at", "finished_at"),
        # A class's reports are made from these two alone. Saving an answer changes neither.
        Index(None, "user_id", "assignment_id"),
        Index(
            "ix_attempts_scores",
            *("assignment_id", "user_id", "position", "score", "penalty", "provisional"),
            *("started_at", "finished_at", "interrupted"),
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(String(24), unique=True, default=lambda: secrets.token_urlsafe(9))
    """Its name in addresses."""
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    kind: Mapped[str] = mapped_column(String(10))
    title: Mapped[str] = mapped_column(String(200))
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"))
    position: Mapped[int] = mapped_column(default=0, server_default="0")
    """In homework, that of its one question. Otherwise 0."""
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
    answered_at: Mapped[datetime | None]
    """Once it is marked, the last of its start and the changes to its answers. Lateness goes by this."""
    finished_at: Mapped[datetime | None]
    marked_at: Mapped[datetime | None]
    revealed_at: Mapped[datetime | None]
    reopened_at: Mapped[datetime | None]
    """When a teacher last gave it a deadline of its own."""
    on_given_time: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A teacher gave this attempt its minutes, so using them is not being late."""
    interrupted: Mapped[bool] = mapped_column(default=False)
    """It lost time while nothing could be saved, and the teacher has not yet ruled on that."""
    lost_seconds: Mapped[int] = mapped_column(default=0, server_default="0")
    score: Mapped[float | None]
    penalty: Mapped[float] = mapped_column(default=0, server_default="0")
    """The percentage that lateness has taken off `score`."""
    provisional: Mapped[bool] = mapped_column(default=False)
    comment: Mapped[str] = mapped_column(Text, default="", server_default="")
    """A teacher's, on the whole script."""
    news: Mapped[list[int]] = mapped_column(default=list, server_default="[]")
    """The positions at which a teacher has said something that the student has not seen. 0 is the whole script."""

    user: Mapped[User] = relationship(viewonly=True)
    assignment: Mapped[Assignment | None] = relationship()
    items: Mapped[list["Item"]] = relationship(order_by="Item.position", back_populates="attempt", **_OWNED)

    def is_open(self, now: datetime) -> bool:
        return self.started_at is not None and self.finished_at is None and is_in_time(self.deadline, now)

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.finished_at == self.deadline

    @property
    def is_provisional(self) -> bool:
        return self.provisional or bool(self.assignment and self.assignment.is_half_regraded)

    @property
    def is_multi_question(self) -> bool:
        """It has several questions to move between, and is handed in from a summary."""
        return self.kind in (AttemptKind.MOCK, AttemptKind.EXAM)

    @property
    def has_hints(self) -> bool:
        is_homework = self.kind == AttemptKind.HOMEWORK
        return self.kind in (AttemptKind.GUIDED, AttemptKind.REDO) or bool(
            is_homework and self.assignment and self.assignment.hints
        )

    @property
    def marks(self) -> float:
        if not self.assignment:
            return total(item.marks for item in self.items)
        return self.assignment.slots[self.position - 1].marks if self.position else self.assignment.marks


class _OfItem(Model):
    """Gradings, overrides and changes are only ever added."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime]


class Grading(_OfItem):
    __tablename__ = "gradings"

    result: Mapped[dict[str, Any]] = mapped_column(CompressedJson)


class Override(_OfItem):
    """A teacher's word on one part or, in practice, the student's own. The latest holds.

    With no score, the marker's mark counts.
    """

    __tablename__ = "overrides"

    part: Mapped[str] = mapped_column(String(60))
    answer: Mapped[str] = mapped_column(Text, server_default="")
    """What was typed in it then. The mark lapses if that changes."""
    score: Mapped[float | None]
    comment: Mapped[str] = mapped_column(Text)
    settles: Mapped[str] = mapped_column(String(32), default="", server_default="")
    """The fingerprint of the marker's mark and doubts that the teacher has read, so that they are not asked again."""
    own_points: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """In practice, the points that the student claims. The comment is then their rewording, if they made one."""


class Review(_OfItem):
    """A part that waits for a teacher, because the marker doubted it or the student queried it."""

    __tablename__ = "reviews"

    part: Mapped[str] = mapped_column(String(60))
    query: Mapped[str | None] = mapped_column(Text)
    replies: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """What teachers have answered to the query, in order."""
    settled_at: Mapped[datetime | None] = mapped_column(index=True)


class MarkChange(_OfItem):
    __tablename__ = "mark_changes"

    before: Mapped[float | None] = mapped_column("score_before")
    after: Mapped[float | None] = mapped_column("score_after")
    who: Mapped[str] = mapped_column(String(220))
    reason: Mapped[str] = mapped_column(Text)


class Item(Model):
    """One question of an attempt, frozen as it was issued."""

    __tablename__ = "items"
    __table_args__ = (
        UniqueConstraint("attempt_id", "position"),
        # A class's marks by topic are added up from this alone, without reading the questions.
        Index("ix_items_marks_by_topic", "attempt_id", "topic", "position", "marks", "unaided_score"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    attempt_id: Mapped[int] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"))
    position: Mapped[int]
    family: Mapped[str] = mapped_column(String(60))
    topic: Mapped[str] = mapped_column(String(30))
    title: Mapped[str] = mapped_column(String(200))
    marks: Mapped[float] = mapped_column(TidyMarks)
    minutes: Mapped[int]
    method: Mapped[str | None] = mapped_column(String(30))
    flagged: Mapped[bool] = mapped_column(default=False)
    seconds: Mapped[int] = mapped_column(default=0)
    """Time spent on it."""
    helped: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """For each part that was helped, how many hints were shown."""
    # These sum up the latest grading with its overrides, so that reports need not read either.
    score: Mapped[float | None]
    """In a marked attempt, None means that a teacher has still to give the mark."""
    unaided_score: Mapped[float | None]
    is_self_marked: Mapped[bool] = mapped_column(default=False, server_default=false())
    slips: Mapped[list[str]] = mapped_column(default=list)
    missed_points: Mapped[list[str]] = mapped_column(default=list)
    missed_parts: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """In words, the parts that were left blank or that a teacher marked down."""
    boxes: Mapped[dict[str, Any]]
    """How each part's text is read, so that a save need not open the question."""
    frozen: Mapped[bytes] = mapped_column(deferred=True)
    """The question, packed. It is empty for a script on paper, whose questions are kept with its set."""

    attempt: Mapped[Attempt] = relationship(back_populates="items")
    answers: Mapped[dict[str, "Answer"]] = relationship(collection_class=attribute_keyed_dict("part"), **_OWNED)
    late_answers: Mapped[dict[str, "LateAnswer"]] = relationship(
        collection_class=attribute_keyed_dict("part"), back_populates="item", **_OWNED
    )
    gradings: Mapped[list[Grading]] = relationship(order_by=Grading.id, **_OWNED)
    overrides: Mapped[list[Override]] = relationship(order_by=Override.id, **_OWNED)
    reviews: Mapped[list[Review]] = relationship(order_by=Review.id, **_OWNED)
    changes: Mapped[list[MarkChange]] = relationship(order_by=MarkChange.id, **_OWNED)

    @classmethod
    def issuing(cls, question: Question, position: int) -> "Item":
        described = {name: getattr(question, name) for name in FROM_THE_QUESTION}
        boxes = {part.id: kind_of(part).box(part, question) for part in question.all_parts}
        frozen = packed(question.to_json())
        return cls(position=position, frozen=frozen, boxes=boxes, method=question.usual_method, **described)

    def reissue(self, question: Question) -> None:
        """With a corrected key."""
        new = self.issuing(question, self.position)
        self.frozen, self.boxes, self.question = new.frozen, new.boxes, question

    @property
    def question_json(self) -> dict[str, Any]:
        """Empty if it is damaged."""
        try:
            return unpacked(self.frozen)
        except (zlib.error, ValueError, TypeError):
            return {}

    @cached_property
    def question(self) -> Question:
        return Question.from_json(self.question_json)

    def close_question(self) -> None:
        """Frees its memory, until it is next asked for."""
        vars(self).pop("question", None)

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
    changed_at: Mapped[datetime | None]
    """When other text last arrived, outside time that a teacher gave."""


HAS_AN_ANSWER = exists().where(Answer.item_id == Item.id, func.trim(Answer.text) != "")
"""For a query of items."""


class LateAnswer(Model):
    """Text that reached the server after its attempt had closed. It counts only if a teacher accepts it."""

    __tablename__ = "late_answers"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), primary_key=True)
    part: Mapped[str] = mapped_column(String(60), primary_key=True)
    text: Mapped[str] = mapped_column(Text)
    edited_at: Mapped[datetime]
    """By the word of the student's device."""
    arrived_at: Mapped[datetime]
    accepted: Mapped[bool | None]
    """None while it waits for a teacher."""

    item: Mapped[Item] = relationship(back_populates="late_answers")


class Heartbeat(Model):
    """One row: when a server last showed, during an exam, that it could write."""

    __tablename__ = "heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
