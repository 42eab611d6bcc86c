"""Issuing papers, starting them, and changing one student's time."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, bindparam, exists, func, select
from sqlalchemy.exc import IntegrityError

from question_bank.papers.blueprint import Plan
from question_bank.papers.variants import variant
from quizapp.accounts.services import bare_code
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.overview import Standing, class_standings, standing
from quizapp.assignments.schedule import terms_for
from quizapp.attempts.models import Attempt, Item, Kind
from quizapp.classes.models import Course, Member
from quizapp.classes.services import members_of
from quizapp.database import db, writing
from quizapp.errors import Refused

# Papers for work that is further off than this are not worth holding yet.
ISSUE_AHEAD = timedelta(days=7)
_PAPER = select(Attempt).filter_by(**{name: bindparam(name) for name in ("assignment_id", "user_id", "number")})


def create(course: Course, plan: Plan, **settings: Any) -> Assignment:
    assignment = Assignment(
        course_id=course.id, frozen_plan=plan.to_json(), seed=str(secrets.randbits(128)), **settings
    )
    with writing() as session:
        session.add(assignment)
    return assignment


def change(assignment: Assignment, settings: dict[str, Any], now: datetime) -> None:
    with writing():
        before = {name: getattr(assignment, name) for name in ("closes_at", "minutes")}
        for name, value in settings.items():
            setattr(assignment, name, value)
        if any(getattr(assignment, name) != value for name, value in before.items()):
            students = [member.user_id for member in members_of(assignment.course)]
            _retime(class_standings(assignment, students, now).values(), now)


def allow(assignment: Assignment, user_id: int, now: datetime, **allowance: Any) -> None:
    with writing() as session:
        session.merge(Allowance(assignment_id=assignment.id, user_id=user_id, **allowance))
        _retime([standing(assignment, user_id, now)], now)


def _retime(standings: Iterable[Standing], now: datetime) -> None:
    """Attempts under way take the new terms, but none is cut off with less than a minute's notice."""
    for each in standings:
        if (attempt := each.current) and attempt.started_at and attempt.deadline:
            earliest = attempt.deadline if attempt.reopened else min(attempt.deadline, now + timedelta(minutes=1))
            attempt.deadline = max(each.terms.deadline(attempt.started_at), earliest)


def issue(assignment: Assignment, user_id: int, number: int = 1) -> Attempt:
    """The student's paper, made now if it was not made ahead. Making it holds no lock."""
    place = {"assignment_id": assignment.id, "user_id": user_id, "number": number}
    if existing := db.session.scalar(_PAPER, place):
        return existing
    questions = variant(assignment.plan, int(assignment.seed), f"{user_id} {number}")
    items = [Item.issuing(question, position) for position, question in enumerate(questions, 1)]
    with suppress(IntegrityError), writing(fresh=False) as session:
        session.add(Attempt(**place, kind=Kind.EXAM, title=assignment.title, items=items))
    return db.session.scalars(_PAPER, place).one()


def papers_to_issue(now: datetime, at_most: int) -> Sequence[Row[Assignment, int]]:
    """Each assignment and student whose first paper is worth making ahead."""
    has_paper = exists().where(Attempt.assignment_id == Assignment.id, Attempt.user_id == Member.user_id)
    wanted = (
        select(Assignment, Member.user_id)
        .join(Member, Member.course_id == Assignment.course_id)
        .where(
            Assignment.closes_at > now,
            Assignment.opens_at < now + ISSUE_AHEAD,
            ~Assignment.on_paper,
            ~Member.teaches,
            ~has_paper,
        )
    )
    # In no fixed order among equals, so that two workers seldom pick the same one.
    return db.session.execute(wanted.order_by(Assignment.opens_at, func.random()).limit(at_most)).all()


def start(assignment: Assignment, user_id: int, room_code: str, now: datetime) -> Attempt:
    before = standing(assignment, user_id, now)
    if before.current:
        return before.current
    if before.obstacle:
        raise Refused(before.obstacle)
    if assignment.room_code and bare_code(room_code) != bare_code(assignment.room_code):
        raise Refused("That is not the room code. Your teacher will give it to you.")
    attempt = issue(assignment, user_id, len(before.attempts) + 1)
    with writing():
        if not attempt.started_at:
            # The teacher may have just changed the terms.
            attempt.started_at, attempt.deadline = now, terms_for(assignment, user_id).deadline(now)
    return attempt


def reopen(attempts: Iterable[Attempt], minutes: int, now: datetime) -> None:
    with writing():
        for attempt in attempts:
            if attempt.revealed_at:
                raise Refused("This student has seen the solutions. Give them another attempt, which has fresh data.")
            attempt.finished_at = attempt.marked_at = attempt.score = None
            attempt.deadline, attempt.reopened, attempt.interrupted = now + timedelta(minutes=minutes), True, False


def interrupted_attempts(assignment: Assignment) -> list[Attempt]:
    return list(db.session.scalars(select(Attempt).filter_by(assignment_id=assignment.id, interrupted=True)))


def let_stand(attempts: Iterable[Attempt]) -> None:
    with writing():
        for attempt in attempts:
            attempt.interrupted = False
