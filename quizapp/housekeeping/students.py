"""Changing students' details, and removing, putting back and deleting them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from quizapp.accounts.models import User, tidy_username
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.services import assignments_of
from quizapp.attempts.deleting import delete_attempts
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.classes.services import members_of
from quizapp.database import db, write_in_turns, writing
from quizapp.refusals import Refused


def change_details(course: Course, changes: Mapping[Member, Mapping[str, Any]], now: datetime) -> None:
    """Each change may hold a `name`, `username`, `student_number`, `email` and `group`. All are stored, or none."""
    try:
        with writing():
            renamed = _renamed_groups(
                course, {member: each["group"] for member, each in changes.items() if "group" in each}
            )
            for assignment in assignments_of(course) if renamed else ():
                assignment.groups = sorted({renamed.get(group, group) for group in assignment.groups})
            for member, change in changes.items():
                if change.get("group", member.group) != member.group and member.group not in renamed:
                    member.grouped_at = now
                for name, value in change.items():
                    owner = member.user if name in ("name", "username") else member
                    setattr(owner, name, tidy_username(value) if name == "username" else value)
    except IntegrityError as error:
        raise Refused("That username is taken. Choose another.") from error


def _renamed_groups(course: Course, wanted: Mapping[Member, str]) -> dict[str, str]:
    """Giving all of one group a new name, and nobody else, renames it. Its work follows."""
    moves = {(member.group, wanted.get(member, member.group)) for member in members_of(course)}
    olds, news = [old for old, _ in moves], [new for _, new in moves]
    in_use = {"", *olds, *(group for assignment in assignments_of(course) for group in assignment.groups)}
    return {old: new for old, new in moves if old and new not in in_use and olds.count(old) == news.count(new) == 1}


def set_removed(members: Collection[Member], now: datetime, *, removed: bool) -> None:
    """A student who is put back stands as if they had never left."""
    with writing():
        for member in members:
            member.removed_at = (member.removed_at or now) if removed else None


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
        connection.execute(
            delete(User).filter_by(id=user_id).where(~select(Member).filter_by(user_id=user_id).exists())
        )

    write_in_turns(everyone, delete_one)
