"""Changing an assignment's questions or kind, copying it and deleting it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select

from question_bank.papers.plan import Plan
from quizapp.accounts.models import User
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment
from quizapp.assignments.services import name_students, named_students, new_seed, resits_of
from quizapp.assignments.trying_plans import tried
from quizapp.attempts.deleting import delete_attempts
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course
from quizapp.database import copy_of, db, writing
from quizapp.digests import fingerprint, is_stale
from quizapp.refusals import Refused, Stale


def who_has_started(*assignments: Assignment) -> list[str]:
    begun = select(Attempt.user_id).where(
        Attempt.assignment_id.in_([each.id for each in assignments]), Attempt.started_at.is_not(None)
    )
    return [user.signature for user in db.session.scalars(select(User).where(User.id.in_(begun)).order_by(User.name))]


def why_fixed(assignment: Assignment) -> str:
    """Why its questions and its kind cannot be changed, if they cannot."""
    if assignment.on_paper:
        return "Its questions are those of the printed papers."
    if who_has_started(assignment):
        return "Somebody has started it, so its questions cannot be changed. You can void one under Analysis."
    return ""


def questions_state(assignment: Assignment) -> str:
    return fingerprint(assignment.kind, assignment.frozen_plan)


@contextmanager
def _reissuing(assignment: Assignment, shown: str | None) -> Iterator[None]:
    """A transaction in which nobody has started. Papers that were made ahead go, and the new seed stops any more."""
    if not why_fixed(assignment):
        delete_attempts(Attempt.assignment_id == assignment.id, Attempt.started_at.is_(None))
    with writing() as session:
        if reason := why_fixed(assignment):
            raise Refused(reason)
        if is_stale(shown, questions_state(assignment)):
            raise Stale("It was changed elsewhere after you opened the page. Nothing is saved yet.")
        session.connection().execute(delete(Attempt).filter_by(assignment_id=assignment.id))
        assignment.seed = new_seed()
        yield


def change_questions(assignment: Assignment, plan: Plan, shown: str | None) -> None:
    plan = tried(plan, assignment.course.conventions)
    with _reissuing(assignment, shown):
        assignment.plan, assignment.voided, assignment.accepted = plan, [], {}
        assignment.batch = secrets.token_hex(8)


def change_kind(assignment: Assignment, kind: str, shown: str | None) -> None:
    """It takes that kind's usual settings, and keeps its questions and its times."""
    with _reissuing(assignment, shown):
        for name, value in (USUAL[kind].settings | {"kind": kind, "released_at": None}).items():
            setattr(assignment, name, value)


def unsat_copy(assignment: Assignment, **changes: Any) -> Assignment:
    """With the same questions and marking, on data of its own. It is not yet stored."""
    fresh = {"id": None, "released_at": None, "regrading": False, "recounting": False, "seed": new_seed()}
    copy = copy_of(assignment, **fresh | changes)
    copy.frozen_files = assignment.frozen_files
    return copy


def copy_assignment(
    assignment: Assignment, course: Course, title: str, opens_at: datetime, closes_at: datetime
) -> Assignment:
    """In another class it is for everyone, and a student who moves there takes their marks along."""
    copy = unsat_copy(assignment, course_id=course.id, title=title, opens_at=opens_at, closes_at=closes_at)
    is_same_class = course.id == assignment.course_id
    if not is_same_class:
        copy.for_everyone, copy.groups, copy.resit_of_id, copy.cap = True, [], None, None
    copy.plan = tried(assignment.plan, course.conventions)
    with writing() as session:
        has_twin = session.scalar(select(Assignment.id).filter_by(course_id=course.id, batch=assignment.batch).limit(1))
        if has_twin or assignment.resit_of_id:
            copy.batch = secrets.token_hex(8)
        session.add(copy)
        session.flush()
        name_students(copy, named_students(assignment) if is_same_class else ())
    return copy


def delete_assignment(assignment: Assignment) -> None:
    """With its resits."""
    ids = [each.id for each in (assignment, *resits_of(assignment))]
    delete_attempts(Attempt.assignment_id.in_(ids))
    with writing() as session:
        session.connection().execute(delete(Assignment).where(Assignment.id.in_(ids)))
