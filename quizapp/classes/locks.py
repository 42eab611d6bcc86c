"""A card opens only the classes of the teacher who made it.

Anybody who holds a card can use it, so the student's other classes are locked until their own teachers have checked
who did. The account says whether any is locked, so that nobody else's request needs a query to find out.
"""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import func, select, update

from quizapp.accounts.models import User
from quizapp.accounts.tickets import reset_passwords
from quizapp.classes.models import IS_STUDENT, Course, Member
from quizapp.classes.sharing import places_under, taught_by
from quizapp.database import db, writing
from quizapp.digests import fingerprint, is_stale
from quizapp.refusals import Refused, Stale

_HAS_LOCKS = select(Member).where(Member.user_id == User.id, Member.locked).exists()


def make_cards(teacher: User | None, user_ids: Sequence[int], now: datetime) -> str:
    """Returns their batch. With no teacher they are an administrator's, and open everything."""
    is_elsewhere = Member.course_id.not_in(taught_by(teacher)) if teacher else False
    lock_details = {"locked_at": now, "locked_by": teacher.signature if teacher else ""}

    def lock(some: Sequence[int]) -> None:
        connection = db.session.connection()
        connection.execute(update(Member).where(Member.user_id.in_(some)).values(locked=is_elsewhere))
        connection.execute(update(User).where(User.id.in_(some), _HAS_LOCKS).values(lock_details))
        note_unlocked(some)

    return reset_passwords(user_ids, now, along_with=lock)


def note_unlocked(user_ids: Sequence[int]) -> None:
    """On the accounts of those who have no locked class left. Call it while writing."""
    unlocked = update(User).where(User.id.in_(user_ids), ~_HAS_LOCKS)
    db.session.connection().execute(unlocked.values(locked_at=None, locked_by=""))


def lock_state(student: User) -> str:
    return fingerprint(student.locked_at, student.locked_by)


def unlock(teacher: User, student: User, shown: str) -> None:
    """In all this teacher's classes."""
    with writing() as session:
        if not (places := [each for each in places_under(teacher, student) if each.locked]):
            return
        if is_stale(shown, lock_state(student)):
            raise Stale("Their password has been reset again since you opened the page, so they are still locked.")
        if not student.password_hash:
            raise Refused("Nobody has used their new card yet. Unlock the class once they have.")
        for place in places:
            place.locked = False
        session.flush()
        note_unlocked([student.id])


def locked_classes(user: User) -> set[int]:
    """Their ids."""
    if not user.locked_at:
        return set()
    return set(db.session.scalars(select(Member.course_id).filter_by(user_id=user.id, locked=True)))


def locked_counts(courses: Sequence[Course]) -> dict[int, int]:
    """By class, how many students wait for it to be unlocked."""
    waiting = Member.course_id.in_([each.id for each in courses]), Member.locked, IS_STUDENT
    counts = select(Member.course_id, func.count()).where(*waiting).group_by(Member.course_id)
    return dict(db.session.execute(counts).all())


def why_locked(student: User) -> str:
    return (
        f"{student.locked_by} reset your password, and a card opens only the classes of the teacher who made it."
        " Your work is safe, but deadlines do not wait, so ask this class's teacher to unlock it."
    )
