"""What a teacher may do to the account of a student who is in other teachers' classes too.

Joining a class does not hand the account over. Their name and username stay with the teachers of their first.
"""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Select, func, select
from sqlalchemy.orm import aliased, joinedload

from quizapp.accounts.models import User
from quizapp.classes.models import IS_STUDENT, Course, Member
from quizapp.database import db
from quizapp.refusals import Refused


def taught_by(teacher: User) -> Select[int]:
    """The ids of their classes."""
    staff = aliased(Member)
    return select(staff.course_id).where(staff.user_id == teacher.id, staff.teaches)


def places_under(teacher: User, student: User) -> list[Member]:
    """The student's places in this teacher's classes, even those that they were removed from."""
    theirs = select(Member).filter_by(user_id=student.id).where(Member.course_id.in_(taught_by(teacher)))
    return list(db.session.scalars(theirs.options(joinedload(Member.course)).order_by(Member.course_id)))


def carry_over(course_id: int, user_ids: Collection[int]) -> None:
    """Newcomers bring what they have in the other classes of this one's teachers. Call it while writing.

    They get the most extra time that they have in any. They are locked out if each of those teachers has them locked
    out somewhere: one who has not, such as the maker of the card, is enough to let them in.
    """
    staff, teacher = select(Member.user_id).filter_by(course_id=course_id, teaches=True), aliased(Member)
    with_each_teacher = (
        select(Member.user_id, func.max(Member.extra_time), func.count().filter(Member.locked))
        .join(teacher, teacher.course_id == Member.course_id)
        .where(teacher.teaches, teacher.user_id.in_(staff), Member.user_id.in_(user_ids), Member.course_id != course_id)
        .group_by(Member.user_id, teacher.user_id)
    )
    percents, locks = defaultdict(list), defaultdict(list)
    for user_id, percent, locked_places in db.session.execute(with_each_teacher):
        percents[user_id].append(percent)
        locks[user_id].append(locked_places)
    for user_id in percents:
        percent, is_locked = max(percents[user_id]), all(locks[user_id])
        if percent or is_locked:
            new = db.session.get_one(Member, (course_id, user_id))
            new.extra_time, new.locked = max(new.extra_time, percent), new.locked or is_locked


def _teachers_by_class(students: Collection[User]) -> dict[int, list[list[User]]]:
    """By student, the teachers of each class that they are in and that is not archived, in order of joining."""
    theirs = Member.user_id.in_([each.id for each in students]), IS_STUDENT, ~Course.archived
    places = select(Member.user_id, Member.course_id).join(Course).where(*theirs)
    in_order = db.session.execute(places.order_by(Member.joined_at.nulls_first(), Member.course_id)).all()
    staff = select(Member).where(Member.teaches, Member.course_id.in_({course_id for _, course_id in in_order}))
    teachers, found = defaultdict(list), defaultdict(list)
    for member in db.session.scalars(staff.order_by(Member.user_id)):
        teachers[member.course_id].append(member.user)
    for user_id, course_id in in_order:
        found[user_id].append(teachers[course_id])
    return found


def other_teachers_of(students: Collection[User], teacher: User) -> list[str]:
    """The signatures of those who teach their other classes, even archived ones and those that they left."""
    theirs = select(Member.course_id).where(Member.user_id.in_([each.id for each in students]))
    elsewhere = theirs.where(Member.course_id.not_in(taught_by(teacher)))
    staff = select(Member).where(Member.teaches, Member.course_id.in_(elsewhere)).order_by(Member.user_id)
    return list(dict.fromkeys(each.user.signature for each in db.session.scalars(staff)))


def kept_by_others(students: Collection[User], teacher: User) -> dict[User, str]:
    """Those whose first class this teacher does not teach, each with the names of the teachers who do."""
    classes = _teachers_by_class(students)
    firsts = {each: classes[each.id][0] for each in students if classes[each.id]}
    return {
        student: " or ".join(each.signature for each in keepers)
        for student, keepers in firsts.items()
        if teacher not in keepers
    }


def check_keeps(teacher: User, students: Collection[User], doing: str) -> None:
    for student, keepers in kept_by_others(students, teacher).items():
        raise Refused(f"{student.signature} was in another class first, so only {keepers} can {doing}.")
