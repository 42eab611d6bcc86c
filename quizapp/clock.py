"""The server's clock. Views read it here, and services are given the time."""

from datetime import UTC, datetime

from flask import current_app


def system_time() -> datetime:
    return datetime.now(UTC)


def now() -> datetime:
    moment: datetime = current_app.config["CLOCK"]()
    return moment
