"""Setting an assignment, letting a student in and releasing its marks."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select

from question_bank.papers.plan import Plan
from quizapp.assignments.models import Allowance, Assignment
from quizapp.classes.models import Course
from quizapp.database import db, writing


def create_assignment(course: Course, plan: Plan, **settings: Any) -> Assignment:
    assignment = Assignment(course_id=course.id, plan=plan, seed=str(secrets.randbits(128)), **settings)
    with writing() as session:
        session.add(assignment)
    return assignment


def admit(assignment: Assignment, user_id: int) -> None:
    with writing() as session:
        session.merge(Allowance(assignment_id=assignment.id, user_id=user_id, admitted=True, wrong_codes=0))


def release(assignment: Assignment, now: datetime) -> None:
    with writing():
        assignment.released_at = assignment.released_at or now


def assignments_of(course: Course) -> Sequence[Assignment]:
    return db.session.scalars(
        select(Assignment).filter_by(course_id=course.id).order_by(Assignment.opens_at, Assignment.id)
    ).all()
