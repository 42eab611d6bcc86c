"""Issuing a student's paper, or one question of their homework, and starting it."""

from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import bindparam, exists, func, select, update
from sqlalchemy.exc import IntegrityError

from question_bank.papers.variants import one_question, variant
from quizapp.accounts.codes import bare_code
from quizapp.assignments.models import Allowance, Assignment, WorkKind
from quizapp.assignments.schedule import LOCKOUT, Terms, place_of
from quizapp.assignments.services import new_seed
from quizapp.attempts.models import Attempt, AttemptKind, Item
from quizapp.classes.models import IS_STUDENT, Member
from quizapp.database import db, writing
from quizapp.exams.standings import Standing, standing
from quizapp.quick_lane import leave_quick_lane
from quizapp.refusals import Refused, Stale

# Papers for work that is further off than this are not worth holding yet.
ISSUE_AHEAD = timedelta(days=7)
_PAPER = select(Attempt).filter_by(
    **{name: bindparam(name) for name in ("assignment_id", "user_id", "position", "number")}
)
_START = (
    update(Attempt)
    .where(Attempt.id == bindparam("attempt"), Attempt.started_at.is_(None))
    .values(started_at=bindparam("now"), deadline=bindparam("ends"))
)
_CHANGED = "Your teacher has just changed this. Press Start again."


def issue_paper(assignment: Assignment, user_id: int, number: int = 1, position: int = 0) -> Attempt | None:
    """The student's paper, made now if it was not made ahead. Making it holds no lock.

    None if the questions have been changed meanwhile.
    """
    place = {"assignment_id": assignment.id, "user_id": user_id, "position": position, "number": number}
    if existing := db.session.scalar(_PAPER, place):
        return existing
    leave_quick_lane()
    # Attempts can be moved or deleted, so a number could come round again after its solutions were seen.
    seed, label = assignment.seed, new_seed()
    if position:
        items = [Item.issuing(one_question(assignment.plan, int(seed), label, position - 1), position)]
    else:
        items = [Item.issuing(each, at) for at, each in enumerate(variant(assignment.plan, int(seed), label), 1)]
    kind = AttemptKind.HOMEWORK if position else AttemptKind.EXAM
    with suppress(IntegrityError), writing(fresh=False) as session:
        # New questions come with a new seed.
        if session.scalar(select(Assignment.seed).filter_by(id=assignment.id)) == seed:
            session.add(Attempt(**place, kind=kind, title=assignment.title, items=items))
    return db.session.scalar(_PAPER, place)


def papers_to_issue(now: datetime, at_most: int) -> list[tuple[Assignment, int]]:
    """Each assignment and student whose first paper is worth making ahead."""
    soon = select(Assignment).where(Assignment.closes_at > now, Assignment.opens_at < now + ISSUE_AHEAD)
    papers: list[tuple[Assignment, int]] = []
    for assignment in db.session.scalars(
        soon.where(~Assignment.on_paper, Assignment.kind != WorkKind.HOMEWORK).order_by(Assignment.opens_at)
    ).all():
        has_paper = exists().where(Attempt.assignment_id == assignment.id, Attempt.user_id == Member.user_id)
        wanted = select(Member.user_id).filter_by(course_id=assignment.course_id).where(IS_STUDENT, ~has_paper)
        if not assignment.for_everyone:
            named = select(Allowance.user_id).filter_by(assignment_id=assignment.id, named=True)
            wanted = wanted.where(Member.group.in_(assignment.groups) | Member.user_id.in_(named))
        # In no fixed order, so that two workers seldom pick the same one.
        chosen = db.session.scalars(wanted.order_by(func.random()).limit(at_most - len(papers)))
        papers += ((assignment, user_id) for user_id in chosen)
        if len(papers) >= at_most:
            break
    return papers


def start_exam(assignment: Assignment, user_id: int, room_code: str, now: datetime, position: int = 0) -> Attempt:
    """For homework, `position` is that of the question to try."""
    whole = standing(assignment, user_id, now)
    if not whole.applies:
        raise Refused("This has not been set for you.")
    if position not in (range(1, len(assignment.slots) + 1) if assignment.is_homework else [0]):
        raise Stale(_CHANGED)
    before = whole.at(position)
    if before.current:
        return before.current
    if before.obstacle:
        raise Refused(before.obstacle)
    if before.terms.needs_code:
        _check_room_code(before, user_id, bare_code(room_code))
    issued = issue_paper(assignment, user_id, len(before.attempts) + 1, position)
    issued_id = issued.id if issued else 0
    with writing(shared=True) as session:
        # The teacher may have just changed the questions or the terms.
        if not (attempt := session.get(Attempt, issued_id)):
            raise Stale(_CHANGED)
        member, allowance = place_of(assignment, user_id)
        times = {"attempt": attempt.id, "now": now, "ends": Terms.of(assignment, member, allowance).deadline(now)}
        if session.connection().execute(_START, times).rowcount and allowance:
            allowance.admitted, allowance.wrong_codes = False, 0
    session.expire(attempt, ["started_at", "deadline"])
    return attempt


def _check_room_code(before: Standing, user_id: int, code: str) -> None:
    """Wrong codes are counted for each student and assignment, so a lockout touches no other work."""
    assignment, now = before.assignment, before.now
    if before.terms.must_wait(now):
        raise Refused("That was too many wrong codes. Ask your teacher to let you in, or wait ten minutes.")
    if code == bare_code(assignment.room_code):
        return
    if code:
        leave_quick_lane()
        with writing() as session:
            allowance = session.merge(Allowance(assignment_id=assignment.id, user_id=user_id))
            is_recent = allowance.wrong_code_at and now < allowance.wrong_code_at + LOCKOUT
            allowance.wrong_codes, allowance.wrong_code_at = allowance.wrong_codes + 1 if is_recent else 1, now
    raise Refused("That is not the room code. Your teacher will give it to you.")
