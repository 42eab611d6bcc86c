"""When the server backs itself up, and how that last went."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, select
from sqlalchemy.exc import SQLAlchemyError

from question_bank import InputError
from quizapp.attempts.models import Attempt, AttemptKind
from quizapp.database import db
from quizapp.storage.backups import KEPT_FOLDER
from quizapp.storage.rotation import NEWEST_KEPT, WEEKS_KEPT, add_backup, backups_in

STILL_IN_BACKUPS = (
    "The server's backups keep what is deleted until they rotate out,"
    f" after {WEEKS_KEPT} weeks or {NEWEST_KEPT} more backups, whichever is later."
)
_EVERY = timedelta(days=1)
_TRY_AGAIN_AFTER = timedelta(hours=1)
_WAITS_FOR_EXAMS = timedelta(days=2)
"""Once the last backup is this old, the next is made even during an exam."""
_log = logging.getLogger(__name__)


class Failure(NamedTuple):
    at: datetime
    reason: str


class BackupState(NamedTuple):
    is_on: bool
    last: datetime | None
    failure: Failure | None


class AutomaticBackups:
    """One for each app, which remembers its last failure."""

    def __init__(self, database: URL, settings: Mapping[str, Any]) -> None:
        self._database, self._settings = database, settings
        self._failure: Failure | None = None

    @property
    def _folder(self) -> Path | None:
        chosen = self._settings["BACKUP_DIR"]
        return None if chosen == "off" else Path(chosen or self._settings["DATA_DIR"] / KEPT_FOLDER)

    def state(self, now: datetime) -> BackupState:
        last = max(backups_in(self._folder, now).values(), default=None) if self._folder else None
        return BackupState(bool(self._folder), last, self._failure)

    def make_if_due(self, now: datetime) -> None:
        if not (self._folder and _is_due(self.state(now), now)):
            return
        db.session.commit()
        try:
            add_backup(self._database, self._folder, self._settings["DATA_DIR"], now)
        except (InputError, SQLAlchemyError) as error:
            _log.error("The backup failed. %s", error)
            self._failure = Failure(now, str(error) if isinstance(error, InputError) else "The server's log says why.")
        else:
            self._failure = None


def _is_due(state: BackupState, now: datetime) -> bool:
    if state.failure and now < state.failure.at + _TRY_AGAIN_AFTER:
        return False
    if state.last and now < state.last + _EVERY:
        return False
    # A copy competes with saves for the disk, so it waits for any exam with under four hours to run.
    running = Attempt.marked_at.is_(None), Attempt.deadline.between(now, now + timedelta(hours=4))
    is_being_sat = db.session.scalar(select(Attempt.id).filter_by(kind=AttemptKind.EXAM).where(*running).limit(1))
    return not is_being_sat or bool(state.last and now > state.last + _WAITS_FOR_EXAMS)
