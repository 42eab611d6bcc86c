"""Backups are SQLite files. They omit the secret key, with which their holder could sign in as anybody."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL

from question_bank import InputError
from quizapp import clock
from quizapp.storage.copying import copy_site
from quizapp.storage.disk import sync_new_file
from quizapp.storage.engines import FULL_SYNC, require_recent_sqlite, sqlite_file, sqlite_url
from quizapp.storage.turns import LOCK_WAIT_SECONDS

DRAFT_PREFIX = ".quizapp-unfinished-backup-"
KEPT_FOLDER = "backups"


def connect(file: Path, timeout: float = LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    """Never creates the file."""
    require_recent_sqlite()
    file.stat()
    # By its plain path, because SQLite refuses the file: URI of a network share.
    connection = sqlite3.connect(file.absolute(), timeout=timeout, isolation_level=None)
    connection.execute(f"PRAGMA {FULL_SYNC}")
    return connection


def _connect_to_draft(draft: Path) -> sqlite3.Connection:
    """The copy of a WAL database is one too. Held alone, it needs no shared memory, which a network share may lack."""
    connection = connect(draft)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def back_up(url: URL, target: Path) -> None:
    database = sqlite_file(url)
    if database and not database.is_file():
        raise InputError(f"There is no database at {database}. Check QUIZAPP_DATA_DIR.")
    try:
        if database:
            with closing(connect(database)) as source:
                write_copy(source, target)
        else:
            with _drafting(target) as draft:
                copy_site(url, sqlite_url(draft))
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"The backup {target} could not be made: {error}") from error


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    # A read gives up on a locked database, where the backup call would wait for ever.
    source.execute("SELECT count(*) FROM sqlite_master").fetchall()
    with _drafting(target) as draft, closing(_connect_to_draft(draft)) as copy:
        source.backup(copy)


@contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    """A file to fill. It is checked, is private to its owner, and gets its name only once it is whole."""
    if os.path.lexists(target):
        raise InputError(f"{target} already exists. Choose another name.")
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=target.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        yield draft
        with closing(_connect_to_draft(draft)) as copy:
            # One file, which can be read from a read-only disk.
            copy.execute("PRAGMA journal_mode = DELETE")
            check_integrity(copy)
        _publish(draft, target)


def check_integrity(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("the database is damaged")


def kept_name(data_dir: Path, reason: str) -> Path:
    """A new name for a copy that quizapp takes by itself. `rotation` deletes it in its turn."""
    folder = data_dir / KEPT_FOLDER
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise InputError(f"No backup can be kept in {folder}: {error}") from error
    return folder / f"{reason}-{clock.system_time():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.sqlite"


def _publish(draft: Path, target: Path) -> None:
    try:
        # Unlike a rename, a link fails if the name has been taken meanwhile.
        os.link(draft, target)
    except OSError:
        if os.path.lexists(target):
            raise
        # Memory sticks often have no hard links.
        draft.rename(target)
    sync_new_file(target)
