"""Matching a roster against a class, and importing it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from quizapp.accounts.models import Role, User
from quizapp.classes.models import Course, Member
from quizapp.classes.roster_file import RosterEntry, ascii_letters
from quizapp.classes.services import members_of
from quizapp.database import Model, db, writing
from quizapp.refusals import Refused, Stale

_TRIES = 3


@dataclass(frozen=True)
class Match:
    entry: RosterEntry
    member: Member | None = None


def match(course: Course, entries: Sequence[RosterEntry]) -> list[Match]:
    """Only this class is searched, or a roster could be used to take over somebody else's account."""
    members = members_of(course)
    by_number = {member.student_number.casefold(): member for member in members if member.student_number}
    by_name: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        by_name[member.user.name.casefold()].append(member)
    matches, claimed = [], set()
    for entry in entries:
        namesakes = [
            m for m in by_name[entry.name.casefold()] if not (entry.number and (m.student_number or m in claimed))
        ]
        found = by_number.get(entry.number.casefold()) or next(iter(namesakes), None)
        if not entry.number and len(namesakes) > 1 and not entry.problem:
            matches.append(Match(replace(entry, problem="Two students in the class have this name. Add an ID column.")))
        else:
            matches.append(Match(entry, found))
            claimed.add(found)
    return matches


def import_roster(course: Course, entries: Sequence[RosterEntry], now: datetime) -> list[User]:
    """Returns the new accounts. Existing members only have their ID and group brought up to date."""
    for _ in range(_TRIES):
        # A username may be taken, or a student may join, between the matching and the writing.
        with suppress(IntegrityError, Stale):
            usernames = _import(course, entries, now)
            return list(db.session.scalars(select(User).where(User.username.in_(usernames)).order_by(User.id)))
    raise Refused("The class kept changing while the roster was imported, so nothing was stored. Import it again.")


def _import(course: Course, entries: Sequence[RosterEntry], now: datetime) -> list[str]:
    """The matching holds no lock, and the rows are written in bulk. Returns the new usernames."""
    db.session.commit()
    db.session.expire_all()
    enrolled = select(Member.user_id).filter_by(course_id=course.id).order_by(Member.user_id)
    before, taken = db.session.scalars(enrolled).all(), set(db.session.scalars(select(User.username)))
    sound = [each for each in match(course, entries) if not each.entry.problem]
    new = {_free_username(each.entry.name, taken): each.entry for each in sound if not each.member}
    known = [{"who": member.user_id, **_details(each.entry, member)} for each in sound if (member := each.member)]
    with writing(fresh=False) as session:
        if session.scalars(enrolled).all() != before:
            raise Stale
        connection, members = session.connection(), Model.metadata.tables["members"]
        if known:
            connection.execute(update(members).filter_by(course_id=course.id, user_id=bindparam("who")), known)
        if new:
            users = [{"name": entry.name, "username": username} for username, entry in new.items()]
            connection.execute(insert(User).values(role=Role.STUDENT, created_at=now), users)
            ids = connection.execute(select(User.id, User.username).where(User.username.in_(new)))
            rows = [{"user_id": user_id, **_details(new[username or ""])} for user_id, username in ids]
            connection.execute(insert(members).values(course_id=course.id), rows)
    db.session.expire_all()
    return list(new)


def _details(entry: RosterEntry, member: Member | None = None) -> dict[str, str]:
    number, group = (member.student_number, member.group) if member else ("", "")
    return {"student_number": entry.number or number, "tutorial_group": entry.group or group}


def _free_username(name: str, taken: set[str | None]) -> str:
    words = [word for word in map(ascii_letters, " ".join(reversed(name.split(","))).split()) if word]
    stem = ".".join(dict.fromkeys(words[:1] + words[-1:]))[:30] or "student"
    username = next(tried for number in count(1) if (tried := f"{stem}{number if number > 1 else ''}") not in taken)
    taken.add(username)
    return username
