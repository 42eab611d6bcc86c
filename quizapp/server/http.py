"""Listening, and serving through uvicorn."""

import asyncio
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from flask import Flask
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from quizapp.server.children import collect_garbage_seldom
from quizapp.server.gateway import Gateway
from quizapp.web.addresses import is_behind_proxy

_BACKLOG = 4096
_MAX_HEADER_BYTES = 64 * 1024
_OPEN_FILES = 10_000 if sys.platform == "darwin" else 50_000


class _Protocol(HttpToolsProtocol):
    """uvicorn would keep headers of any size in memory, and wait for them for ever."""

    _in_headers, _header_bytes = False, 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_if_silent()

    def on_message_begin(self) -> None:
        self._in_headers, self._header_bytes = True, 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._in_headers = False
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._header_bytes += len(data)
        if self._in_headers and self._header_bytes > _MAX_HEADER_BYTES:
            self.send_400_response("The request's headers are too long.")
        elif self._in_headers:
            self._close_if_silent()

    def _close_if_silent(self) -> None:
        self._unset_keepalive_if_required()
        self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.timeout_keep_alive_handler)


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.has_stopped_listening = threading.Event()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.has_stopped_listening.set()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    allow_many_connections()
    listener = socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=_BACKLOG
    )
    # A phone that leaves the network never closes its connections.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    # Otherwise a reply's body waits up to 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def tune_interpreter() -> None:
    # The thread that passes saves on would otherwise wait 5 ms at a time for one that is drawing a page.
    sys.setswitchinterval(0.0002)
    collect_garbage_seldom()


def http_server(app: Flask, gateway: Gateway) -> Server:
    return Server(
        uvicorn.Config(
            gateway,
            http=_Protocol,
            loop="quizapp.server.windows_loop:Loop" if sys.platform == "win32" else "auto",
            ws="none",
            lifespan="on",
            workers=1,
            backlog=_BACKLOG,
            # Longer than proxies wait, so that none sends a request just as its connection closes.
            timeout_keep_alive=130,
            timeout_graceful_shutdown=10,
            proxy_headers=is_behind_proxy(app),
            forwarded_allow_ips=["127.0.0.1", "::1"],
            server_header=False,
            access_log=False,
            log_config=None,
        )
    )


def allow_many_connections() -> None:
    """A shell usually allows 256 or 1,024 open files, and each browser holds several connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard), hard))
