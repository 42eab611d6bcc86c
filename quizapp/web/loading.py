"""Loading what an address names, for somebody who is allowed to see it. For anybody else it is not found."""

from flask import abort, request
from sqlalchemy import bindparam, select
from sqlalchemy.orm import contains_eager, joinedload, undefer
from werkzeug.datastructures import MultiDict

from quizapp.accounts.models import SignIn, User
from quizapp.assignments.models import Assignment
from quizapp.attempts.models import Attempt, Item
from quizapp.authoring.models import OwnQuestion, Paper
from quizapp.classes.locks import locked_classes, why_locked
from quizapp.classes.models import IS_PRESENT, Course, Member
from quizapp.classes.services import members_of, removed_from
from quizapp.database import db
from quizapp.datasets.models import SavedDataset
from quizapp.lms.connections import check_reach
from quizapp.paper_sets.models import PaperSet
from quizapp.paper_sets.services import sets_of
from quizapp.platforms.models import Platform
from quizapp.refusals import Stale
from quizapp.web.access import browser_token, me, note_user

_OWN_ATTEMPT = (
    select(Attempt)
    .join(SignIn, SignIn.user_id == Attempt.user_id)
    .where(SignIn.token == bindparam("token"), Attempt.code == bindparam("code"), Attempt.started_at.is_not(None))
)
_FOR_A_PAGE = _OWN_ATTEMPT.options(joinedload(Attempt.user, innerjoin=True), joinedload(Attempt.assignment))
_AT_POSITION = Item.position == bindparam("position")
_OWN_ITEM = _OWN_ATTEMPT.add_columns(Item, User.locked_at).join(Attempt.user).join(Attempt.items).where(_AT_POSITION)
_ITEM = select(Item).options(undefer(Item.frozen)).where(Item.attempt_id == bindparam("attempt"), _AT_POSITION)
_AS_MEMBER = (
    select(Assignment)
    .join(Course)
    .join(Member)
    .options(contains_eager(Assignment.course))
    .where(
        Assignment.id == bindparam("id"),
        Member.user_id == bindparam("user"),
        Member.teaches == bindparam("teaches"),
        IS_PRESENT,
    )
)


def own_attempt(code: str) -> Attempt:
    attempt = db.session.scalar(_FOR_A_PAGE, {"token": browser_token(), "code": code}) or abort(404)
    note_user(attempt.user)
    _check_unlocked(attempt.user, attempt.assignment)
    return attempt


def _check_unlocked(user: User, assignment: Assignment | None) -> None:
    if assignment and assignment.course_id in locked_classes(user):
        abort(423, why_locked(user))


def own_item(code: str) -> tuple[Attempt, Item]:
    """In one query, since every save needs it. What a lock refuses waits in the browser, or in a held form."""
    wanted = {"token": browser_token(), "code": code, "position": position_in(request.args, 1)}
    attempt, item, has_locks = db.session.execute(_OWN_ITEM, wanted).first() or abort(404)
    if has_locks:
        _check_unlocked(attempt.user, attempt.assignment)
    return attempt, item


def item_asked_for(attempt: Attempt) -> Item:
    wanted = {"attempt": attempt.id, "position": position_in(request.args, attempt.position or 1)}
    return db.session.scalar(_ITEM, wanted) or abort(404)


def position_in(query: MultiDict[str, str], usual: int) -> int:
    return min(max(query.get("q", usual, type=int), 0), 1000)


def _membership(course_id: int, user_id: int, *, teaches: bool) -> Member:
    # An id from a form may be any number, and one that is too large for the database names nothing.
    member = db.session.get(Member, (course_id, user_id)) if 0 < course_id < 2**31 else None
    return member if member and member.teaches == teaches and not member.removed_at else abort(404)


def taught_course(course_id: int) -> Course:
    course = _membership(course_id, me().id, teaches=True).course
    check_reach(me(), course_id)
    return course


def taught_student(course_id: int, user_id: int) -> Member:
    return _membership(taught_course(course_id).id, user_id, teaches=False)


def ticked_students(course: Course) -> list[Member]:
    """Removed students too. If one has since gone, the form is out of date."""
    wanted = set(request.values.getlist("who", type=int))
    found = [each for each in (*members_of(course), *removed_from(course)) if each.user_id in wanted]
    if len(found) < len(wanted):
        raise Stale("Somebody whom you ticked is no longer in the class, so nothing was done.")
    return found


def _as_member(assignment_id: int, *, teaches: bool) -> Assignment:
    return db.session.scalar(_AS_MEMBER, {"id": assignment_id, "user": me().id, "teaches": teaches}) or abort(404)


def taught_assignment(assignment_id: int) -> Assignment:
    assignment = _as_member(assignment_id, teaches=True)
    check_reach(me(), assignment.course_id)
    return assignment


def assignment_to_sit(assignment_id: int) -> Assignment:
    assignment = _as_member(assignment_id, teaches=False)
    _check_unlocked(me(), assignment)
    return assignment


def taught_attempt(assignment_id: int, code: str) -> Attempt:
    only = {"assignment_id": taught_assignment(assignment_id).id, "code": code}
    return db.session.scalar(select(Attempt).filter_by(**only).where(Attempt.started_at.is_not(None))) or abort(404)


def own_dataset(dataset_id: int) -> SavedDataset:
    return db.session.scalar(select(SavedDataset).filter_by(id=dataset_id, owner_id=me().id)) or abort(404)


def own_question(question_id: int) -> OwnQuestion:
    return db.session.scalar(select(OwnQuestion).filter_by(id=question_id, owner_id=me().id)) or abort(404)


def own_paper(paper_id: int) -> Paper:
    return db.session.scalar(select(Paper).filter_by(id=paper_id, owner_id=me().id)) or abort(404)


def own_platform(platform_id: int) -> Platform:
    return db.session.scalar(select(Platform).filter_by(id=platform_id, owner_id=me().id)) or abort(404)


def paper_asked_for() -> Paper | None:
    """The one in the query string, if there is one."""
    paper_id = request.args.get("paper", 0, type=int)
    return own_paper(min(max(paper_id, 0), 2**31 - 1)) if paper_id else None


def visible_set(set_id: int) -> PaperSet:
    return next(iter(sets_of(me(), id=set_id)), None) or abort(404)


def paper_column(assignment_id: int) -> Assignment:
    assignment = taught_assignment(assignment_id)
    return assignment if assignment.on_paper else abort(404)
