from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, String, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from question_bank import Rules
from question_bank.model.marks import total
from quizapp.assignments.stored_plan import HasPlan
from quizapp.classes.models import Course
from quizapp.database import Model

# Work that is open for no longer than this is a test, even with no time limit.
_ONE_SITTING = timedelta(hours=12)


class Release(StrEnum):
    AFTER_CLOSE = "after_close"
    ON_SUBMIT = "on_submit"
    BY_TEACHER = "by_teacher"


class WorkKind(StrEnum):
    """Homework is marked a question at a time. A quiz and an exam differ only in their usual settings."""

    HOMEWORK = "homework"
    QUIZ = "quiz"
    EXAM = "exam"


class Assignment(HasPlan, Model):
    __tablename__ = "assignments"

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    title: Mapped[str] = mapped_column(String(120))
    kind: Mapped[str] = mapped_column(String(10), default=WorkKind.EXAM, server_default=WorkKind.EXAM)
    seed: Mapped[str] = mapped_column(String(40))
    batch: Mapped[str] = mapped_column(String(40), default="", server_default="")
    """Shared by the same work in several classes, so that a student who moves takes their marks along."""
    on_paper: Mapped[bool] = mapped_column(default=False)
    """Sat on paper, with marks typed in by the teacher."""
    zero_if_absent: Mapped[bool] = mapped_column(default=True, server_default=true())
    """Once a paper's marks are released, an empty row counts as 0. Otherwise it is left out."""
    paper_set_id: Mapped[int | None] = mapped_column(ForeignKey("paper_sets.id", ondelete="SET NULL"), index=True)
    for_everyone: Mapped[bool] = mapped_column(default=True, server_default=true())
    """Otherwise it is for `groups`, and for the students whose allowances name them."""
    groups: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    resit_of_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), index=True)
    """A resit has no column in the gradebook. It counts in this assignment's."""
    cap: Mapped[float | None]
    """The highest percentage that a resit can count for."""
    opens_at: Mapped[datetime]
    closes_at: Mapped[datetime] = mapped_column(index=True)
    late_days: Mapped[int] = mapped_column(default=0, server_default="0")
    late_penalty: Mapped[float] = mapped_column(default=0, server_default="0")
    """The percentage of its mark that late work loses, for each day or part of a day."""
    minutes: Mapped[int | None]
    attempts: Mapped[int] = mapped_column(default=1)
    """In homework, tries at each question."""
    hints: Mapped[bool] = mapped_column(default=False, server_default=false())
    counts: Mapped[str] = mapped_column(String(10), default="best")
    room_code: Mapped[str] = mapped_column(String(40), default="")
    closes_practice: Mapped[bool] = mapped_column(default=False, server_default=false())
    """While anybody is writing it, practice is closed to its class, to guests and to accounts in no class."""
    release: Mapped[str] = mapped_column(String(20), default=Release.AFTER_CLOSE)
    released_at: Mapped[datetime | None]
    weight: Mapped[float] = mapped_column(default=1)
    rules: Mapped[dict[str, Any]] = mapped_column(default=dict)
    accepted: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The teacher's accepted phrases, by the position of their question."""
    regrading: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A regrade has begun and not ended, so some scripts may still have the marks of the old rules."""
    voided: Mapped[list[int]] = mapped_column(default=list)
    recounting: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A void or a late penalty has changed, and some scripts may still have their old totals."""

    course: Mapped[Course] = relationship()

    @property
    def marks(self) -> float:
        return total(self.slots[position - 1].marks for position in self.positions)

    @property
    def positions(self) -> list[int]:
        """Of the questions that count."""
        return [position for position in range(1, len(self.slots) + 1) if position not in self.voided]

    @property
    def ends_at(self) -> datetime:
        """When late work is no longer accepted, from students with no times of their own."""
        return self.closes_at + timedelta(days=self.late_days)

    @property
    def is_homework(self) -> bool:
        return self.kind == WorkKind.HOMEWORK

    @property
    def is_timed(self) -> bool:
        return not self.is_homework and (bool(self.minutes) or self.closes_at - self.opens_at <= _ONE_SITTING)

    @property
    def is_half_regraded(self) -> bool:
        return self.regrading or self.recounting

    def rules_for(self, position: int) -> Rules:
        return rules_at(self.rules, self.accepted, position)


def rules_at(rules: dict[str, Any], accepted: dict[str, Any], position: int) -> Rules:
    return Rules.from_json(rules | {"accepted": accepted.get(str(position), ())})


class Allowance(Model):
    """How an assignment differs for one student."""

    __tablename__ = "allowances"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    named: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It is set for them by name."""
    since: Mapped[datetime | None]
    """When it became theirs, if they have changed class or group since. Lateness still goes by that."""
    opens_at: Mapped[datetime | None]
    closes_at: Mapped[datetime | None]
    extra_minutes: Mapped[int] = mapped_column(default=0)
    extra_attempts: Mapped[int] = mapped_column(default=0)
    excused: Mapped[bool] = mapped_column(default=False)
    wrong_codes: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many wrong room codes they have given in a row, and when they gave the last."""
    wrong_code_at: Mapped[datetime | None]
    admitted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A teacher has let them make their next start without the room code."""
