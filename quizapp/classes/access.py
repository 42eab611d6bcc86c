"""Loading a class, or one of its students, for somebody who is allowed to see it."""

from flask import abort

from quizapp.accounts.access import me
from quizapp.classes.models import Course, Member
from quizapp.database import db


def _membership(course_id: int, user_id: int, *, teaches: bool) -> Member:
    member = db.session.get(Member, (course_id, user_id))
    return member if member and member.teaches == teaches else abort(404)


def taught_course(course_id: int) -> Course:
    return _membership(course_id, me().id, teaches=True).course


def taught_student(course_id: int, user_id: int) -> Member:
    return _membership(taught_course(course_id).id, user_id, teaches=False)
