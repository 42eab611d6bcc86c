"""Setting an assignment, saying whom it is for, letting a student in and releasing its marks."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import insert, select, update
from sqlalchemy.orm import joinedload

from question_bank.papers.plan import Plan
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.trying_plans import tried
from quizapp.classes.models import IS_STUDENT, Course, Member
from quizapp.database import db, writing


@dataclass(frozen=True)
class Audience:
    """With no groups and no students it is the whole class."""

    groups: Collection[str] = ()
    students: Collection[int] = ()

    @property
    def settings(self) -> dict[str, Any]:
        return {"for_everyone": not (self.groups or self.students), "groups": sorted(self.groups)}


WHOLE_CLASS = Audience()


def new_seed() -> str:
    return str(secrets.randbits(128))


def create_assignment(
    course: Course, plan: Plan, audience: Audience = WHOLE_CLASS, also_for: Sequence[Course] = (), **settings: Any
) -> Assignment:
    """Each class of `also_for` gets its own assignment, for all its students."""
    settings |= {"batch": secrets.token_hex(8)}
    assignment = _for(course, plan, settings | audience.settings)
    others = [_for(other, plan, settings) for other in also_for]
    with writing() as session:
        session.add_all([assignment, *others])
        session.flush()
        name_students(assignment, audience.students)
    return assignment


def _for(course: Course, plan: Plan, settings: dict[str, Any]) -> Assignment:
    return Assignment(course_id=course.id, seed=new_seed(), plan=tried(plan, course.conventions), **settings)


def named_students(assignment: Assignment) -> list[int]:
    named = select(Allowance.user_id).filter_by(assignment_id=assignment.id, named=True)
    return list(db.session.scalars(named.where(Allowance.user_id.in_(students_in(assignment.course_id)))))


def students_in(course_id: int) -> Any:
    """A subquery of user ids."""
    return select(Member.user_id).filter_by(course_id=course_id).where(IS_STUDENT)


def name_students(assignment: Assignment, user_ids: Collection[int]) -> None:
    """Makes them the students whom it is set for by name. Call it while writing."""
    connection, in_class = db.session.connection(), students_in(assignment.course_id)
    allowed = select(Allowance.user_id).filter_by(assignment_id=assignment.id)
    theirs = update(Allowance).filter_by(assignment_id=assignment.id).where(Allowance.user_id.in_(in_class))
    connection.execute(theirs.values(named=Allowance.user_id.in_(user_ids)))
    new = connection.scalars(in_class.where(Member.user_id.in_(user_ids), Member.user_id.not_in(allowed)))
    if rows := [{"user_id": each} for each in new]:
        connection.execute(insert(Allowance).values(assignment_id=assignment.id, named=True), rows)


def admit(assignment: Assignment, user_id: int) -> None:
    with writing() as session:
        session.merge(Allowance(assignment_id=assignment.id, user_id=user_id, admitted=True, wrong_codes=0))


def release(assignment: Assignment, now: datetime) -> None:
    with writing():
        assignment.released_at = assignment.released_at or now


def assignments_of(*courses: Course) -> Sequence[Assignment]:
    theirs = select(Assignment).where(Assignment.course_id.in_([course.id for course in courses]))
    in_order = theirs.order_by(Assignment.opens_at, Assignment.id)
    return db.session.scalars(in_order.options(joinedload(Assignment.course))).all()


def resits_of(assignment: Assignment) -> Sequence[Assignment]:
    return db.session.scalars(select(Assignment).filter_by(resit_of_id=assignment.id).order_by(Assignment.id)).all()


def first_sitting(assignment: Assignment) -> Assignment:
    """The assignment whose column this one counts in."""
    return db.session.get_one(Assignment, assignment.resit_of_id) if assignment.resit_of_id else assignment
