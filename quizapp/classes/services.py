from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select

from quizapp.accounts.codes import bare_code, readable_code
from quizapp.accounts.models import Role, User
from quizapp.accounts.services import find_account
from quizapp.classes.models import Course, Member
from quizapp.database import db, writing
from quizapp.refusals import Refused


def _new_join_code() -> str:
    return bare_code(readable_code(2))


def create_course(teacher: User, name: str, time_zone: str, now: datetime) -> Course:
    course = Course(name=name, time_zone=time_zone, join_code=_new_join_code(), created_at=now)
    with writing() as session:
        session.add(Member(course=course, user_id=teacher.id, teaches=True))
    return course


def change_course(course: Course, *, joinable: bool, **settings: Any) -> None:
    with writing():
        for name, value in settings.items():
            setattr(course, name, value)
        course.join_code = (course.join_code or _new_join_code()) if joinable else None


def change_details(member: Member, student_number: str, group: str) -> None:
    with writing():
        member.student_number, member.group = student_number, group


def courses_of(user: User) -> Sequence[Course]:
    return db.session.scalars(select(Course).join(Member).filter_by(user_id=user.id).order_by(Course.name)).all()


def members_of(course: Course, *, teaching: bool = False) -> list[Member]:
    members = db.session.scalars(select(Member).filter_by(course_id=course.id, teaches=teaching))
    return sorted(members, key=lambda member: (member.user.name.casefold(), member.user_id))


def students_without_passwords(course: Course) -> list[User]:
    return [member.user for member in members_of(course) if not member.user.password_hash]


def member_ids(course: Course, *, teaching: bool = False) -> list[int]:
    return [member.user_id for member in members_of(course, teaching=teaching)]


def distinct_names(members: Collection[Member]) -> dict[int, str]:
    """By user id. Namesakes have their usernames added."""
    uses = Counter(member.user.name.casefold() for member in members)
    return {m.user_id: m.user.signature if uses[m.user.name.casefold()] > 1 else m.user.name for m in members}


def join(student: User, code: str) -> Course:
    with writing() as session:
        course = session.scalar(select(Course).filter_by(join_code=bare_code(code), archived=False))
        if not course:
            raise Refused("No class has that code. Check it with your teacher.")
        if not session.get(Member, (course.id, student.id)):
            session.add(Member(course_id=course.id, user_id=student.id))
    return course


def add_teacher(course: Course, username: str) -> None:
    with writing() as session:
        teacher = find_account(username)
        if not teacher or teacher.role != Role.TEACHER:
            raise Refused("No teacher has that username. You can invite one from your account page.")
        session.merge(Member(course_id=course.id, user_id=teacher.id, teaches=True))


def remove_teacher(course: Course, user_id: int) -> None:
    with writing() as session:
        teachers = {member.user_id: member for member in members_of(course, teaching=True)}
        if list(teachers) == [user_id]:
            raise Refused("A class must keep at least one teacher.")
        if user_id in teachers:
            session.delete(teachers[user_id])


def is_in_other_courses(member: Member) -> bool:
    elsewhere = select(Member.course_id).filter_by(user_id=member.user_id).where(Member.course_id != member.course_id)
    return db.session.scalar(elsewhere.limit(1)) is not None
