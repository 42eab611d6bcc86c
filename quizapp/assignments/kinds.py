"""What each kind of work starts from. A teacher can change any of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from quizapp.assignments.models import Release, WorkKind


@dataclass(frozen=True)
class Usual:
    title: str
    about: str
    open_for: timedelta
    questions: tuple[int, int, int]
    """How many of 2, 5 and 10 marks."""
    minutes: int | None
    release: Release
    attempts: int = 1
    hints: bool = False
    closes_practice: bool = False

    @property
    def settings(self) -> dict[str, Any]:
        own = ("minutes", "release", "attempts", "hints", "closes_practice")
        return {"counts": "best", "room_code": ""} | {name: getattr(self, name) for name in own}

    def close_after(self, opening: datetime) -> datetime:
        """By the class's clocks. What is open for days closes at the end of one."""
        close = opening + self.open_for
        return close.replace(hour=23, minute=59) if self.open_for.days else close


USUAL: dict[str, Usual] = {
    WorkKind.HOMEWORK: Usual(
        "Homework",
        "Open for a week, with no clock. Each question is marked as it is answered, with hints and three tries on"
        " fresh data. The best try counts.",
        open_for=timedelta(days=7),
        questions=(3, 2, 0),
        minutes=None,
        release=Release.ON_SUBMIT,
        attempts=3,
        hints=True,
    ),
    WorkKind.QUIZ: Usual(
        "Quiz",
        "One attempt of 25 minutes, at any time until tomorrow night. Marks and solutions come out when it closes.",
        open_for=timedelta(days=1),
        questions=(3, 1, 0),
        minutes=25,
        release=Release.AFTER_CLOSE,
    ),
    WorkKind.EXAM: Usual(
        "Exam",
        "One attempt of an hour, sat together, with practice closed meanwhile. Marks come out when you say.",
        open_for=timedelta(hours=2),
        questions=(5, 2, 1),
        minutes=60,
        release=Release.BY_TEACHER,
        closes_practice=True,
    ),
}
