"""The database connection, its transactions and its migrations."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from flask import Flask, current_app, g
from sqlalchemy import (
    JSON,
    URL,
    Connection,
    DateTime,
    Dialect,
    Engine,
    LargeBinary,
    MetaData,
    TypeDecorator,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import DeclarativeBase, Session

from question_bank import InputError
from quizapp.backups import back_up, kept_name
from quizapp.bundled import ROOT

_PRAGMAS = (
    "busy_timeout = 15000",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = FAST",
)


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so every time is stored as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class CompressedJson(TypeDecorator[dict[str, Any]]):
    """For questions and gradings, which are most of a database and shrink to about a fifth."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: dict[str, Any] | None, dialect: Dialect) -> bytes | None:
        return None if value is None else zlib.compress(json.dumps(value).encode(), 3)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> dict[str, Any] | None:
        return None if value is None else dict(json.loads(zlib.decompress(value)))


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
            g.session = Session(engine_of(current_app), expire_on_commit=False)
        return cast(Session, g.session)


db = _Database()


def engine_of(app: Flask) -> Engine:
    return cast(Engine, app.extensions["engine"])


def database_url(settings: Mapping[str, Any]) -> URL:
    usual = URL.create("sqlite", database=str(settings["DATA_DIR"] / "quizapp.sqlite"))
    try:
        return make_url(settings["DATABASE_URL"] or usual)
    except (ArgumentError, ValueError) as error:
        raise InputError(f"QUIZAPP_DATABASE_URL cannot be used: {error}") from error


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
        return None
    return Path(url.database)


def init_database(app: Flask) -> None:
    url = database_url(app.config)
    try:
        # Logged errors would otherwise quote students' answers.
        app.extensions["engine"] = engine = create_engine(url, hide_parameters=True)
    except (ArgumentError, ImportError) as error:
        raise InputError(f"QUIZAPP_DATABASE_URL cannot be used: {error}") from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    app.teardown_appcontext(_close_session)


def _migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """The newest comes first."""
    return [script.revision for script in ScriptDirectory.from_config(_migrations()).walk_revisions()]


def migrate(app: Flask) -> None:
    config = _migrations()
    try:
        with engine_of(app).execution_options(writes=True).begin() as connection:
            revision = MigrationContext.configure(connection).get_current_revision()
            # The write lock is held, so nothing is saved between the backup and the change.
            if revision in known_revisions()[1:] and (file := sqlite_file(connection.engine.url)):
                back_up(file, kept_name(app.config["DATA_DIR"], f"before-upgrade-from-{revision}"))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except CommandError as error:
        raise InputError("The database was written by a newer quizapp. Upgrade quizapp to open it.") from error
    except DBAPIError as error:
        raise InputError(f"The database cannot be opened: {error.orig}") from error


@contextmanager
def writing(*, fresh: bool = True) -> Iterator[Session]:
    """A transaction that holds SQLite's write lock from its start. When `fresh`, what was read before is read again."""
    session = db.session
    session.commit()
    if fresh:
        session.expire_all()
    session.connection(execution_options={"writes": True})
    try:
        yield session
        session.commit()
    except BaseException:
        session.rollback()
        raise


def _close_session(error: BaseException | None) -> None:
    if session := g.pop("session", None):
        session.close()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own BEGIN comes too late to protect a read that a write depends on.
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")
