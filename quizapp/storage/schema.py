"""Which revision a database's tables are at, and changing them.

Alembic is imported on first use, because it takes 10 MB that the process which stores answers does not need.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from question_bank import InputError
from quizapp import bundled
from quizapp.storage.engines import described, lock, open_engine, turn_to_write, write_options

if TYPE_CHECKING:
    from alembic.config import Config


def _scripts(root: Path) -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(root / "migrations").replace("%", "%%"))
    return config


@cache
def _revisions_in(root: Path) -> tuple[str, ...]:
    """Finding them runs every migration's file."""
    from alembic.script import ScriptDirectory

    return tuple(script.revision for script in ScriptDirectory.from_config(_scripts(root)).walk_revisions())


def known_revisions() -> tuple[str, ...]:
    """The newest comes first."""
    return _revisions_in(bundled.ROOT)


def revision_of(connection: Connection) -> str | None:
    """None for a database with no tables yet."""
    from alembic.runtime.migration import MigrationContext

    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in known_revisions():
        raise InputError("The database was written by a newer quizapp. Upgrade quizapp to open it.")
    return revision


@contextmanager
def whole_database(url: URL, *, writes: bool) -> Iterator[Connection]:
    """One transaction, for migrating or copying."""
    # SQLite alters a table by dropping it for a copy, and foreign keys would delete all that refers to it.
    engine = open_engine(url, foreign_keys=False)
    try:
        with (
            turn_to_write(engine) if writes else nullcontext(),
            engine.execution_options(**write_options(engine) if writes else {}).begin() as connection,
        ):
            if writes:
                lock(connection)
            yield connection
    except DBAPIError as error:
        reason = str(error.orig).partition("\n")[0]
        raise InputError(f"The database {described(url)} cannot be used: {reason}") from error
    finally:
        engine.dispose()


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command

    config = _scripts(bundled.ROOT)
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
    if connection.engine.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise InputError("The upgrade would leave rows that refer to nothing, so nothing was changed.")
