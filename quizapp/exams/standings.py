"""Where students stand with assignments, and which attempt counts. Every page and export asks here."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, TypeVar

from sqlalchemy import bindparam, select

from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms, terms_for
from quizapp.assignments.services import assignments_of
from quizapp.attempts.models import Attempt
from quizapp.attempts.release import shows_marks
from quizapp.classes.models import Course, Member
from quizapp.classes.services import members_of
from quizapp.database import db

_STARTED = (
    select(Attempt)
    .where(Attempt.assignment_id == bindparam("assignment"), Attempt.started_at.is_not(None))
    .order_by(Attempt.number)
)
_STARTED_BY_ONE = _STARTED.where(Attempt.user_id == bindparam("user"))


class Scored(Protocol):
    @property
    def score(self) -> float | None: ...

    @property
    def provisional(self) -> bool: ...


S = TypeVar("S", bound=Scored)


def counted(rule: str, attempts: Sequence[S], is_known: Callable[[S], bool] = lambda _: True) -> tuple[S | None, bool]:
    """The attempt that counts so far, and whether a teacher's review could still change the mark.

    `attempts` are in order, and only marked ones for which `is_known` holds are considered.
    """
    eligible = attempts[:1] if rule == "first" else attempts
    marked = [attempt for attempt in eligible if attempt.score is not None and is_known(attempt)]
    if not marked:
        return None, False
    if rule == "best":
        return max(marked, key=lambda attempt: attempt.score or 0), any(attempt.provisional for attempt in marked)
    return marked[-1], marked[-1].provisional


@dataclass(frozen=True)
class Standing:
    """One student and one assignment."""

    assignment: Assignment
    terms: Terms
    attempts: list[Attempt]
    """Those that were started, in order."""
    now: datetime

    @property
    def current(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.is_open(self.now)), None)

    @property
    def obstacle(self) -> str:
        """Why a new attempt cannot be started, if it cannot."""
        assignment = self.assignment
        reasons = {
            "This is sat on paper.": assignment.on_paper,
            "This class has been archived.": assignment.course.archived,
            "It has not opened yet.": self.now < assignment.opens_at,
            "You have used all your attempts.": len(self.attempts) >= self.terms.attempts,
            "It has closed.": self.now >= self.terms.closes_at,
        }
        return next((reason for reason, applies in reasons.items() if applies), "")

    def shows_marks(self, attempt: Attempt) -> bool:
        return shows_marks(attempt, self.now)

    @property
    def counting(self) -> Attempt | None:
        return counted(self.assignment.counts, self.attempts)[0]

    @property
    def shown_mark(self) -> tuple[Attempt | None, bool]:
        """Of the attempts whose marks the student may see, the one that counts, and whether that is provisional."""
        attempt, in_doubt = counted(self.assignment.counts, self.attempts, self.shows_marks)
        return attempt, in_doubt or self.assignment.is_half_regraded


def standing(assignment: Assignment, user_id: int, now: datetime) -> Standing:
    attempts = db.session.scalars(_STARTED_BY_ONE, {"assignment": assignment.id, "user": user_id})
    return Standing(assignment, terms_for(assignment, user_id), list(attempts), now)


def standings_of(student: User, courses: Sequence[Course], now: datetime) -> dict[Course, list[Standing]]:
    return {course: [standing(each, student.id, now) for each in assignments_of(course)[::-1]] for course in courses}


def class_standings(assignment: Assignment, now: datetime) -> dict[Member, Standing]:
    allowed = db.session.scalars(select(Allowance).filter_by(assignment_id=assignment.id))
    allowances, attempts = {each.user_id: each for each in allowed}, defaultdict(list)
    for attempt in db.session.scalars(_STARTED, {"assignment": assignment.id}):
        attempts[attempt.user_id].append(attempt)
    return {
        each: Standing(assignment, Terms.of(assignment, allowances.get(each.user_id)), attempts[each.user_id], now)
        for each in members_of(assignment.course)
    }
