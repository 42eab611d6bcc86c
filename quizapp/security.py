"""CSRF protection and the headers that every response carries."""

from flask import Flask, Response
from flask_wtf import CSRFProtect

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def init_security(app: Flask) -> None:
    CSRFProtect(app)
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Back must show the saved answers, not a copy of the page from before them.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
