"""Issuing a student's paper, and starting it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import Row, bindparam, exists, func, select
from sqlalchemy.exc import IntegrityError

from question_bank.papers.variants import variant
from quizapp.accounts.codes import bare_code
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import LOCKOUT, Terms
from quizapp.attempts.models import Attempt, AttemptKind, Item
from quizapp.classes.models import Member
from quizapp.database import db, writing
from quizapp.exams.standings import Standing, standing
from quizapp.refusals import Refused

# Papers for work that is further off than this are not worth holding yet.
ISSUE_AHEAD = timedelta(days=7)
_PAPER = select(Attempt).filter_by(**{name: bindparam(name) for name in ("assignment_id", "user_id", "number")})


def issue_paper(assignment: Assignment, user_id: int, number: int = 1) -> Attempt:
    """The student's paper, made now if it was not made ahead. Making it holds no lock."""
    place = {"assignment_id": assignment.id, "user_id": user_id, "number": number}
    if existing := db.session.scalar(_PAPER, place):
        return existing
    questions = variant(assignment.plan, int(assignment.seed), f"{user_id} {number}")
    items = [Item.issuing(question, position) for position, question in enumerate(questions, 1)]
    with suppress(IntegrityError), writing(fresh=False) as session:
        session.add(Attempt(**place, kind=AttemptKind.EXAM, title=assignment.title, items=items))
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


def start_exam(assignment: Assignment, user_id: int, room_code: str, now: datetime) -> Attempt:
    before = standing(assignment, user_id, now)
    if before.current:
        return before.current
    if before.obstacle:
        raise Refused(before.obstacle)
    if before.terms.needs_code:
        _check_room_code(before, user_id, bare_code(room_code))
    attempt = issue_paper(assignment, user_id, len(before.attempts) + 1)
    with writing() as session:
        if not attempt.started_at:
            # The teacher may have just changed the terms.
            allowance = session.get(Allowance, (assignment.id, user_id))
            attempt.started_at, attempt.deadline = now, Terms.of(assignment, allowance).deadline(now)
            if allowance:
                allowance.admitted, allowance.wrong_codes = False, 0
    return attempt


def _check_room_code(before: Standing, user_id: int, code: str) -> None:
    """Wrong codes are counted for each student and assignment, so a lockout touches no other work."""
    assignment, now = before.assignment, before.now
    if before.terms.is_locked_out(now):
        raise Refused("That was too many wrong codes. Ask your teacher to let you in, or wait ten minutes.")
    if code == bare_code(assignment.room_code):
        return
    if code:
        with writing() as session:
            allowance = session.merge(Allowance(assignment_id=assignment.id, user_id=user_id))
            is_recent = allowance.wrong_code_at and now < allowance.wrong_code_at + LOCKOUT
            allowance.wrong_codes, allowance.wrong_code_at = allowance.wrong_codes + 1 if is_recent else 1, now
    raise Refused("That is not the room code. Your teacher will give it to you.")
