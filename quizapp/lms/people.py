"""The accounts of an LMS's people, and their places in its class."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from quizapp.accounts.models import Role, User
from quizapp.classes.models import Course, Member
from quizapp.classes.roster import free_username
from quizapp.classes.sharing import carry_over
from quizapp.database import db, write_in_turns, writing
from quizapp.housekeeping.leaving import Leaving
from quizapp.housekeeping.merging import done_by_both, merge
from quizapp.housekeeping.students import put_back
from quizapp.lms.models import Connection
from quizapp.platforms.identities import move_identities, reached_from_an_lms
from quizapp.platforms.messages import Person
from quizapp.platforms.models import Identity
from quizapp.refusals import Refused


def _identity(platform_id: int, person: Person) -> Identity | None:
    theirs = select(Identity).filter_by(platform_id=platform_id, subject=person.subject, teaches=person.teaches)
    return db.session.scalar(theirs)


def identities_of(platform_id: int, people: Sequence[Person], now: datetime) -> dict[Person, Identity]:
    """A stranger gets a new account, and never one that has their name or address: neither proves anything."""
    known = {person: identity for person in people if (identity := _identity(platform_id, person))}
    strangers = [person for person in people if person not in known]
    taken = set(db.session.scalars(select(User.username))) if strangers else set()

    def add(person: Person) -> None:
        if not (identity := _identity(platform_id, person)):
            username = free_username(person.called, taken)
            while db.session.scalar(select(User.id).filter_by(username=username)):
                username = free_username(person.called, taken)
            role = Role.TEACHER if person.teaches else Role.STUDENT
            user = User(role=role, name=person.called, username=username, created_at=now)
            identity = Identity(platform_id=platform_id, subject=person.subject, teaches=person.teaches, user=user)
            db.session.add(identity)
        known[person] = identity

    write_in_turns(strangers, add)
    return known


def enrol(course: Course, users: dict[Person, User], now: datetime) -> bool:
    """Returns whether anybody was added or put back. Writes nothing if all is as it should be."""
    course_id, ids = course.id, {person: user.id for person, user in users.items()}
    present = select(Member).filter_by(course_id=course_id).where(Member.user_id.in_(ids.values()))
    members = {member.user_id: member for member in db.session.scalars(present)}
    returning = [member for member in members.values() if member.removed_at]
    missing = [person for person in ids if ids[person] not in members]

    def add(person: Person) -> None:
        if not db.session.get(Member, (course_id, ids[person])):
            details = {"teaches": person.teaches, "student_number": person.number, "email": person.email}
            db.session.add(Member(course_id=course_id, user_id=ids[person], joined_at=now, **details))
            carry_over(course_id, [ids[person]])

    write_in_turns(missing, add)
    put_back(returning, now)
    return bool(missing or returning)


def unlisted_teachers(connection: Connection) -> dict[str, int]:
    """By subject, the user ids of the class's teachers whom only a launch has called teachers.

    Moodle's roster has a non-editing teacher as a plain student.
    """
    teaching = select(Member.user_id).filter_by(course_id=connection.course_id, teaches=True)
    theirs = select(Identity).filter_by(platform_id=connection.platform_id, teaches=True)
    found = db.session.scalars(theirs.where(Identity.user_id.in_(teaching)))
    return {each.subject: each.user_id for each in found if each.id not in connection.listed}


def is_only_in_an_lms(user: User) -> bool:
    """An LMS made the account, and is the only way in to it."""
    return not user.password_hash and bool(reached_from_an_lms([user]))


def link_account(made: User, own: User, now: datetime) -> None:
    """The LMS then opens `own`, which takes over the classes and work of the account that the LMS `made`."""
    if not is_only_in_an_lms(made):
        raise Refused("The account that you are signed in to is already linked, or is not from an LMS.")
    if made.role != own.role:
        raise Refused(f"The LMS has you here as a {made.role}, and that is a {own.role}'s account.")
    if reached_from_an_lms([own]):
        raise Refused("An LMS already opens that account for somebody, so it cannot be linked again.")
    if made.role == Role.STUDENT:
        if both := done_by_both(own, made):
            raise Refused(f"Both accounts have done {both[0]}, so only your teacher can merge them.")
        merge(made, own, made, now)
        return
    with writing():
        move_identities(made, own)
    Leaving(made, own).close()
