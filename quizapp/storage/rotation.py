"""The backups that the server makes by itself, and which of them it keeps."""

import re
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import URL

from question_bank import InputError
from quizapp.storage.backups import DRAFT_PREFIX, KEPT_FOLDER, back_up
from quizapp.storage.engines import sqlite_file

NEWEST_KEPT, WEEKS_KEPT = 7, 5
_NAME = "automatic-%Y%m%d-%H%M%S"
# As `kept_name` gives them. A damaged database is set aside with its other files.
_SET_ASIDE = re.compile(
    r"before-(?:upgrade-from-\w+|restore|move)-(\d{8}-\d{6})-[0-9a-f]{4}\.sqlite(?:-wal|-shm|-journal)?"
)
_SPARE_BYTES = 200_000_000


def backups_in(folder: Path, now: datetime) -> dict[Path, datetime]:
    """With when each was made, oldest first.

    A file that somebody has renamed is theirs, and is left alone. So is one from a clock that was ahead.
    """
    made = {}
    for file in sorted(folder.glob(f"automatic-*-{'[0-9a-f]' * 4}.sqlite")):
        with suppress(ValueError):
            made[file] = datetime.strptime(file.stem[:-5], _NAME).replace(tzinfo=UTC)
    return {file: moment for file, moment in made.items() if moment <= now}


def add_backup(url: URL, folder: Path, data_dir: Path, now: datetime) -> None:
    """Older ones are deleted only once the new one is whole and checked."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        _clear_old_drafts(folder, now)
        _check_room(url, folder, now)
        back_up(url, folder / f"{now:{_NAME}}-{secrets.token_hex(2)}.sqlite")
        made = backups_in(folder, now)
        kept = _worth_keeping(made.values(), now)
        for file in (file for file, moment in made.items() if moment not in kept):
            file.unlink()
        _clear_old_copies(data_dir / KEPT_FOLDER, made.values(), now)
    except OSError as error:
        raise InputError(f"No backup can be kept in {folder}: {error.strerror}.") from error


def _worth_keeping(moments: Collection[datetime], now: datetime) -> set[datetime]:
    recent = (each for each in sorted(moments, reverse=True) if now - each < timedelta(weeks=WEEKS_KEPT))
    first_of_each_week = {each.isocalendar()[:2]: each for each in recent}
    return {*sorted(moments)[-NEWEST_KEPT:], *first_of_each_week.values()}


def _clear_old_copies(folder: Path, automatic: Collection[datetime], now: datetime) -> None:
    """Those from before an upgrade, a restore or a move last as long as any other backup can."""
    for file in folder.glob("before-*"):
        if named := _SET_ASIDE.fullmatch(file.name):
            with suppress(ValueError):
                made = datetime.strptime(named[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
                if now - made >= timedelta(weeks=WEEKS_KEPT) and sum(each > made for each in automatic) >= NEWEST_KEPT:
                    file.unlink()


def _check_room(url: URL, folder: Path, now: datetime) -> None:
    """A backup that filled the disk would stop answers from being saved."""
    alike = filter(None, (sqlite_file(url), *backups_in(folder, now)))
    needed = 2 * max((file.stat().st_size for file in alike), default=0) + _SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise InputError(f"The disk that holds {folder} needs {needed // 10**6:,} MB free.")


def _clear_old_drafts(folder: Path, now: datetime) -> None:
    """A server that is killed while it backs up leaves one."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        if now.timestamp() - draft.stat().st_mtime > timedelta(days=1).total_seconds():
            shutil.rmtree(draft)
