"""The server's log. An error's own message may quote an answer or a password, so only its place and kind are logged."""

import logging
import sys
import time
import traceback
from typing import Any

from sqlalchemy.exc import OperationalError


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        error = ei[1]
        # These come from the machine, and are what its keeper needs to read.
        if isinstance(error, OperationalError):
            return f"The database failed: {str(error.orig).splitlines()[0]}"
        said = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
        if isinstance(error, ImportError):
            said = f": {error}"
        return f"{''.join(traceback.format_tb(ei[2]))}{type(error).__name__}{said}"


class _OnceAMinute(logging.Filter):
    """A database that is down fails every save in the same way, and must not also fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[tuple[str, object], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind, now = (record.getMessage(), record.exc_info and record.exc_info[0]), time.monotonic()
        recent = {each: at for each, at in self._logged_at.items() if now - at < 60}
        self._logged_at = {kind: now} | recent
        return kind not in recent


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_OnceAMinute())
    logging.basicConfig(handlers=[handler])
    sys.excepthook = lambda *error: logging.critical("The process failed", exc_info=error)
