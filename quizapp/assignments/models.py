from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, String, false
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


class Assignment(HasPlan, Model):
    __tablename__ = "assignments"

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    title: Mapped[str] = mapped_column(String(120))
    seed: Mapped[str] = mapped_column(String(40))
    on_paper: Mapped[bool] = mapped_column(default=False)
    """Sat on paper, with marks typed in by the teacher."""
    opens_at: Mapped[datetime]
    closes_at: Mapped[datetime]
    minutes: Mapped[int | None]
    attempts: Mapped[int] = mapped_column(default=1)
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
    """A question has been voided or restored, and some scripts may still have their old totals."""

    course: Mapped[Course] = relationship()

    @property
    def marks(self) -> float:
        return total(slot.marks for position, slot in enumerate(self.slots, 1) if position not in self.voided)

    @property
    def is_timed(self) -> bool:
        return bool(self.minutes) or self.closes_at - self.opens_at <= _ONE_SITTING

    @property
    def is_half_regraded(self) -> bool:
        return self.regrading or self.recounting

    def rules_for(self, position: int) -> Rules:
        return rules_at(self.rules, self.accepted, position)


def rules_at(rules: dict[str, Any], accepted: dict[str, Any], position: int) -> Rules:
    return Rules.from_json(rules | {"accepted": accepted.get(str(position), ())})


class Allowance(Model):
    """What one student gets beyond the assignment's own terms."""

    __tablename__ = "allowances"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    extra_minutes: Mapped[int] = mapped_column(default=0)
    extra_attempts: Mapped[int] = mapped_column(default=0)
    excused: Mapped[bool] = mapped_column(default=False)
    wrong_codes: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many wrong room codes they have given in a row, and when they gave the last."""
    wrong_code_at: Mapped[datetime | None]
    admitted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A teacher has let them make their next start without the room code."""
