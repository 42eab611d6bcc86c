"""Importing students, changing their details or password, and removing, putting back and deleting them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.exc import IntegrityError

from quizapp.accounts.models import User, tidy_username
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.schedule import Terms, allowances_in
from quizapp.assignments.services import assignments_of, name_students, named_students
from quizapp.attempts.deleting import delete_attempts
from quizapp.attempts.models import Attempt
from quizapp.classes.locks import note_unlocked
from quizapp.classes.matching import Match
from quizapp.classes.models import Course, Member
from quizapp.classes.roster import import_roster
from quizapp.classes.services import as_spelt, courses_of, every_student, groups_in, members_of
from quizapp.classes.sharing import other_teachers_of
from quizapp.database import Model, db, write_in_turns, writing
from quizapp.exams.timing import bring_up_to_date, end_attempts
from quizapp.platforms.identities import reached_from_an_lms
from quizapp.refusals import Refused


def import_students(course: Course, matches: Sequence[Match], now: datetime) -> list[User]:
    """Returns the new accounts."""
    groups = [*groups_in(members_of(course)), *dict.fromkeys(each.entry.group for each in matches)]
    matches = [replace(each, entry=replace(each.entry, group=as_spelt(each.entry.group, groups))) for each in matches]
    with writing(fresh=False):
        leaving = [each.member for each in matches if each.member and each.entry.group not in ("", each.member.group)]
        _keep_closed_work(course, leaving, now)
    returning = [each.member for each in matches if each.member and each.member.removed_at]
    added = import_roster(course, matches, now)
    put_back(returning, now)
    return added


def change_details(course: Course, changes: Mapping[Member, Mapping[str, Any]], now: datetime) -> None:
    """Each change may hold a `name`, `username`, `student_number`, `email` and `group`. All are stored, or none."""
    try:
        with writing(fresh=False):
            _regroup(course, {member: each["group"] for member, each in changes.items() if "group" in each}, now)
            for member, change in changes.items():
                for name in change.keys() & {"student_number", "email"}:
                    setattr(member, name, change[name])
                if "name" in change:
                    member.user.name = change["name"]
                if "username" in change:
                    member.user.username = tidy_username(change["username"])
    except IntegrityError as error:
        raise Refused("That username is taken. Choose another.") from error
    db.session.expire_all()


def _regroup(course: Course, typed: Mapping[Member, str], now: datetime) -> None:
    staying = groups_in(each for each in members_of(course) if typed.get(each, each.group) == each.group)
    wanted = {member: as_spelt(group, [*staying, *typed.values()]) for member, group in typed.items()}
    if renamed := _renamed_groups(course, wanted):
        for assignment in assignments_of(course):
            assignment.groups = sorted({renamed.get(group, group) for group in assignment.groups})
        for member in every_student(course):
            member.group = renamed.get(member.group, member.group)
    db.session.flush()
    moving = [member for member, group in wanted.items() if group != member.group]
    _keep_closed_work(course, moving, now)
    if rows := [{"who": member.user_id, "tutorial_group": wanted[member], "grouped_at": now} for member in moving]:
        one = update(Model.metadata.tables["members"]).filter_by(course_id=course.id, user_id=bindparam("who"))
        db.session.connection().execute(one, rows)


def _keep_closed_work(course: Course, members: Collection[Member], now: datetime) -> None:
    """So that changing group changes no mark: what they owed becomes theirs by name, and the rest is never late."""
    if not members:
        return
    for assignment in assignments_of(course):
        if assignment.groups and assignment.closes_at <= now:
            theirs = {each.user_id for each in members if Terms.of(assignment, each, None).is_owed}
            name_students(assignment, theirs.union(named_students(assignment)))
            allowances = allowances_in([assignment])
            for each in members:
                terms = Terms.of(assignment, each, allowances.get((assignment.id, each.user_id)))
                if terms.is_theirs and terms.came_after:
                    db.session.merge(Allowance(assignment_id=assignment.id, user_id=each.user_id, since=terms.since))


def _renamed_groups(course: Course, wanted: Mapping[Member, str]) -> dict[str, str]:
    """A group is renamed when all of it, and nobody else, is given one name that is not in use."""
    members = members_of(course)
    in_use = {"", *groups_in(members), *(group for assignment in assignments_of(course) for group in assignment.groups)}
    renamed = {}
    for new in set(wanted.values()) - in_use:
        joining = [member for member in members if wanted.get(member) == new]
        old = joining[0].group if joining else ""
        if old and joining == [member for member in members if member.group == old]:
            renamed[old] = new
    return renamed


def check_can_reset(teacher: User, student: User, now: datetime) -> None:
    """Any of their teachers may, since it cannot wait on the morning of a test.

    Somebody who comes in from an LMS has no such need, and would be locked out of their other classes for nothing.
    """
    if reached_from_an_lms([student]) and other_teachers_of([student], teacher):
        raise Refused(
            "They are in another teacher's class too, and can still come in from their LMS. If they need a password,"
            " ask whoever runs the site."
        )
    running = (
        select(Attempt.assignment_id).filter_by(user_id=student.id, finished_at=None).where(Attempt.deadline > now)
    )
    elsewhere = Assignment.course_id.not_in([course.id for course in courses_of(teacher)])
    if any(
        each.is_timed for each in db.session.scalars(select(Assignment).where(elsewhere, Assignment.id.in_(running)))
    ):
        raise Refused("They are writing a test for another teacher. Ask that teacher, or wait until it is over.")


def remove(members: Collection[Member], now: datetime) -> None:
    def remove_one(member: Member) -> None:
        end_attempts(member.course_id, member.user_id, now)
        member.removed_at = member.removed_at or now

    write_in_turns(members, remove_one)


def put_back(members: Collection[Member], now: datetime) -> None:
    """They stand as if they had never left."""

    def put_one_back(member: Member) -> None:
        member.removed_at = None
        bring_up_to_date(member.user, [member.course], now)

    write_in_turns(members, put_one_back)


def only_in(course: Course, members: Collection[Member]) -> list[Member]:
    """Those of them who have no place in any other class."""
    elsewhere = select(Member.user_id).where(Member.course_id != course.id)
    shared = set(db.session.scalars(elsewhere.where(Member.user_id.in_([each.user_id for each in members]))))
    return [member for member in members if member.user_id not in shared]


def delete_students(course: Course, members: Sequence[Member]) -> None:
    """Everything of theirs goes, except what belongs to another class."""
    course_id, everyone = course.id, [member.user_id for member in members]
    assignments = select(Assignment.id).filter_by(course_id=course_id)
    leaving = Attempt.user_id.in_([member.user_id for member in only_in(course, members)])
    delete_attempts(leaving | (Attempt.user_id.in_(everyone) & Attempt.assignment_id.in_(assignments)))

    def delete_one(user_id: int) -> None:
        connection = db.session.connection()
        for table in (Attempt, Allowance):
            connection.execute(delete(table).filter_by(user_id=user_id).where(table.assignment_id.in_(assignments)))
        connection.execute(delete(Member).filter_by(course_id=course_id, user_id=user_id))
        note_unlocked([user_id])
        connection.execute(
            delete(User).filter_by(id=user_id).where(~select(Member).filter_by(user_id=user_id).exists())
        )

    write_in_turns(everyone, delete_one)
