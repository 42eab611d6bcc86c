"""Looking into a database, and making it fail."""

import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

from sqlalchemy import event

from quizapp.database import Model, engine_of
from quizapp.storage.schema import whole_database


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def every_row(app):
    with engine_of(app).connect() as connection:
        tables = Model.metadata.tables.items()
        return {name: sorted(map(repr, connection.execute(table.select()))) for name, table in tables}


@contextmanager
def _on_each_connection(app, statement):
    def apply(connection, *_):
        connection.execute(statement)
        connection.commit()

    event.listen(engine_of(app), "checkout", apply)
    yield
    event.remove(engine_of(app), "checkout", apply)
    engine_of(app).dispose()


@contextmanager
def locked(app):
    """Another writer holds the lock, and the app gives up on it at once."""
    impatience = "PRAGMA busy_timeout = 20" if engine_of(app).name == "sqlite" else "SET lock_timeout = 20"
    with (
        patch("quizapp.storage.turns.LOCK_WAIT_SECONDS", 0.4),
        whole_database(engine_of(app).url, writes=True),
        _on_each_connection(app, impatience),
    ):
        yield


@contextmanager
def full(app):
    engine = engine_of(app)
    if engine.name == "sqlite":
        sql(engine.url.database, "VACUUM")
        # SQLite takes a limit below the file's size to mean that it may not grow.
        with _on_each_connection(app, "PRAGMA max_page_count = 1"):
            yield
        return
    # PostgreSQL has no such limit, so a trigger raises the error of a full disk.
    with engine.begin() as connection:
        connection.exec_driver_sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON answers EXECUTE FUNCTION no_room()"
        )
    yield
    with engine.begin() as connection:
        connection.exec_driver_sql("DROP FUNCTION no_room CASCADE")
