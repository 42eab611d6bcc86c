"""Copying a class for another year, and deleting one."""

import secrets
from datetime import date, datetime

from sqlalchemy import delete

from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment
from quizapp.assignments.schedule import shifted, to_local
from quizapp.assignments.services import assignments_of
from quizapp.assignments.trying_plans import tried
from quizapp.classes.models import Course, Member
from quizapp.classes.services import every_student, new_join_code
from quizapp.database import copy_of, writing
from quizapp.housekeeping.students import delete_students
from quizapp.housekeeping.work import unsat_copy


def work_to_copy(course: Course) -> list[Assignment]:
    """Not marks from paper, resits, or other work that is only for students by name."""
    online = (each for each in assignments_of(course) if not (each.on_paper or each.resit_of_id))
    return [each for each in online if each.for_everyone or each.groups]


def first_day(course: Course) -> date | None:
    work = work_to_copy(course)
    return to_local(work[0].opens_at, course.zone).date() if work else None


def copy_course(course: Course, teacher: User, name: str, starts: date, now: datetime) -> Course:
    """All its work moves by the same number of days, so that the first opens on `starts`."""
    days = (starts - (first_day(course) or starts)).days
    join_code = course.join_code and new_join_code()
    copy = copy_of(course, id=None, name=name, join_code=join_code, archived=False, created_at=now)
    work = [
        unsat_copy(
            each,
            batch=secrets.token_hex(8),
            opens_at=shifted(each.opens_at, days, course.zone),
            closes_at=shifted(each.closes_at, days, course.zone),
        )
        for each in work_to_copy(course)
    ]
    for assignment in work:
        if assignment.outline.conventions != course.conventions:
            assignment.plan = tried(assignment.plan, course.conventions)
    with writing() as session:
        session.add(Member(course=copy, user_id=teacher.id, teaches=True))
        for assignment in work:
            assignment.course = copy
        session.add_all(work)
    return copy


def delete_course(course: Course) -> None:
    course_id = course.id
    delete_students(course, every_student(course))
    with writing() as session:
        session.connection().execute(delete(Course).filter_by(id=course_id))
