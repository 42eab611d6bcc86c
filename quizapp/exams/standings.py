"""Where students stand with assignments. The number of queries does not depend on how many there are of either."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import NO_ALLOWANCE, Terms, allowances_in, is_past, place_of
from quizapp.assignments.services import assignments_of
from quizapp.attempts.models import Attempt
from quizapp.attempts.release import is_released, released_among
from quizapp.classes.models import Course, Member
from quizapp.classes.services import members_of
from quizapp.database import copy_of, db
from quizapp.exams.counting import counted, raised_by_resit

_STARTED = select(Attempt).where(Attempt.started_at.is_not(None)).order_by(Attempt.position, Attempt.number)
_STARTED_BY_ONE = _STARTED.filter_by(assignment_id=bindparam("assignment"), user_id=bindparam("user"))


class Mark(NamedTuple):
    score: float
    provisional: bool


@dataclass(frozen=True)
class Standing:
    """One student and one assignment, or one question of homework."""

    assignment: Assignment
    member: Member
    allowance: Allowance | None
    attempts: list[Attempt]
    """Those that were started, in order."""
    now: datetime
    is_released: bool
    position: int = 0
    """Of the one question, if it is about one."""
    resits: list["Standing"] = field(default_factory=list)
    """Only `standings_of` fills this in."""

    @cached_property
    def terms(self) -> Terms:
        return Terms.of(self.assignment, self.member, self.allowance)

    def allowing(self, **allowance: Any) -> "Standing":
        return replace(self, allowance=copy_of(self.allowance or NO_ALLOWANCE, **allowance))

    def at(self, position: int) -> "Standing":
        return replace(self, position=position, attempts=[each for each in self.attempts if each.position == position])

    @property
    def pieces(self) -> list["Standing"]:
        """What is attempted as one: each question of homework, or else the whole paper."""
        # A kept list that held itself would leave a whole class in memory until garbage was next collected.
        return self._questions if self.assignment.is_homework and not self.position else [self]

    @cached_property
    def _questions(self) -> list["Standing"]:
        return [self.at(position) for position in self.assignment.positions]

    @property
    def applies(self) -> bool:
        """Work that they have begun stays theirs, whatever group they are in now."""
        return self.terms.is_theirs or bool(self.attempts)

    @property
    def current(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.is_open(self.now)), None)

    @property
    def has_attempts_left(self) -> bool:
        return any(len(piece.attempts) < self.terms.attempts for piece in self.pieces)

    @property
    def obstacle(self) -> str:
        """Why a new attempt cannot be started, if it cannot."""
        assignment = self.assignment
        reasons = {
            "This is sat on paper.": assignment.on_paper,
            "This class has been archived.": assignment.course.archived,
            "It has not opened yet.": self.now < self.terms.opens_at,
            "That question has been voided.": self.position in assignment.voided,
            f"You have used all your {'tries' if assignment.is_homework else 'attempts'}.": not self.has_attempts_left,
            "It has closed.": self.now >= self.terms.ends_at,
        }
        return next((reason for reason, applies in reasons.items() if applies), "")

    @property
    def finished_pieces(self) -> int:
        return sum(any(not each.is_open(self.now) for each in piece.attempts) for piece in self.pieces)

    @property
    def is_finished(self) -> bool:
        return self.finished_pieces == len(self.pieces) and (self.assignment.is_homework or not self.current)

    @property
    def is_to_do(self) -> bool:
        is_untried = any(not piece.attempts for piece in self.pieces)
        return self.terms.is_owed and is_untried and not self.obstacle

    @property
    def is_missed(self) -> bool:
        return is_past(self.assignment, self.terms, self.now) and self.terms.is_owed and not self.attempts

    @property
    def is_half_entered(self) -> bool:
        """Their row of marks from paper has an empty cell, so its total is not their mark."""
        return self.assignment.on_paper and any(attempt.provisional for attempt in self.attempts)

    def shows_marks(self, attempt: Attempt) -> bool:
        return bool(attempt.marked_at) and self.is_released and not attempt.interrupted

    @property
    def with_news(self) -> Attempt | None:
        """An attempt on which a teacher has said something that the student can read, and has not."""
        return next((each for each in self.attempts if each.news and self.shows_marks(each)), None)

    @property
    def counting(self) -> list[Attempt]:
        """The attempt that counts, for each piece that has one."""
        return self._counted(lambda _: True)[0]

    @property
    def shown_counting(self) -> list[Attempt]:
        return self._counted(self.shows_marks)[0]

    @property
    def mark(self) -> Mark | None:
        return self._mark(lambda _: True)

    @property
    def shown_mark(self) -> Mark | None:
        """From the attempts whose marks the student may see."""
        return None if self.is_half_entered else self._mark(self.shows_marks)

    @property
    def shown_resit(self) -> Mark | None:
        """What a resit has raised their mark to, if one has, and they may see both."""
        own = None if self.terms.excused else self.shown_mark
        if self.attempts and not (own or self.terms.excused):
            return None
        raised = [
            Mark(score, mark.provisional)
            for each in self.resits
            if (mark := each.shown_mark) and not (each.terms.excused or each.is_open_homework)
            if (score := raised_by_resit(self.assignment, own.score if own else None, each.assignment, mark.score))
            is not None
        ]
        return max(raised, default=None)

    @property
    def is_open_homework(self) -> bool:
        return self.assignment.is_homework and self.now <= self.terms.ends_at

    def _counted(self, is_known: Callable[[Attempt], bool]) -> tuple[list[Attempt], bool]:
        found = [counted(self.assignment.counts, piece.attempts, is_known) for piece in self.pieces]
        return [attempt for attempt, _ in found if attempt], any(in_doubt for _, in_doubt in found)

    def _mark(self, is_known: Callable[[Attempt], bool]) -> Mark | None:
        attempts, in_doubt = self._counted(is_known)
        score = math.fsum(attempt.score or 0 for attempt in attempts)
        voided = (each for each in self.attempts if each.position in self.assignment.voided)
        tried_a_void = any(each.marked_at and is_known(each) for each in voided)
        return Mark(score, in_doubt or self.assignment.is_half_regraded) if attempts or tried_a_void else None


def standing(assignment: Assignment, user_id: int, now: datetime) -> Standing:
    attempts = list(db.session.scalars(_STARTED_BY_ONE, {"assignment": assignment.id, "user": user_id}))
    return Standing(assignment, *place_of(assignment, user_id), attempts, now, is_released(assignment, now))


def _standings(
    assignments: Sequence[Assignment], members: Sequence[Member], now: datetime, **who: int
) -> list[Standing]:
    ids, attempts, released = [each.id for each in assignments], defaultdict(list), released_among(assignments, now)
    allowances = allowances_in(assignments, **who)
    for attempt in db.session.scalars(_STARTED.filter_by(**who).where(Attempt.assignment_id.in_(ids))):
        attempts[attempt.assignment_id, attempt.user_id].append(attempt)
    return [
        Standing(
            each, member, allowances.get(key := (each.id, member.user_id)), attempts[key], now, each.id in released
        )
        for each in assignments
        for member in members
        if member.course_id == each.course_id
    ]


def standings_of(student: User, courses: Sequence[Course], now: datetime) -> list[Standing]:
    """With all the work that applies to them in these classes, oldest first."""
    members = db.session.scalars(select(Member).filter_by(user_id=student.id)).all()
    found = _standings(assignments_of(*courses), members, now, user_id=student.id)
    by_id = {each.assignment.id: each for each in found}
    for each in found:
        if each.applies and (first := by_id.get(each.assignment.resit_of_id or 0)):
            first.resits.append(each)
    return [each for each in found if each.applies or each.resits]


def class_standings(assignment: Assignment, now: datetime) -> dict[Member, Standing]:
    """Of every student in the class, whether or not it applies to them."""
    return {each.member: each for each in _standings([assignment], members_of(assignment.course), now)}


class Neighbours(NamedTuple):
    place: int
    scripts: int
    before: int | None
    after: int | None


def neighbours(assignment: Assignment, user_id: int) -> Neighbours | None:
    """Where a student comes among those with a marked script, by name, and the ids of those on each side."""
    marked = select(Attempt.user_id).filter_by(assignment_id=assignment.id).where(Attempt.marked_at.is_not(None))
    with_scripts = {user_id, *db.session.scalars(marked)}
    ids = [None, *(each.user_id for each in members_of(assignment.course) if each.user_id in with_scripts), None]
    if user_id not in ids:
        return None
    place = ids.index(user_id)
    return Neighbours(place, len(ids) - 2, ids[place - 1], ids[place + 1])
