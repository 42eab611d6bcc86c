"""A whole reply, in the plain form that crosses between processes and goes to uvicorn."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from flask import Flask
from werkzeug.test import run_wsgi_app

Headers = list[tuple[bytes, bytes]]


def encoded(headers: Iterable[tuple[str, str]]) -> Headers:
    return [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]


class Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes

    @classmethod
    def of(cls, app: Flask, environ: dict[str, Any]) -> Self:
        pieces, status, headers = run_wsgi_app(app, environ, buffered=True)
        return cls(int(status[:3]), encoded(headers), b"".join(pieces))

    @classmethod
    def holding(cls, body: bytes, status: int, headers: Headers) -> Self:
        return cls(status, [*headers, (b"content-length", b"%d" % len(body))], body)

    @classmethod
    def saying(cls, text: str, status: int, **more_headers: str) -> Self:
        headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"} | more_headers
        return cls.holding(text.encode(), status, encoded(headers.items()))


NOT_SAVED = Reply.saying("That was not saved. Go back and try again.", 503)
