"""Between uvicorn and Flask. A request takes a thread only once it has all arrived, and frees it before the reply
is sent, so a slow connection holds up nobody."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.test import create_environ

from quizapp.clock import ARRIVAL
from quizapp.database import engine_of
from quizapp.pages import health
from quizapp.quick_lane import quick_lane
from quizapp.server.answer_process import AnswerProcess
from quizapp.server.probe import HealthProbe
from quizapp.server.replies import NOT_SAVED, Reply, encoded
from quizapp.web.lanes import THREADS, WRONG_LANE, Lane, lane_for
from quizapp.web.security import MAX_UPLOAD

_LONGEST_STALL_SECONDS = 60
_BODY_IN_MEMORY = 64 * 1024
# The event loop accepts one connection in each turn, and each student's browser opens several as they start.
_TURNS_BETWEEN_PAGES = 16
_UNTIMED_PAGES = 4


class Gateway:
    def __init__(
        self, app: Flask, answer_process: AnswerProcess, when_ready: Callable[[], None] = lambda: None
    ) -> None:
        self._app, self._routes = app, app.url_map.bind("")
        self._threads = {lane: ThreadPoolExecutor(count, lane.name) for lane, count in THREADS.items()}
        self._waiting, self._answer_process = Counter[Lane](), answer_process
        self._drawing, self._when_ready = asyncio.Lock(), when_ready
        # Only a few pages that are off the clock may queue at once, so that a timed page never waits behind many.
        self._turnstile = asyncio.Semaphore(_UNTIMED_PAGES)
        # A read of SQLite never waits, but one across a network may.
        self._has_local_database = engine_of(app).name == "sqlite"
        self._health = HealthProbe(answer_process)
        # These are most of the requests as an exam starts.
        self._static = _static_replies(app)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await (self._serve(scope, receive, send) if scope["type"] == "http" else self._live(receive, send))

    async def _live(self, receive: Any, send: Any) -> None:
        await receive()
        # It needs no database to send a file, so this shows only that it has loaded.
        if await self._answer_process.respond(create_environ(next(iter(self._static)))) is NOT_SAVED:
            await send({"type": "lifespan.startup.failed", "message": "The process that stores answers did not start."})
            return
        self._when_ready()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self._answer_process.stop()
        await send({"type": "lifespan.shutdown.complete"})

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            static = scope["method"] == "GET" and self._static.get(scope["path"])
            reply = static or await self._handle(scope, receive)
        except TimeoutError:
            reply = Reply.saying("The request did not all arrive.", 408, Connection="close")
        except ConnectionError:
            return
        if isinstance(reply, Reply):
            await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
            await send({"type": "http.response.body", "body": reply.body})
        else:
            await _send_in_pieces(reply, send)

    async def _handle(self, scope: Any, receive: Any) -> Reply | Response:
        view = self._view_for(scope)
        if view is health.check:
            return await self._health.respond()
        limit = MAX_UPLOAD if hasattr(view, "takes_uploads") else self._app.config["MAX_CONTENT_LENGTH"]
        with SpooledTemporaryFile(_BODY_IN_MEMORY) as body:
            environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
            length = await _receive_body(receive, body, int(environ.get("CONTENT_LENGTH", 0)), limit)
            environ.pop("HTTP_TRANSFER_ENCODING", None)
            environ |= {"CONTENT_LENGTH": str(length), ARRIVAL: time.monotonic()}
            return await self._run(view, environ)

    def _view_for(self, scope: Any) -> object:
        with suppress(HTTPException):
            return self._app.view_functions[self._routes.match(scope["path"], scope["method"])[0]]
        return None

    async def _run(self, view: object, environ: Any) -> Reply | Response:
        lane, is_quick = lane_for(view, environ["REQUEST_METHOD"]), hasattr(view, "usually_quick")
        can_wait = lane is Lane.PAGES and hasattr(view, "off_the_clock")
        async with self._turnstile if can_wait else nullcontext():
            overflows = is_quick and self._waiting[Lane.PAGES] and self._answer_process.has_time_for_a_page
            if lane is Lane.ANSWERS or overflows:
                reply = await self._answer_process.respond(environ)
            elif is_quick and self._has_local_database:
                reply = await self._draw_here(environ)
            else:
                return await self._run_in_thread(lane, environ)
        # A page that the answer process could not show needs only a thread. A save that it could not store has failed.
        if reply.status == WRONG_LANE or (reply is NOT_SAVED and lane is not Lane.ANSWERS):
            environ["wsgi.input"].seek(0)
            return await self._run_in_thread(Lane.PAGES, environ)
        return reply

    async def _draw_here(self, environ: Any) -> Reply:
        """While a thread draws a page, each of a hall's connections would wait its turn for the interpreter."""
        with self._counted_in(Lane.PAGES):
            async with self._drawing:
                for _ in range(_TURNS_BETWEEN_PAGES):
                    await asyncio.sleep(0)
                with quick_lane():
                    return Reply.of(self._app, dict(environ))

    async def _run_in_thread(self, lane: Lane, environ: Any) -> Reply | Response:
        # A teacher's download may be larger than the memory. It is read from a file, and needs no thread.
        respond: Callable[..., Reply | Response] = Response.from_app if lane is Lane.TEACHERS else Reply.of
        with self._counted_in(lane):
            return await asyncio.get_running_loop().run_in_executor(self._threads[lane], respond, self._app, environ)

    @contextmanager
    def _counted_in(self, lane: Lane) -> Iterator[None]:
        self._waiting[lane] += 1
        try:
            yield
        finally:
            self._waiting[lane] -= 1


async def _send_in_pieces(response: Response, send: Any) -> None:
    with response:
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": encoded(response.headers)}
        )
        for piece in response.iter_encoded():
            await send({"type": "http.response.body", "body": piece, "more_body": True})
            # A fast connection never makes `send` wait, and would keep every save waiting instead.
            await asyncio.sleep(0)
    await send({"type": "http.response.body"})


def _static_replies(app: Flask) -> dict[str, Reply]:
    paths = (f"{app.static_url_path}/{file.name}" for file in Path(app.static_folder or "").glob("*.*"))
    replies = {path: Reply.of(app, create_environ(path, app.config["PUBLIC_URL"] or None)) for path in paths}
    for reply in replies.values():
        lasting = [header for header in reply.headers if header[0] not in (b"date", b"expires")]
        # A browser opens six connections for these, and afterwards needs only one.
        reply.headers[:] = [*lasting, (b"connection", b"close")]
    return replies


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
