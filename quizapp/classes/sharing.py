"""What a teacher may do to the account of a student who is in other teachers' classes too.

Joining a class does not hand the account over. What applies in every class stays with the teachers of their first.
"""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select

from quizapp.accounts.models import User
from quizapp.classes.models import IS_STUDENT, Course, Member
from quizapp.database import db
from quizapp.refusals import Refused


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


def other_teachers_of(student: User, teacher: User) -> list[User]:
    """Those of the student's classes that this teacher does not teach."""
    classes = _teachers_by_class([student])[student.id]
    return list(dict.fromkeys(each for teachers in classes if teacher not in teachers for each in teachers))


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
