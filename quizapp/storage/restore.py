"""Putting a backup in the place of a site's database."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from question_bank import InputError
from quizapp.storage.backups import check_integrity, connect, kept_name, write_copy
from quizapp.storage.copying import copy_site
from quizapp.storage.disk import sync_new_file
from quizapp.storage.engines import sqlite_url
from quizapp.storage.schema import known_revisions

_OUR_TABLES = {"alembic_version", "users", "courses", "attempts", "items", "answers", "gradings"}


def restore_into_sqlite(backup: Path, database: Path, data_dir: Path, *, replace: bool) -> Path | None:
    """Returns where the replaced database is kept, if there was one."""
    if database.exists() and database.samefile(backup):
        raise InputError(f"{backup} is the site's own database, not a backup.")
    try:
        with closing(connect(backup)) as source:
            _check(source, backup)
            if not any(file.exists() for file in _files(database)):
                write_copy(source, database)
                return None
            if not replace:
                raise InputError(f"There is already a database at {database}. Add --replace to set it aside.")
            kept = kept_name(data_dir, "before-restore")
            if not (database.exists() and _overwrite(source, database, kept)):
                _replace_damaged(source, database, kept)
            return kept
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"{backup} could not be restored: {error}") from error


def restore_into_postgresql(file: Path, url: URL) -> None:
    """`file` is a backup, or the database of a stopped site. It is left as it is."""
    try:
        with closing(connect(file, timeout=1)) as source, tempfile.TemporaryDirectory(prefix="quizapp-") as folder:
            # Whatever a running server saved from now on would be left behind.
            if source.execute("PRAGMA journal_mode").fetchone() == ("wal",):
                _hold_alone(source)
            _check(source, file)
            write_copy(source, copy := Path(folder) / "copy")
            copy_site(sqlite_url(copy), url)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"{file} could not be copied: {error}") from error


def _hold_alone(database: sqlite3.Connection) -> None:
    """Refused while a server has the database open, even idly, and then held until the connection closes."""
    try:
        for statement in ("PRAGMA locking_mode = EXCLUSIVE", "BEGIN EXCLUSIVE", "COMMIT"):
            database.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise InputError("The database is in use. Stop quizapp serve, then try again.") from error
        raise


def _check(source: sqlite3.Connection, name: Path) -> None:
    try:
        check_integrity(source)
    except sqlite3.DatabaseError as error:
        raise InputError(f"{name} is damaged, or is not a backup ({error}). Nothing was changed.") from error
    tables = {table for (table,) in source.execute("SELECT name FROM sqlite_master")}
    revision = tables >= _OUR_TABLES and source.execute("SELECT version_num FROM alembic_version").fetchone()
    if not revision:
        raise InputError(f"{name} is not a quizapp backup. Nothing was changed.")
    if revision[0] not in known_revisions():
        raise InputError(f"{name} was written by a newer quizapp. Upgrade quizapp to restore it.")


def _overwrite(source: sqlite3.Connection, database: Path, kept: Path) -> bool:
    """In one transaction, and through SQLite, which minds the WAL file. False if the database is damaged."""
    with closing(connect(database, timeout=1)) as live:
        try:
            _hold_alone(live)
            write_copy(live, kept)
        except sqlite3.OperationalError:
            # Such as a full disk, which says nothing of damage.
            raise
        except sqlite3.DatabaseError:
            return False
        source.backup(live)
    return True


def _replace_damaged(source: sqlite3.Connection, database: Path, kept: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=".quizapp-", dir=database.parent) as folder:
        write_copy(source, ready := Path(folder) / "ready")
        # A WAL file left behind would be replayed into the restored database.
        for file, aside in zip(_files(database), _files(kept), strict=True):
            if file.exists():
                file.rename(aside)
        ready.rename(database)
        sync_new_file(database)


def _files(database: Path) -> list[Path]:
    return [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]
