"""The health check, which succeeds only if the database can store something new.

Visitors never run it directly. The server asks it of the answer process, now and then: see server/probe.py.
"""

from flask import Blueprint
from sqlalchemy import delete, insert

from quizapp import clock
from quizapp.attempts.models import Heartbeat
from quizapp.database import writing
from quizapp.web.access import anyone

blueprint = Blueprint("health", __name__)

# About as much room as the longest answer takes. A full database can still change one row in place.
_TRIAL_IDS = range(-250, 0)


@blueprint.get("/healthz")
@anyone
def check() -> str:
    """The trial rows are deleted before the commit, so nothing else ever sees them."""
    now = clock.now()
    with writing() as session:
        session.connection().execute(insert(Heartbeat), [{"id": each, "at": now} for each in _TRIAL_IDS])
        session.connection().execute(delete(Heartbeat).where(Heartbeat.id < 0))
    return "ok"
