"""Between uvicorn and Flask. A request takes a thread only once it has all arrived, and frees it before the reply
is sent, so a slow connection holds up nobody."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from quizapp.clock import ARRIVAL
from quizapp.database import engine_of
from quizapp.security import MAX_UPLOAD
from quizapp.server.lanes import Lane

_LONGEST_STALL_SECONDS = 60
_BODY_IN_MEMORY = 64 * 1024


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._app, self._routes = app, app.url_map.bind("")
        self._threads = {lane: ThreadPoolExecutor(lane.threads(engine_of(app).name), lane.name) for lane in Lane}
        self._answers_arrived: list[float] = []

    def longest_wait(self) -> timedelta:
        """How long ago the oldest answer that is not yet stored arrived."""
        oldest = self._answers_arrived[:1]
        return timedelta(seconds=time.monotonic() - oldest[0] if oldest else 0)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        view = self._posted_to(scope)
        limit = MAX_UPLOAD if hasattr(view, "takes_uploads") else self._app.config["MAX_CONTENT_LENGTH"]
        with SpooledTemporaryFile(_BODY_IN_MEMORY) as body:
            environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
            try:
                length = await _receive_body(receive, body, int(environ.get("CONTENT_LENGTH", 0)), limit)
            except TimeoutError:
                response = Response("The request did not all arrive.", 408, {"Connection": "close"})
            except ConnectionError:
                return
            else:
                environ.pop("HTTP_TRANSFER_ENCODING", None)
                environ |= {"CONTENT_LENGTH": str(length), ARRIVAL: time.monotonic()}
                response = await self._respond(environ, getattr(view, "lane", Lane.PAGES))
        headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in response.headers]
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": response.get_data()})

    def _posted_to(self, scope: Any) -> object:
        with suppress(HTTPException):
            if scope["method"] == "POST":
                return self._app.view_functions[self._routes.match(scope["path"], "POST")[0]]
        return None

    async def _respond(self, environ: Any, lane: Lane) -> Response:
        waiting = self._answers_arrived if lane is Lane.ANSWERS else []
        waiting.append(environ[ARRIVAL])
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads[lane], lambda: Response.from_app(self._app, environ, buffered=True)
            )
        finally:
            waiting.remove(environ[ARRIVAL])


async def _receive_body(receive: Any, body: IO[bytes], declared: int, limit: int) -> int:
    """Returns its length. Reading stops once that is known to be past the limit, and Flask then refuses it."""
    more = declared <= limit
    while more and body.tell() <= limit:
        async with asyncio.timeout(_LONGEST_STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body.write(message.get("body", b""))
        more = message.get("more_body", False)
    length = max(declared, body.tell())
    body.seek(0)
    return length
