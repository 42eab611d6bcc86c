"""Deleting attempts, and a student with them."""

from typing import Any

from sqlalchemy import delete, select

from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance, Assignment
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Member
from quizapp.classes.services import is_in_other_courses
from quizapp.database import changed_a_row, db, write_in_turns, writing


def delete_attempts(*only: Any) -> None:
    """With all that they hold. One person may have thousands."""
    ids = db.session.scalars(select(Attempt.id).where(*only)).all()
    write_in_turns(ids, lambda each: changed_a_row(delete(Attempt).filter_by(id=each).where(*only)))


def delete_student(member: Member) -> None:
    """Everything of theirs goes, except what belongs to another class."""
    user_id, keeps_account = member.user_id, is_in_other_courses(member)
    assignments = select(Assignment.id).filter_by(course_id=member.course_id)
    delete_attempts(Attempt.user_id == user_id, *[Attempt.assignment_id.in_(assignments)] if keeps_account else [])
    with writing() as session:
        if not is_in_other_courses(member):
            session.execute(delete(User).filter_by(id=user_id))
            return
        for table in (Attempt, Allowance):
            session.execute(delete(table).filter_by(user_id=user_id).where(table.assignment_id.in_(assignments)))
        session.delete(member)
