"""Storing the saves of a hall together, without a pass through Flask for each.

A save is routine if Flask has already accepted one with the same address, cookie and token, and it changes no method
in set work that is still open. Its sign-in and its rate limit are checked each time. Any other save is left to Flask.
"""

import hashlib
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from flask import Flask, Request
from sqlalchemy import Connection
from werkzeug.exceptions import HTTPException

from quizapp import clock
from quizapp.attempts import saving
from quizapp.attempts.models import is_in_time
from quizapp.pages.attempts.forms import MAX_STORED, Fields, changes_in, save_reply
from quizapp.server.replies import Reply, encoded
from quizapp.web.loading import position_in
from quizapp.web.rate_limits import count_request
from quizapp.web.security import USUAL_HEADERS

_HEADERS = encoded((USUAL_HEADERS | {"Content-Type": "application/json"}).items())
_SENDERS_KEPT = 50_000


class Arrival:
    """A request, as the answer process gets it."""

    def __init__(self, environ: dict[str, Any], body: bytes, number: int = 0) -> None:
        self.environ, self.body, self.number = environ, body, number

    def fresh_environ(self) -> dict[str, Any]:
        return self.environ | {"wsgi.input": io.BytesIO(self.body)}

    @cached_property
    def request(self) -> Request:
        return Request(self.fresh_environ(), populate_request=False)

    @cached_property
    def sender(self) -> bytes | None:
        """A digest of all that Flask's guards go by, if this could be a routine save."""
        environ = self.environ
        is_form = environ.get("CONTENT_TYPE", "").startswith("application/x-www-form-urlencoded")
        is_whole = environ.get("CONTENT_LENGTH") == str(len(self.body))
        if not (environ["PATH_INFO"].endswith("/save") and is_form and is_whole and len(self.body) <= MAX_STORED):
            return None
        with suppress(HTTPException):
            if token := self.request.form.get("csrf_token"):
                page = environ.get("HTTP_REFERER", "").partition("?")[0]
                guarded = (environ.get(name) for name in ("PATH_INFO", "HTTP_HOST", "HTTP_COOKIE", "wsgi.url_scheme"))
                return hashlib.sha256(repr((token, page, *guarded)).encode()).digest()
        return None


class _Routine(NamedTuple):
    save: saving.Save
    form: Fields
    boxes: dict[str, str]
    deadline: datetime | None

    def reply(self, stored: dict[str, str], now: datetime) -> Reply:
        said = save_reply(self.form, self.boxes, stored, self.deadline, now)
        return Reply.holding(json.dumps(said).encode(), 200, _HEADERS)


class RoutineSaves:
    def __init__(self, app: Flask) -> None:
        self._app, self._routes = app, app.url_map.bind("")
        self._accepted: dict[bytes, tuple[str, str]] = {}
        """For each sender, the browser's token and the attempt's code."""

    def note_accepted(self, arrival: Arrival) -> None:
        """Flask has stored this post."""
        if not arrival.sender:
            return
        endpoint, values = self._routes.match(arrival.environ["PATH_INFO"], "POST")
        session = self._app.session_interface.open_session(self._app, arrival.request)
        if endpoint == "attempts.save" and session:
            if len(self._accepted) >= _SENDERS_KEPT:
                self._accepted.clear()
            self._accepted[arrival.sender] = session["token"], values["code"]

    def store_leading(self, connection: Connection, arrivals: Sequence[Arrival]) -> list[Reply]:
        """Stores the posts up to the first that is not routine, or that is a second to one attempt."""
        if not self._accepted.get(arrivals[0].sender or b""):
            return []
        with self._app.app_context():
            found: dict[str, _Routine] = {}
            for arrival in arrivals:
                token, code = self._accepted.get(arrival.sender or b"", ("", ""))
                if not code or code in found or not (routine := self._read(connection, arrival, token, code)):
                    break
                found[code] = routine
            now = clock.now()
            stored = saving.store(connection, [each.save for each in found.values()], now)
        return [each.reply(texts, now) for each, texts in zip(found.values(), stored, strict=True)]

    def _read(self, connection: Connection, arrival: Arrival, token: str, code: str) -> _Routine | None:
        form, arrived = arrival.request.form, clock.at_arrival_of(arrival.environ)
        work = saving.lock_set_work(connection, token, code, position_in(arrival.request.args, 1))
        if not (work and is_in_time(work.deadline, arrived)):
            return None
        changes = changes_in(form, work.boxes, arrived)
        if changes.method not in (None, work.method) or not count_request(self._app, token):
            return None
        last_heard = work.active_at or work.started_at
        save = saving.Save(work.attempt_id, work.id, changes, arrived, last_heard, work.on_given_time)
        return _Routine(save, form, work.boxes, work.deadline)
