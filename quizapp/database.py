"""What every model shares, and the session with its transactions."""

import time
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from flask import Flask, current_app, g
from pydantic_core import from_json, to_json
from sqlalchemy import (
    JSON,
    Connection,
    DateTime,
    Delete,
    Dialect,
    Double,
    Engine,
    LargeBinary,
    MetaData,
    TypeDecorator,
    Update,
    inspect,
)
from sqlalchemy.orm import DeclarativeBase, Session

from question_bank.model.marks import tidy
from quizapp.storage.engines import database_url, lock, open_engine, turn_to_write, write_options

T = TypeVar("T")
M = TypeVar("M", bound="Model")
_TURN_SECONDS, _IDLE_SECONDS = 0.03, 30
_joint_transaction: ContextVar[Connection | None] = ContextVar("joint transaction", default=None)
NEW_IDS = {"sqlite_autoincrement": True}
"""For a table, so that SQLite does not give a deleted row's id to another."""


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so every time is stored as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class TidyMarks(TypeDecorator[float]):
    """Gives a whole number back as an int, as a question does."""

    impl = Double
    cache_ok = True

    def process_result_value(self, value: float | None, dialect: Dialect) -> float | None:
        return None if value is None else tidy(value)


def packed(value: dict[str, Any]) -> bytes:
    return zlib.compress(to_json(value), 3)


def unpacked(stored: bytes) -> dict[str, Any]:
    return dict(from_json(zlib.decompress(stored)))


class Packed(dict[str, Any]):
    """A value for a `CompressedJson` column, compressed at once so that the write lock is not held for it."""

    def __init__(self, value: dict[str, Any]) -> None:
        super().__init__(value)
        self.compressed = packed(value)


class CompressedJson(TypeDecorator[dict[str, Any]]):
    """For questions and gradings, which are most of a database and shrink to about a fifth."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: dict[str, Any] | None, dialect: Dialect) -> bytes | None:
        return None if value is None else value.compressed if isinstance(value, Packed) else packed(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> dict[str, Any] | None:
        return None if value is None else unpacked(value)


class Model(DeclarativeBase):
    type_annotation_map = {datetime: UtcTime, dict[str, Any]: JSON, list[str]: JSON, list[int]: JSON}
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class _Database:
    @property
    def session(self) -> Session:
        """One for each request, or other app context."""
        if "session" not in g:
            bind = _joint_transaction.get() or engine_of(current_app)
            g.session = Session(bind, expire_on_commit=False, join_transaction_mode="create_savepoint")
        return cast(Session, g.session)


db = _Database()


def engine_of(app: Flask) -> Engine:
    return cast(Engine, app.extensions["engine"])


def init_database(app: Flask) -> None:
    app.extensions["engine"] = open_engine(database_url(app.config))
    app.teardown_appcontext(_close_session)


@contextmanager
def writing(*, fresh: bool = True, shared: bool = False) -> Iterator[Session]:
    """A transaction that no other writer overlaps. When `fresh`, what was read before is read again.

    `shared` ones may overlap each other on PostgreSQL, so they lock their own rows.
    """
    session, engine = db.session, engine_of(current_app)
    joint = _joint_transaction.get()
    if not joint:
        session.commit()
    # A joint transaction has held a shared lock since before anything was read.
    if fresh and not (joint and shared):
        session.expire_all()
    with turn_to_write(engine):
        try:
            if not (joint and shared):
                connection = joint or session.connection(execution_options=write_options(engine))
                lock(connection, shared=shared, idle_seconds=_IDLE_SECONDS)
            yield session
            session.commit()
        except BaseException:
            session.rollback()
            raise


@contextmanager
def one_commit(app: Flask) -> Iterator[Connection]:
    """For a run of small requests, since syncing the disk is much of what each would cost.

    Their own commits and rollbacks become savepoints. Nothing is stored until this ends without an error, so no reply
    may be sent before then.
    """
    engine = engine_of(app)
    with (
        turn_to_write(engine),
        engine.connect() as connection,
        connection.execution_options(**write_options(engine)).begin(),
    ):
        lock(connection, shared=True, idle_seconds=_IDLE_SECONDS)
        token = _joint_transaction.set(connection)
        try:
            yield connection
        finally:
            _joint_transaction.reset(token)


def write_in_turns(things: Iterable[T], write: Callable[[T], object]) -> None:
    """For work that grows with a class. Each thing is written whole, and saves get a turn every few things.

    If it is cut short, the earlier things stay written.
    """
    waiting = deque(things)
    while waiting:
        with writing() as session:
            ends = time.monotonic() + _TURN_SECONDS
            while waiting:
                write(waiting.popleft())
                session.flush()
                if time.monotonic() > ends:
                    break


def copy_of(row: M, **changes: Any) -> M:
    """A row with the same columns, that is in no session. Deferred columns are left out."""
    columns = (each.key for each in inspect(type(row)).column_attrs if not each.deferred)
    return type(row)(**{name: getattr(row, name) for name in columns} | changes)


def changed_a_row(statement: Update | Delete) -> bool:
    """Runs it. This stands in for RETURNING, which SQLite lacks before 3.35."""
    return db.session.connection().execute(statement).rowcount > 0


def _close_session(error: BaseException | None) -> None:
    if session := g.pop("session", None):
        session.close()
