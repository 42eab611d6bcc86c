"""The server's log. An error's own message may quote an answer or a password, so only its place and kind are logged."""

import logging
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
        return f"{''.join(traceback.format_tb(ei[2]))}{type(error).__name__}{said}"


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
