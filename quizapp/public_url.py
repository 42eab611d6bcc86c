"""Serving at one HTTPS address, behind a proxy on the same machine."""

import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import BadRequest

from question_bank import InputError

_ADDRESS = re.compile(r"https://(?P<name>[a-z0-9]([a-z0-9.-]*[a-z0-9])?)(:(?P<port>[0-9]{1,5}))?/?")


def init_public_url(app: Flask) -> None:
    if not (given := app.config["PUBLIC_URL"]):
        return
    address = _ADDRESS.fullmatch(given.strip().lower())
    if not address or not 0 < (port := int(address["port"] or 443)) < 65536:
        raise InputError(f"QUIZAPP_PUBLIC_URL must be like https://quiz.example.org, with no path, not {given!r}.")
    name, inner = address["name"], app.wsgi_app
    host = name if port == 443 else f"{name}:{port}"
    app.config.update(PUBLIC_URL=f"https://{host}", SESSION_COOKIE_SECURE=True)

    def at_public_url(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Proxies differ on whether they pass the port.
        if environ.get("HTTP_HOST", "").lower().partition(":")[0] != name:
            refusal = BadRequest(f"This site is at https://{host}. A proxy must pass on the Host header.")
            return refusal(environ, start_response)
        # Links and the CSRF check then follow the setting, whatever the request says.
        environ.update({"HTTP_HOST": host, "wsgi.url_scheme": "https"})
        return inner(environ, start_response)

    app.wsgi_app = at_public_url  # type: ignore[method-assign]


def proxy_settings(app: Flask, host: str) -> dict[str, Any]:
    """For waitress. Only the last forwarded address is the proxy's own word: a client can write the others."""
    if not app.config["PUBLIC_URL"]:
        return {}
    return {
        "trusted_proxy": "::1" if ":" in host else "127.0.0.1",
        "trusted_proxy_count": 1,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
