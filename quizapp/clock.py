"""The server's clock. Views read it here, and services are given the time."""

import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from flask import current_app, request

ARRIVAL = "quizapp.arrival"
"""Where the gateway notes the monotonic time at which a request had all arrived."""


def system_time() -> datetime:
    return datetime.now(UTC)


def now() -> datetime:
    moment: datetime = current_app.config["CLOCK"]()
    return moment


def at_arrival() -> datetime:
    return at_arrival_of(request.environ)


def at_arrival_of(environ: Mapping[str, Any]) -> datetime:
    """An answer is on time if it reached the server in time, however long it then waited."""
    arrival = environ.get(ARRIVAL)
    return now() - timedelta(seconds=time.monotonic() - arrival if arrival else 0)
