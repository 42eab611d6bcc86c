"""Whether the site can be used: asked by monitors, and by a page that is about to send a form."""

from flask import Blueprint
from flask_wtf.csrf import generate_csrf

from quizapp import clock
from quizapp.attempts.outages import try_to_write
from quizapp.web.access import account_id, anyone
from quizapp.web.lanes import usually_quick

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@anyone
def check() -> str:
    """Succeeds only if the database can store something new.

    Visitors never run it directly. The server asks it of the answer process, now and then: see server/probe.py.
    """
    try_to_write(clock.now())
    return "ok"


@blueprint.get("/sender")
@anyone
@usually_quick
def sender() -> dict[str, str]:
    """Who would be sending a form from this browser now, and the token that it needs: see static/guard.js."""
    return {"account": account_id(), "token": generate_csrf()}
