"""Matching a roster against a class, and importing it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count

from sqlalchemy import select

from quizapp.accounts.models import Role, User
from quizapp.classes.models import Course, Member
from quizapp.classes.roster_file import Entry, ascii_letters
from quizapp.classes.services import members_of
from quizapp.database import writing


@dataclass(frozen=True)
class Match:
    entry: Entry
    member: Member | None = None


def match(course: Course, entries: Sequence[Entry]) -> list[Match]:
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


def import_roster(course: Course, entries: Sequence[Entry], now: datetime) -> list[User]:
    """Returns the new accounts. Existing members only have their ID and group brought up to date."""
    added = []
    with writing() as session:
        taken = set(session.scalars(select(User.username).where(User.username.is_not(None))))
        for each in (each for each in match(course, entries) if not each.entry.problem):
            entry, member = each.entry, each.member
            if not member:
                user = User(
                    role=Role.STUDENT, name=entry.name, username=_free_username(entry.name, taken), created_at=now
                )
                session.add(member := Member(course_id=course.id, user=user))
                added.append(user)
            member.student_number = entry.number or member.student_number or ""
            member.group = entry.group or member.group or ""
    return added


def _free_username(name: str, taken: set[str | None]) -> str:
    words = [word for word in map(ascii_letters, " ".join(reversed(name.split(","))).split()) if word]
    stem = ".".join(dict.fromkeys(words[:1] + words[-1:]))[:30] or "student"
    username = next(tried for number in count(1) if (tried := f"{stem}{number if number > 1 else ''}") not in taken)
    taken.add(username)
    return username
