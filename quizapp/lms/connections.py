"""Connecting a class to a course in an LMS, and what a launch from that course brings up to date."""

from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import delete, select

from quizapp.accounts.models import User
from quizapp.assignments.services import assignments_of
from quizapp.classes.models import Course, Member
from quizapp.classes.services import courses_of, member_ids, remove_teacher
from quizapp.database import db, writing
from quizapp.housekeeping.courses import copy_course, delete_course, work_to_copy
from quizapp.lms.links import links_of, note_column
from quizapp.lms.models import Connection, Link
from quizapp.lms.people import enrol, unlisted_teachers
from quizapp.platforms.launches import AGAIN
from quizapp.platforms.messages import Message
from quizapp.platforms.models import Identity, Launch
from quizapp.refusals import Refused, Stale


def _course_in_the_lms(platform_id: int, message: Message) -> dict[str, object]:
    """The columns of a connection that say which course a launch came from."""
    return {"platform_id": platform_id, "deployment": message.deployment, "context": message.context}


def connection_for(platform_id: int, message: Message) -> Connection | None:
    return db.session.scalar(select(Connection).filter_by(**_course_in_the_lms(platform_id, message)))


def connection_of(course: Course) -> Connection | None:
    return db.session.scalar(select(Connection).filter_by(course_id=course.id))


def connections_on(platform_id: int) -> Sequence[Connection]:
    return db.session.scalars(select(Connection).filter_by(platform_id=platform_id)).all()


def free_classes(teacher: User) -> list[Course]:
    return [each for each in courses_of(teacher) if not (each.archived or connection_of(each))]


def classes_to_copy(platform_id: int, teacher: User) -> list[Course]:
    """Their own on this platform. A link's key is no proof of any right to a class, since students can read it."""
    connected = {each.course_id for each in connections_on(platform_id)}
    return [each for each in courses_of(teacher) if each.id in connected]


def copied_from(candidates: Sequence[Course], key: str) -> Course | None:
    """The newest that has a link with this key."""
    having = (
        select(Course).join(Connection).join(Link).where(Link.key == key, Course.id.in_([c.id for c in candidates]))
    )
    return db.session.scalar(having.order_by(Course.id.desc()).limit(1))


def _add_connection(platform_id: int, message: Message, course: Course, now: datetime) -> Connection:
    """Call it while writing."""
    if connection_for(platform_id, message) or (course.id and connection_of(course)):
        raise Stale("That course or that class has just been connected. Open the link in the LMS again.")
    place = _course_in_the_lms(platform_id, message)
    connection = Connection(course=course, title=message.title, read_due=now, turn_due=now, busy_until=now, **place)
    db.session.add(connection)
    db.session.flush()
    return connection


def connect_new(platform_id: int, message: Message, teacher: User, now: datetime, **settings: object) -> Connection:
    """It has no class code, since the LMS says who is in it."""
    with writing() as session:
        course = Course(created_at=now, **settings)
        connection = _add_connection(platform_id, message, course, now)
        session.add(Member(course=course, user_id=teacher.id, teaches=True))
    return connection


def connect_existing(platform_id: int, message: Message, course: Course, now: datetime) -> Connection:
    with writing():
        return _add_connection(platform_id, message, course, now)


def connect_copy(
    platform_id: int, message: Message, teacher: User, earlier: Course, name: str, starts: date, now: datetime
) -> Connection:
    """The links that were copied with the LMS's course lead to the copies of their work."""
    originals, copy = work_to_copy(earlier), copy_course(earlier, teacher, name, starts, now)
    # The copies are stored in the order of their originals.
    stored = sorted(each.id for each in assignments_of(copy))
    copies = dict(zip((each.id for each in originals), stored, strict=True))
    source = connection_of(earlier)
    try:
        with writing() as session:
            connection = _add_connection(platform_id, message, copy, now)
            for link in links_of(source) if source else ():
                if link.assignment_id in copies:
                    session.add(
                        Link(connection_id=connection.id, key=link.key, assignment_id=copies[link.assignment_id])
                    )
    except Stale:
        delete_course(copy)
        raise
    return connection


def check_reach(teacher: User, course_id: int) -> None:
    """Whoever runs an LMS can sign in as any of its people, so none of them may open another LMS's class."""
    theirs = select(Identity.id).filter_by(user_id=teacher.id).where(Identity.platform_id != Connection.platform_id)
    if db.session.scalar(select(Connection.id).filter_by(course_id=course_id).where(theirs.exists())):
        raise Refused("This class belongs to another LMS than the one that opens your account. Open it from its own.")


def check_role(connection: Connection, message: Message, now: datetime) -> None:
    """A teacher who switches role in Moodle would become a student of their own class, and be given zeros."""
    as_teacher = select(Identity.id).filter_by(
        platform_id=connection.platform_id, subject=message.subject, teaches=True
    )
    if not message.teaches and db.session.scalar(as_teacher) in connection.listed:
        # If they really have become a student, the roster will say so.
        with writing(fresh=False):
            connection.read_due = connection.turn_due = now
        raise Refused(
            "You teach this class. To see its work as a student does, switch back to your own role, open the link,"
            " and press “Try it as a student”. If you have just become a student, try again in a minute."
        )


def _stop_teaching(connection: Connection, message: Message, student: User) -> None:
    """For a non-editing teacher who has become a student. The roster called them one all along, so cannot say."""
    teacher_id = unlisted_teachers(connection).get(message.subject)
    if teacher_id and len(member_ids(connection.course, teaching=True)) > 1:
        listed = select(Identity.id).filter_by(user_id=student.id).where(Identity.id.in_(connection.listed))
        if db.session.scalar(listed.limit(1)):
            remove_teacher(connection.course, teacher_id)


def arrive(connection: Connection, launch: Launch, message: Message, user: User, now: datetime) -> None:
    """Enrols whoever launched, and stores what the launch says of its course.

    The roster falls due at once if any of that is new, or if they are a teacher.
    """
    if connection.read_at and connection.read_at > launch.at:
        # The roster is newer than the launch, so a page that was left open brings nobody back.
        member = db.session.get(Member, (connection.course_id, user.id))
        if not member or member.removed_at:
            raise Refused(f"This page has expired. {AGAIN}")
    is_new = enrol(connection.course, {message: user}, now)
    if is_new and not message.teaches:
        _stop_teaching(connection, message, user)
    note_column(connection, message, now)
    told = {name: getattr(message, name) for name in ("title", "roster_url", "columns_url") if getattr(message, name)}
    has_changed = any(getattr(connection, name) != value for name, value in told.items())
    if has_changed or ((is_new or message.teaches) and connection.read_due > now):
        with writing(fresh=False):
            for name, value in (told | {"read_due": now, "turn_due": now}).items():
                setattr(connection, name, value)


def disconnect(connection: Connection) -> None:
    with writing() as session:
        session.connection().execute(delete(Connection).filter_by(id=connection.id))
