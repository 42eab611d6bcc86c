from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ForeignKey, String, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from question_bank import Conventions, built_in
from quizapp.accounts.models import User
from quizapp.database import Model


class Course(Model):
    """A class."""

    __tablename__ = "courses"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(120))
    time_zone: Mapped[str] = mapped_column(String(60))
    join_code: Mapped[str | None] = mapped_column(String(20), unique=True)
    best_of: Mapped[int | None]
    """The term mark counts this many of a student's best assignments. Without it, all count."""
    units: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """As they were ticked: see `units_taken`."""
    topics: Mapped[list[str]] = mapped_column(default=list)
    """The topics taught so far. Empty means all."""
    settled: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    """Those of its conventions that are not the usual ones."""
    archived: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]

    @property
    def conventions(self) -> Conventions:
        return Conventions.from_json(self.settled)

    @property
    def units_taken(self) -> list[str]:
        """With the unit of any topic that has been taught."""
        return built_in().units_among([*(self.units or [built_in().usual_unit]), *self.topics])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def shown_code(self) -> str:
        return f"{self.join_code[:4]}-{self.join_code[4:]}" if self.join_code else ""


class Member(Model):
    __tablename__ = "members"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    teaches: Mapped[bool] = mapped_column(default=False)
    student_number: Mapped[str] = mapped_column(String(80), default="")
    email: Mapped[str] = mapped_column(String(254), default="", server_default="")
    """From a roster. It only tells who they are, here and in an LMS. Nothing is sent to it."""
    group: Mapped[str] = mapped_column("tutorial_group", String(60), default="")
    joined_at: Mapped[datetime | None]
    grouped_at: Mapped[datetime | None]
    """When they last changed group. Work that had closed by one of these times is not owed."""
    removed_at: Mapped[datetime | None]
    """A removed student is out of every list. Their work is kept, so they can be put back."""
    extra_time: Mapped[int] = mapped_column(default=0, server_default="0")
    """A standing arrangement: the percentage that is added to their time in each timed assignment of this class."""
    locked: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Another class's teacher made their latest card, so it does not open this one: see `locks.py`."""

    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)
    course: Mapped[Course] = relationship()


IS_PRESENT = Member.removed_at.is_(None)
IS_STUDENT = ~Member.teaches & IS_PRESENT
"""For queries of members."""
