"""A form that is sent twice acts once.

Every form carries a random key. The first sending takes a receipt, and a later one with the same key and entries is
given the first one's outcome. A view has acted if it answers with a redirect, so every view that acts must do so.
"""

import secrets
import time
from datetime import timedelta
from typing import Any

from flask import Flask, Response, current_app, flash, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.digests import keyed_digest
from quizapp.receipts import Receipt, close_receipt, take_receipt
from quizapp.refusals import Refused
from quizapp.web.access import View, browser_token, start_session
from quizapp.web.lanes import Lane, lane_for

# A form that is sent again later than this was not double-clicked, and its sender has read the first reply.
_DOUBLE_CLICK = timedelta(seconds=10)
# A second sending holds a thread while the first is at work. Only a teacher's may take long, or wait long.
_TEACHERS_WAIT, _POLL_SECONDS = timedelta(minutes=1), 0.1


def repeatable(view: View) -> View:
    """For a busy view that does the same however often it is sent. It is spared the receipt's two writes."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


def see(endpoint: str, message: str = "", /, **values: Any) -> ResponseReturnValue:
    """The reply of a view that has acted: on to a page, with what there is to say."""
    if message:
        flash(message)
    return redirect(url_for(endpoint, **values), 303)


def form_key() -> str:
    return secrets.token_urlsafe(12)


def init_once(app: Flask) -> None:
    app.add_template_global(form_key)
    app.before_request(_act_or_repeat)
    app.after_request(_keep_outcome)


def _act_or_repeat() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if request.method != "POST" or not view or hasattr(view, "repeatable") or "form_key" not in request.form:
        return None
    # A page renews its token before each sending, so that is no part of the entries.
    entries = sorted(each for each in request.form.lists() if each[0] != "csrf_token")
    # Keyed, because the entries may hold a password.
    key = keyed_digest("receipt", browser_token(), request.full_path, entries).hex()
    patience = _TEACHERS_WAIT if lane_for(view, request.method) is Lane.TEACHERS else _DOUBLE_CLICK
    now, began = clock.now(), time.monotonic()
    while earlier := take_receipt(key, clock.now()):
        if earlier.outcome:
            return _repeat(earlier)
        # By the age of the first, which will never finish if its server was killed.
        if now - earlier.at + timedelta(seconds=time.monotonic() - began) > patience:
            raise Refused("That was already sent, and has not finished. See whether it was done before you try again.")
        time.sleep(_POLL_SECONDS)
    g.receipt = key
    return None


def _repeat(earlier: Receipt) -> ResponseReturnValue:
    # A browser drops the reply to the first of two clicks, and with it the cookie that it set.
    if earlier.outcome["token"] != browser_token():
        start_session(earlier.outcome["token"])
    if clock.now() - earlier.at > _DOUBLE_CLICK:
        flash("That had already been sent, so it was not done again.")
    elif not session.get("_flashes"):
        for _, message in earlier.outcome["messages"]:
            flash(message)
    return redirect(earlier.outcome["location"], 303)


def _keep_outcome(response: Response) -> Response:
    if not (key := g.pop("receipt", None)):
        return response
    outcome = {"location": response.location, "messages": session.get("_flashes", []), "token": browser_token()}
    close_receipt(key, outcome if response.status_code == 303 else None, clock.now())
    return response
