"""Importing a roster into a class."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from quizapp.accounts.models import Role, User
from quizapp.classes.matching import Match
from quizapp.classes.models import Course, Member
from quizapp.classes.names import ascii_letters
from quizapp.classes.sharing import carry_over
from quizapp.database import Model, db, writing
from quizapp.refusals import Stale

_TRIES = 3


def import_roster(course: Course, matches: Sequence[Match], now: datetime) -> list[User]:
    """Returns the new accounts. Those who are in the class have their ID, address and group brought up to date."""
    enrolled = select(Member.user_id).filter_by(course_id=course.id).order_by(Member.user_id)
    before = db.session.scalars(enrolled).all()
    known = [{"who": each.member.user_id, **_details(each, now)} for each in matches if each.member]
    coming = [{"user_id": each.elsewhere.user_id, **_details(each, now)} for each in matches if each.elsewhere]
    strangers = [(each.entry.name, _details(each, now)) for each in matches if not (each.member or each.elsewhere)]
    for _ in range(_TRIES):
        # The usernames are chosen with no lock held, so one may be taken meanwhile.
        taken = set(db.session.scalars(select(User.username)))
        new = {free_username(name, taken): (name, details) for name, details in strangers}
        with suppress(IntegrityError):
            with writing(fresh=False) as session:
                if session.scalars(enrolled).all() != before:
                    break
                _write(course, known, coming, new, now)
            db.session.expire_all()
            return list(db.session.scalars(select(User).where(User.username.in_(new)).order_by(User.id)))
    raise Stale("The class changed while the roster was being imported, so nothing was stored. Import it again.")


def _write(
    course: Course,
    known: list[dict[str, Any]],
    coming: list[dict[str, Any]],
    new: dict[str, tuple[str, dict[str, Any]]],
    now: datetime,
) -> None:
    connection, members = db.session.connection(), Model.metadata.tables["members"]
    if known:
        connection.execute(update(members).filter_by(course_id=course.id, user_id=bindparam("who")), known)
    if new:
        users = [{"name": name, "username": username} for username, (name, _) in new.items()]
        connection.execute(insert(User).values(role=Role.STUDENT, created_at=now), users)
    ids = connection.execute(select(User.id, User.username).where(User.username.in_(new)))
    if rows := coming + [{"user_id": user_id, **new[username or ""][1]} for user_id, username in ids]:
        connection.execute(insert(members).values(course_id=course.id), rows)
    carry_over(course.id, [each["user_id"] for each in coming])


def _details(match: Match, now: datetime) -> dict[str, Any]:
    """What the roster does not say is kept."""
    entry, member = match.entry, match.member
    earlier = member or match.elsewhere or Member(student_number="", email="")
    has_id = entry.number not in ("", entry.email)
    group = entry.group or (member.group if member else "")
    grouped_at = None
    if member:
        grouped_at = member.grouped_at if group == member.group else now
    return {
        "student_number": entry.number if has_id else earlier.student_number or entry.number,
        "email": entry.email or earlier.email,
        "tutorial_group": group,
        "joined_at": member.joined_at if member else now,
        "grouped_at": grouped_at,
        "removed_at": None,
    }


def free_username(name: str, taken: set[str | None]) -> str:
    """Such as ada.okafor, or ada.okafor2 if that is in `taken`. It is added to `taken`."""
    words = [word for word in map(ascii_letters, name.split()) if word]
    first_and_last = dict.fromkeys(words[:1] + words[-1:])
    stem = ".".join(first_and_last)[:30] or "student"
    username, number = stem, 1
    while username in taken:
        number += 1
        username = f"{stem}{number}"
    taken.add(username)
    return username
