"""The health check, which succeeds only if the database can store something new.

Visitors never run it directly. The server asks it of the answer process, now and then: see server/probe.py.
"""

from flask import Blueprint

from quizapp import clock
from quizapp.attempts.outages import try_to_write
from quizapp.web.access import anyone

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@anyone
def check() -> str:
    try_to_write(clock.now())
    return "ok"
