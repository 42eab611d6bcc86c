"""What marking gives back, and the settings that a teacher may change."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from pydantic import Field

from question_bank.model.parts import BasePart
from question_bank.model.record import Record


class Accepted(Record):
    """A phrase that a teacher has ruled to earn a point."""

    part: str
    point: str
    phrase: str = Field(min_length=1, max_length=200)


class Rules(Record):
    tolerance: float = Field(default=0, ge=0, le=0.5)
    """Also accept anything within this share of the key."""
    follow_through: bool = True
    require_working: bool = False
    accepted: tuple[Accepted, ...] = ()


class Status(StrEnum):
    RIGHT = "right"
    ROUNDED_EARLY = "rounded_early"
    FOLLOWED_THROUGH = "followed_through"
    PARTIAL = "partial"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    BLANK = "blank"

    @property
    def credited(self) -> bool:
        return self in _CREDITED


_CREDITED = frozenset({Status.RIGHT, Status.ROUNDED_EARLY, Status.FOLLOWED_THROUGH})


class PointResult(Record):
    """Why a marking point was or was not earned. `spans` are the offsets of the words that decided it."""

    id: str
    label: str
    marks: float
    earned: bool
    feedback: str = ""
    spans: tuple[tuple[int, int], ...] = ()
    rule: str | None = None


class PartResult(Record):
    score: float
    marks: float
    status: Status
    feedback: str
    key: str
    """Under the convention that the script was marked by."""
    slip: str | None = None
    points: dict[str, bool] | None = None
    reasons: tuple[PointResult, ...] | None = None
    review: bool | None = None
    doubts: tuple[str, ...] | None = None
    by_teacher: bool | None = None
    by_student: bool | None = None

    @classmethod
    def of(
        cls, part: BasePart, status: Status, feedback: str, slip: str | None = None, *, share: float = 0, key: str = ""
    ) -> Self:
        """Full marks if the status is credited, and otherwise a `share` of them."""
        score = part.marks if status.credited else share * part.marks
        return cls(score=score, marks=part.marks, status=status, feedback=feedback, key=key or part.key, slip=slip)

    @classmethod
    def of_points(
        cls,
        part: BasePart,
        reasons: Sequence[PointResult],
        doubts: Sequence[str],
        remarks: Sequence[str] = (),
        slip: str | None = None,
    ) -> Self:
        """For a written answer, which scores the points that it earned. Any doubt sends it for review."""
        earned = [reason.marks for reason in reasons if reason.earned]
        if len(earned) == len(reasons):
            score, status, summary = part.marks, Status.RIGHT, "Every point is made."
        else:
            score, summary = math.fsum(earned), f"{len(earned)} of {len(reasons)} points made."
            status = Status.PARTIAL if earned else Status.WRONG
        return cls(
            score=score,
            marks=part.marks,
            status=status,
            feedback=" ".join([summary, *remarks]),
            key=part.key,
            slip=slip,
            points={reason.id: reason.earned for reason in reasons},
            reasons=tuple(reasons),
            review=bool(doubts),
            doubts=tuple(doubts) or None,
        )


class Result(Record):
    score: float
    marks: float
    parts: dict[str, PartResult]
    method: str | None = None
    convention: str | None = None
