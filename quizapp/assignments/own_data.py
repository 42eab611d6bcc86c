"""A teacher's own data is the same for everyone, so its solutions wait until it can earn no more marks."""

from datetime import datetime

from sqlalchemy import select

from question_bank import Dataset
from question_bank.papers.blueprint import Plan
from quizapp.assignments.models import Assignment
from quizapp.assignments.schedule import is_over
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Member
from quizapp.database import db


def _figures(data: Dataset) -> object:
    """The same for a copy under other names, in another order, or with x and y exchanged."""
    return frozenset(tuple(sorted(variable.values)) for variable in (data.x, data.y))


def _sharing(course_id: int, datasets: list[Dataset]) -> list[Assignment]:
    """The work on any of this data, in every class that has a teacher in common with this one."""
    if not datasets:
        return []
    teachers = select(Member.user_id).filter_by(course_id=course_id, teaches=True)
    courses = select(Member.course_id).where(Member.user_id.in_(teachers), Member.teaches)
    wanted = set(map(_figures, datasets))
    return [
        assignment
        for assignment in db.session.scalars(select(Assignment).where(Assignment.course_id.in_(courses)))
        if any(_figures(data) in wanted for data in datasets_in(assignment.plan))
    ]


def datasets_in(plan: Plan) -> list[Dataset]:
    return [slot.dataset for slot in plan.slots if slot.dataset]


def _can_earn_marks(work: list[Assignment], now: datetime) -> bool:
    return any(not (each.on_paper or is_over(each, now)) for each in work)


def solution_is_held(assignment: Assignment, position: int, now: datetime) -> bool:
    data = assignment.plan.slots[position - 1].dataset
    return data is not None and _can_earn_marks(_sharing(assignment.course_id, [data]), now)


def solutions_are_out(course_id: int, plan: Plan, now: datetime) -> bool:
    """Whether students have opened marked work on any of this plan's data, with its solutions on show."""
    for data in datasets_in(plan):
        work = _sharing(course_id, [data])
        opened = Attempt.assignment_id.in_([each.id for each in work]), Attempt.revealed_at.is_not(None)
        if not _can_earn_marks(work, now) and db.session.scalar(select(Attempt.id).where(*opened).limit(1)):
            return True
    return False
