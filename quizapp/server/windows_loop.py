"""The event loop for Windows. asyncio's own stops listening for good if one client resets while it is being accepted.

That is CPython issue 93821. asyncio's other loop is no way out: it holds 512 connections, and starts no processes.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_ERROR_NETNAME_DELETED = 64
_PAUSE_SECONDS = 0.1
_log = logging.getLogger(__name__)


def _client_left(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _ERROR_NETNAME_DELETED


async def accept_next(accept: Callable[[socket.socket], Awaitable[Any]], listener: socket.socket) -> Any:
    """Tries until a connection is accepted, because asyncio would close the listener at any failure."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            if not _client_left(error):
                _log.exception("A connection could not be accepted")
            await asyncio.sleep(0 if _client_left(error) else _PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    class Loop(asyncio.ProactorEventLoop):
        def __init__(self) -> None:
            super().__init__(_Proactor())

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            """Phones leave networks all the time, and must not fill the log."""
            if not _client_left(context.get("exception")):
                super().default_exception_handler(context)
