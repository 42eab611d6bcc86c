"""Loading an assignment, or an attempt at one, for its teacher."""

from flask import abort
from sqlalchemy import select

from quizapp.assignments.models import Assignment
from quizapp.attempts.models import Attempt
from quizapp.classes.access import taught_course
from quizapp.database import db


def taught_assignment(assignment_id: int) -> Assignment:
    assignment = db.session.get(Assignment, assignment_id) or abort(404)
    taught_course(assignment.course_id)
    return assignment


def taught_attempt(assignment_id: int, code: str) -> Attempt:
    only = {"assignment_id": taught_assignment(assignment_id).id, "code": code}
    return db.session.scalar(select(Attempt).filter_by(**only).where(Attempt.started_at.is_not(None))) or abort(404)
