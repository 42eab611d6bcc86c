"""Connecting to SQLite or PostgreSQL, so that both behave alike: a read sees one moment, and writes take turns."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from question_bank import InputError
from quizapp.storage.turns import LOCK_WAIT_SECONDS, patience_left, turn

SQLITE_NAME = "quizapp.sqlite"
_OLDEST_SQLITE = (3, 34)
# Without fullfsync, macOS leaves a commit in the drive's own cache. Other systems ignore it.
FULL_SYNC = "fullfsync = ON"
_PRAGMAS = (FULL_SYNC, "journal_mode = WAL", "synchronous = FULL", "secure_delete = FAST")
# Any number that nothing else in the database locks.
_WRITE_LOCK = 0x7175697A
# Logged errors would otherwise quote students' answers. The pool has a connection for each of the server's threads.
_OPTIONS: dict[str, Any] = {"hide_parameters": True, "pool_size": 12}


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def database_url(settings: Mapping[str, Any]) -> URL:
    if not settings["DATABASE_URL"]:
        return sqlite_url(settings["DATA_DIR"] / SQLITE_NAME)
    # It may hold a password, so it is not repeated.
    refusal = InputError("QUIZAPP_DATABASE_URL must be like postgresql://user:password@host/name or sqlite:///file.")
    try:
        url = make_url(settings["DATABASE_URL"])
    except (ArgumentError, ValueError):
        raise refusal from None
    if "@" in (url.host or ""):
        raise InputError("In QUIZAPP_DATABASE_URL, write each @ of the password as %40.")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise refusal
    return url


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def described(url: URL) -> str:
    return str(sqlite_file(url) or f"{url.database} in PostgreSQL")


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise InputError(
            f"quizapp needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, but this Python has "
            f"{sqlite3.sqlite_version}. Update the system's SQLite, or use a Python that brings its own."
        )


def open_engine(url: URL, *, foreign_keys: bool = True) -> Engine:
    """Only SQLite can do without `foreign_keys`."""
    if file := sqlite_file(url):
        require_recent_sqlite()
        engine = create_engine(url, connect_args={"timeout": LOCK_WAIT_SECONDS}, **_OPTIONS)
        event.listen(engine, "connect", partial(_configure_sqlite, foreign_keys=foreign_keys))
        event.listen(engine, "begin", partial(_begin_sqlite, file=file))
        return engine
    try:
        engine = create_engine(url, isolation_level="REPEATABLE READ", pool_pre_ping=True, **_OPTIONS)
    except ImportError as error:
        raise InputError('PostgreSQL needs its driver. In a clone, run: pip install ".[postgresql]"') from error
    event.listen(engine, "connect", _configure_postgresql)
    return engine


def write_options(engine: Engine) -> dict[str, Any]:
    """For a connection that will call `lock`. It must see what was written while it waited."""
    return {"writes": True} if engine.name == "sqlite" else {"isolation_level": "READ COMMITTED"}


def lock(connection: Connection, *, shared: bool = False, idle_seconds: int = 0) -> None:
    """Holds off other writers until the transaction ends. SQLite did that as it began, and cannot share.

    With `idle_seconds`, a server that freezes or loses power holds up the others for no longer than that.
    """
    if connection.engine.name == "postgresql":
        connection.exec_driver_sql(
            f"SELECT set_config('idle_in_transaction_session_timeout', '{idle_seconds}s', true),"
            f" pg_advisory_xact_lock{'_shared' if shared else ''}({_WRITE_LOCK})"
        )


@contextmanager
def turn_to_write(engine: Engine) -> Iterator[None]:
    """Every write must begin and commit inside this: turns.py says why. PostgreSQL queues its writers in `lock`."""
    with ExitStack() as held:
        if file := sqlite_file(engine.url):
            try:
                held.enter_context(turn(file))
            except OSError as error:
                raise OperationalError(None, None, error) from error
        yield


def _configure_sqlite(connection: sqlite3.Connection, _: object, *, foreign_keys: bool) -> None:
    # The driver's own BEGIN comes too late to protect a read that a write depends on.
    connection.isolation_level = None
    for pragma in (*_PRAGMAS, f"foreign_keys = {foreign_keys}"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection, *, file: Path) -> None:
    if not connection.get_execution_options().get("writes"):
        connection.exec_driver_sql("BEGIN")
    elif (patience := round(patience_left(file))) == LOCK_WAIT_SECONDS:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # The wait for the turn counts towards the limit.
        driver: Any = connection.connection.driver_connection
        driver.execute(f"PRAGMA busy_timeout = {patience * 1000}")
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        finally:
            driver.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")


def _configure_postgresql(connection: Any, _: object) -> None:
    if connection.info.parameter_status("server_encoding") != "UTF8":
        connection.close()
        raise InputError("The database could not hold every answer. Make it with: createdb -E UTF8 -T template0")
    connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    connection.commit()
