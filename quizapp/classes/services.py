from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from question_bank import Conventions, built_in
from quizapp.accounts.codes import bare_code, readable_code
from quizapp.accounts.models import Role, User
from quizapp.accounts.services import find_teacher
from quizapp.classes.models import IS_PRESENT, IS_STUDENT, Course, Member
from quizapp.classes.sharing import carry_over, taught_by
from quizapp.database import db, writing
from quizapp.platforms.identities import reached_from_an_lms
from quizapp.refusals import Refused


def new_join_code() -> str:
    return bare_code(readable_code(2))


def create_course(teacher: User, name: str, time_zone: str, now: datetime, units: Iterable[str] = ()) -> Course:
    course = Course(name=name, time_zone=time_zone, units=list(units), join_code=new_join_code(), created_at=now)
    with writing() as session:
        session.add(Member(course=course, user_id=teacher.id, teaches=True))
    return course


def change_course(course: Course, *, joinable: bool, **settings: Any) -> None:
    with writing():
        for name, value in settings.items():
            setattr(course, name, value)
        course.join_code = (course.join_code or new_join_code()) if joinable else None


def set_conventions(course: Course, conventions: Conventions) -> None:
    with writing():
        course.settled = conventions.model_dump(exclude_defaults=True)


def conventions_among(courses: Iterable[Course]) -> Conventions:
    """Those of the newest class that has settled any."""
    settled = [course for course in courses if course.settled and not course.archived]
    return max(settled, key=lambda course: course.id).conventions if settled else Conventions()


def units_among(courses: Iterable[Course]) -> list[str]:
    return built_in().units_among({unit for course in courses if not course.archived for unit in course.units_taken})


def courses_of(user: User) -> Sequence[Course]:
    """The classes that a teacher teaches, or that a student is in. A teacher's trial class is left out."""
    theirs = select(Course).join(Member).filter_by(user_id=user.id, teaches=user.role == Role.TEACHER).where(IS_PRESENT)
    return db.session.scalars(theirs.order_by(Course.name, Course.id)).all()


def other_classes(teacher: User, course: Course) -> list[Course]:
    return [each for each in courses_of(teacher) if each is not course and not each.archived]


def _by_name(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: (member.user.name.casefold(), member.user_id))


def members_of(course: Course, *, teaching: bool = False) -> list[Member]:
    present = select(Member).filter_by(course_id=course.id, teaches=teaching).where(IS_PRESENT)
    return _by_name(db.session.scalars(present))


def removed_from(course: Course) -> list[Member]:
    return _by_name(db.session.scalars(select(Member).filter_by(course_id=course.id).where(~IS_PRESENT)))


def every_student(course: Course) -> list[Member]:
    """Those in the class, and then those who were removed from it."""
    return members_of(course) + removed_from(course)


def students_taught_by(teacher: User, *, with_removed: bool = False) -> list[Member]:
    """A student in two of their classes comes twice."""
    taught = taught_by(teacher)
    theirs = select(Member).where(Member.course_id.in_(taught), ~Member.teaches if with_removed else IS_STUDENT)
    return _by_name(db.session.scalars(theirs.options(joinedload(Member.course)).order_by(Member.course_id)))


def groups_in(members: Iterable[Member]) -> list[str]:
    return sorted({member.group for member in members} - {""}, key=str.casefold)


def as_spelt(group: str, groups: Iterable[str]) -> str:
    """The group of these that differs from it only in capitals, if there is one."""
    return next((each for each in groups if each.casefold() == group.casefold()), group)


def students_with_no_way_in(course: Course) -> list[User]:
    waiting = [member.user for member in members_of(course) if not member.user.password_hash]
    from_an_lms = reached_from_an_lms(waiting)
    return [user for user in waiting if user.id not in from_an_lms]


def member_ids(course: Course, *, teaching: bool = False) -> list[int]:
    return [member.user_id for member in members_of(course, teaching=teaching)]


def distinct_names(members: Collection[Member]) -> dict[int, str]:
    """By user id. Namesakes have their usernames added."""
    uses = Counter(member.user.name.casefold() for member in members)
    return {m.user_id: m.user.signature if uses[m.user.name.casefold()] > 1 else m.user.name for m in members}


def join(student: User, code: str, now: datetime) -> Course:
    with writing() as session:
        course = session.scalar(select(Course).filter_by(join_code=bare_code(code), archived=False))
        if not course:
            raise Refused("No class has that code. Check it with your teacher.")
        if not (member := session.get(Member, (course.id, student.id))):
            session.add(Member(course_id=course.id, user_id=student.id, joined_at=now))
            carry_over(course.id, [student.id])
        elif member.removed_at:
            raise Refused("You were removed from that class. Ask your teacher to put you back.")
    return course


def add_teacher(course: Course, username: str) -> None:
    with writing() as session:
        session.merge(Member(course_id=course.id, user_id=find_teacher(username).id, teaches=True))


def remove_teacher(course: Course, user_id: int) -> None:
    with writing() as session:
        teachers = {member.user_id: member for member in members_of(course, teaching=True)}
        if list(teachers) == [user_id]:
            raise Refused("A class must keep at least one teacher.")
        if user_id in teachers:
            session.delete(teachers[user_id])
