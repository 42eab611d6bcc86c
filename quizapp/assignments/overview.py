"""Where students stand with assignments."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms, shows_marks
from quizapp.attempts.models import Attempt
from quizapp.attempts.services import finish_overdue
from quizapp.classes.models import Course
from quizapp.database import db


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


def assignments_of(course: Course) -> Sequence[Assignment]:
    return db.session.scalars(
        select(Assignment).filter_by(course_id=course.id).order_by(Assignment.opens_at, Assignment.id)
    ).all()


def standing(assignment: Assignment, user_id: int, now: datetime) -> Standing:
    return class_standings(assignment, [user_id], now)[user_id]


def standings_of(student: User, courses: Sequence[Course], now: datetime) -> dict[Course, list[Standing]]:
    finish_overdue(now, user_id=student.id)
    return {
        course: [standing(each, student.id, now) for each in reversed(assignments_of(course))] for course in courses
    }


def class_standings(assignment: Assignment, user_ids: Sequence[int], now: datetime) -> dict[int, Standing]:
    only = {"assignment_id": assignment.id} | ({"user_id": user_ids[0]} if len(user_ids) == 1 else {})
    allowances = {each.user_id: each for each in db.session.scalars(select(Allowance).filter_by(**only))}
    attempts = defaultdict(list)
    for attempt in db.session.scalars(
        select(Attempt).filter_by(**only).where(Attempt.started_at.is_not(None)).order_by(Attempt.number)
    ):
        attempts[attempt.user_id].append(attempt)
    return {
        user: Standing(assignment, Terms.of(assignment, allowances.get(user)), attempts[user], now) for user in user_ids
    }
