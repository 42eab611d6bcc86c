"""The server gives each connected class a turn when it is due: its roster is read, and its marks are sent."""

import logging
from contextlib import closing, suppress
from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.exc import InvalidRequestError, OperationalError

from quizapp import clock
from quizapp.accounts.models import Role, User
from quizapp.assignments.services import assignments_of
from quizapp.classes.models import Member
from quizapp.database import changed_a_row, db, writing
from quizapp.lms import roster, scores
from quizapp.lms.links import read_columns, work_without_columns
from quizapp.lms.models import Connection
from quizapp.platforms.outgoing import Connector, LmsFault, faults_in_words

_WHILE_OPEN, _OTHERWISE = timedelta(minutes=1), timedelta(hours=1)
_READ_EVERY, _READ_AGAIN_AFTER = timedelta(hours=6), timedelta(minutes=15)
_ONCE_ARCHIVED = timedelta(days=365)
_STILL_OPEN_FOR_SOME = timedelta(days=1)
# A server that dies in a turn holds the class up for this long.
_LONGEST_TURN = timedelta(minutes=5)
_log = logging.getLogger(__name__)


def take_turns() -> None:
    """Until none is due. A class whose turn fails holds up no other."""
    while connection := _claim(clock.now()):
        connection_id = connection.id
        try:
            _take_turn(connection)
        except Exception:
            db.session.rollback()
            _log.exception("A class's turn with its LMS failed, and will be tried again")
            _finish(connection_id, clock.now() + _READ_AGAIN_AFTER)


def _claim(now: datetime) -> Connection | None:
    """The next turn is put far off now, so that anything that happens during this one can bring it forward."""
    is_due = Connection.turn_due <= now, Connection.busy_until <= now
    waiting = select(Connection.id).where(*is_due).order_by(Connection.turn_due)
    connection_id = db.session.scalar(waiting.limit(1))
    db.session.commit()
    if not connection_id:
        return None
    with writing() as session:
        claiming = update(Connection).filter_by(id=connection_id).where(*is_due)
        is_ours = changed_a_row(claiming.values(turn_due=now + _LONGEST_TURN, busy_until=now + _LONGEST_TURN))
        return session.get(Connection, connection_id) if is_ours else None


def _finish(connection_id: int, due: datetime) -> None:
    with writing() as session:
        if connection := session.get(Connection, connection_id):
            was_asked_for = connection.turn_due != connection.busy_until
            connection.turn_due = min(due, connection.turn_due) if was_asked_for else due
            connection.busy_until = clock.now()


def _take_turn(connection: Connection) -> None:
    with closing(Connector(connection.platform)) as connector:
        if connection.read_due <= clock.now() and not connection.course.archived:
            _read(connection, connector)
        scores.queue_marks(connection, clock.now())
        if (sending := scores.next_sending(connection)) and sending <= clock.now():
            # An LMS does not tell us when a column is given to other work, so we look before writing to one.
            with suppress(LmsFault), faults_in_words():
                read_columns(connection, connector)
            scores.queue_marks(connection, clock.now())
            scores.send_marks(connection, connector)
    now = clock.now()
    work = assignments_of(connection.course)
    is_open = any(each.opens_at - _OTHERWISE <= now <= each.ends_at + _STILL_OPEN_FOR_SOME for each in work)
    usual = min(now + (_WHILE_OPEN if is_open else _OTHERWISE), connection.read_due)
    due = now + _ONCE_ARCHIVED if connection.course.archived else usual
    _finish(connection.id, min(due, scores.next_sending(connection) or due))


def _read(connection: Connection, connector: Connector) -> None:
    with writing(fresh=False):
        connection.read_due = clock.now() + _READ_EVERY
    problems, people = [], None
    try:
        with faults_in_words():
            people = roster.read_roster(connection, connector)
    except LmsFault as fault:
        problems.append(str(fault))
    try:
        with faults_in_words():
            read_columns(connection, connector)
    except LmsFault as fault:
        problems.append(str(fault))
    if people:
        roster.follow(connection, people, clock.now())
    with writing():
        connection.read_problem = " ".join(dict.fromkeys(problems))[:500]
        connection.read_at = clock.now() if people else connection.read_at
        if problems or any(clock.now() <= each.ends_at for each in work_without_columns(connection)):
            connection.read_due = min(connection.read_due, clock.now() + _READ_AGAIN_AFTER)


def read_soon(connection: Connection, now: datetime) -> None:
    with writing():
        connection.read_due = connection.turn_due = now


def look_again(user: User, now: datetime) -> None:
    """Whatever a teacher has just done may have changed a mark in one of their classes."""
    # If the database is busy, the next turn finds the change anyway. And they may have just closed their account.
    with suppress(OperationalError, InvalidRequestError):
        if user.role != Role.TEACHER:
            return
        theirs = Connection.course_id.in_(select(Member.course_id).filter_by(user_id=user.id))
        later = theirs, Connection.turn_due > now
        if db.session.scalar(select(Connection.id).where(*later).limit(1)):
            with writing(fresh=False) as session:
                session.connection().execute(update(Connection).where(*later).values(turn_due=now))
