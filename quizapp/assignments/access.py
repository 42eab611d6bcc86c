"""Loading an assignment, or an attempt at one, for somebody who is allowed to see it."""

from flask import abort
from sqlalchemy import bindparam, select
from sqlalchemy.orm import contains_eager

from quizapp.accounts.access import me
from quizapp.assignments.models import Assignment
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.database import db

_AS_MEMBER = (
    select(Assignment)
    .join(Course)
    .join(Member)
    .options(contains_eager(Assignment.course))
    .where(
        Assignment.id == bindparam("id"), Member.user_id == bindparam("user"), Member.teaches == bindparam("teaches")
    )
)


def _as_member(assignment_id: int, *, teaches: bool) -> Assignment:
    return db.session.scalar(_AS_MEMBER, {"id": assignment_id, "user": me().id, "teaches": teaches}) or abort(404)


def taught_assignment(assignment_id: int) -> Assignment:
    return _as_member(assignment_id, teaches=True)


def assignment_to_sit(assignment_id: int) -> Assignment:
    return _as_member(assignment_id, teaches=False)


def taught_attempt(assignment_id: int, code: str) -> Attempt:
    only = {"assignment_id": taught_assignment(assignment_id).id, "code": code}
    return db.session.scalar(select(Attempt).filter_by(**only).where(Attempt.started_at.is_not(None))) or abort(404)
