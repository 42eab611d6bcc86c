"""Starting and watching the process that stores answers, and passing requests to it.

It has its own interpreter, so a save never joins the queue of pages. `answering.py` is what it runs.
"""

import asyncio
import logging
import pickle
import time
from contextlib import suppress
from itertools import count
from typing import Any

from flask import Flask

from quizapp.server import answering
from quizapp.server.answering import LENGTH_BYTES, framed
from quizapp.server.children import child_command, child_options, log_ending
from quizapp.server.replies import NOT_SAVED, Reply
from quizapp.storage.turns import LOCK_WAIT_SECONDS

# Enough to keep the process busy, and few enough to bound the memory that their bodies take.
_IN_FLIGHT = 128
# A commit costs four times what a save does, so a hall's posts are sent this far apart, to share one.
_GATHER_SECONDS = 0.025
_SHORT_QUEUE, _BUSY_QUEUE = 12, 32
# With no reply for these times, it is given no pages, then counts as not saving, and then is replaced.
_MOVING_SECONDS, _STUCK_SECONDS, _HUNG_SECONDS = 0.1, 5, 3 * LOCK_WAIT_SECONDS
_FAILURE_LASTS_SECONDS = 15
_TITLE = "The process that stores answers"
_log = logging.getLogger(__name__)


class _Child:
    """One run of the process."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process, self.has_ended = process, False
        self._owed: dict[int, asyncio.Future[Reply]] = {}
        self._numbers, self._sent_at = count(), 0.0
        self.gathered: list[bytes] = []
        """The posts that will be sent next."""
        self._hung = asyncio.timeout(None)
        self._listening = asyncio.create_task(self._listen())

    def ask(self, environ: dict[str, Any]) -> asyncio.Future[Reply]:
        assert self.process.stdin
        plain = {name: value for name, value in environ.items() if isinstance(value, (str, float, tuple))}
        number = next(self._numbers)
        message, loop = framed((plain, environ["wsgi.input"].read(), number)), asyncio.get_running_loop()
        if environ["REQUEST_METHOD"] != "POST":
            self.process.stdin.write(message)
        else:
            if not self.gathered:
                loop.call_at(self._sent_at + _GATHER_SECONDS, self._send_gathered)
            self.gathered.append(message)
        reply = self._owed[number] = loop.create_future()
        if len(self._owed) == 1:
            self._start_timing()
        return reply

    def _send_gathered(self) -> None:
        assert self.process.stdin
        posts, self.gathered, self._sent_at = self.gathered, [], asyncio.get_running_loop().time()
        # If it has ended, its listener answers these.
        if not self.process.stdin.is_closing():
            self.process.stdin.write(b"".join(posts))

    def _start_timing(self) -> None:
        self._hung.reschedule(asyncio.get_running_loop().time() + _HUNG_SECONDS if self._owed else None)

    def _settle(self, replies: dict[int, Reply]) -> None:
        for number, reply in replies.items():
            if not (asked := self._owed.pop(number)).cancelled():
                asked.set_result(reply)

    async def _listen(self) -> None:
        assert self.process.stdout
        try:
            async with self._hung:
                while True:
                    length = int.from_bytes(await self.process.stdout.readexactly(LENGTH_BYTES))
                    self._settle(pickle.loads(await self.process.stdout.readexactly(length)))
                    self._start_timing()
        except (EOFError, OSError):
            self.has_ended = True
            self._settle(dict.fromkeys(self._owed, NOT_SAVED))
        if self._hung.expired():
            _log.error("%s gave no reply for %d seconds, and is replaced", _TITLE, _HUNG_SECONDS)
            self.process.kill()
        else:
            log_ending(_TITLE, await self.process.wait())


class AnswerProcess:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._child: _Child | None = None
        self._room, self._starting = asyncio.Semaphore(_IN_FLIGHT), asyncio.Lock()
        self._waiting, self._moved_at = 0, 0.0
        self._failed_at: dict[str, float] = {}
        """By the request's method, because a page that is shown does not prove that a save would be stored."""

    @property
    def _queue(self) -> int:
        """How many are waiting because it has not got to them."""
        return self._waiting - (len(self._child.gathered) if self._child else 0)

    @property
    def has_time_for_a_page(self) -> bool:
        is_moving = time.monotonic() - self._moved_at < _MOVING_SECONDS
        return not self._queue or (is_moving and self._queue < _SHORT_QUEUE)

    @property
    def is_busy(self) -> bool:
        return self._queue > _BUSY_QUEUE

    @property
    def is_stuck(self) -> bool:
        return self._waiting > 0 and time.monotonic() - self._moved_at > _STUCK_SECONDS

    @property
    def is_saving(self) -> bool:
        """False while it is stuck, and for a while after a failure that no success has followed."""
        # Other threads ask this too, so the times are copied in one step.
        failures = list(self._failed_at.values())
        return not self.is_stuck and all(time.monotonic() - at > _FAILURE_LASTS_SECONDS for at in failures)

    async def running(self) -> _Child:
        """Starts it, if it has not been started or has ended."""
        async with self._starting:
            if not self._child or self._child.has_ended:
                options: dict[str, Any] = child_options(self._app) | {"stdout": asyncio.subprocess.PIPE}
                self._child = _Child(
                    await asyncio.create_subprocess_exec(*child_command(answering.__name__), **options)
                )
                # It must be listening before it is asked anything.
                await asyncio.sleep(0)
            return self._child

    async def stop(self) -> None:
        if self._child and (process := self._child.process).stdin:
            process.stdin.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), 5)

    async def respond(self, environ: dict[str, Any]) -> Reply:
        if not self._waiting:
            self._moved_at = time.monotonic()
        self._waiting += 1
        try:
            async with self._room:
                child = await self.running()
                reply = NOT_SAVED if child.has_ended else await child.ask(environ)
        except (OSError, RuntimeError):
            reply = NOT_SAVED
        finally:
            self._waiting -= 1
        self._note_reply(environ["REQUEST_METHOD"], reply.status)
        return reply

    def _note_reply(self, method: str, status: int) -> None:
        self._moved_at = time.monotonic()
        if status >= 500:
            self._failed_at[method] = self._moved_at
        elif status < 400 and method == "POST":
            self._failed_at.clear()
        elif status < 400:
            self._failed_at.pop(method, None)
