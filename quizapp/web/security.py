"""The checks that every request passes, and the headers that every response carries."""

import io
from collections.abc import Collection
from typing import BinaryIO

from flask import Flask, Response, current_app, g, request, send_file, session
from flask_wtf import CSRFProtect

from question_bank.tables import MAX_FILE_BYTES
from quizapp.accounts.models import Role
from quizapp.web.access import View, check_access, current_role
from quizapp.web.once import init_once
from quizapp.web.rate_limits import init_limits

# A table is sent a second time, in base64, with the choice of its columns.
MAX_UPLOAD = MAX_FILE_BYTES * 4 // 3 + 100_000

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; form-action {targets}; base-uri 'none'; frame-ancestors {framers}"
)
USUAL_HEADERS = {
    "Content-Security-Policy": _POLICY.format(targets="'self'", framers="'none'"),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Back must show the saved answers, not a copy of the page from before them.
    "Cache-Control": "no-store",
}
_csrf = CSRFProtect()


def from_an_lms(view: View) -> View:
    """For a view that is reached from another site, and so without cookies. It must check a secret of its own."""
    view.is_from_an_lms = True  # type: ignore[attr-defined]
    _csrf.exempt(view)
    return view


def allow_framing(origins: Collection[str], *, may_return: bool = True) -> None:
    """For this one response. With `may_return`, its forms may be sent to those origins too."""
    framers = " ".join(sorted(origins))
    g.policy = _POLICY.format(targets=f"'self' {framers}" if may_return else "'none'", framers=framers)


def takes_uploads(view: View) -> View:
    """Lets a teacher send this view a whole table."""
    view.takes_uploads = True  # type: ignore[attr-defined]
    return view


def private_download(content: bytes | BinaryIO, name: str) -> Response:
    """Marks and keys must not stay in a shared computer's cache."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    length = file.seek(0, io.SEEK_END)
    file.seek(0)
    response = send_file(file, as_attachment=True, download_name=name, max_age=0)
    response.content_length = length
    response.headers["Cache-Control"] = "no-store"
    return response


def init_security(app: Flask) -> None:
    app.before_request(_allow_upload)
    _csrf.init_app(app)
    init_limits(app)
    app.before_request(check_access)
    init_once(app)
    app.after_request(_add_headers)


def _allow_upload() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    if hasattr(view, "takes_uploads") and current_role() == Role.TEACHER:
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD


def _add_headers(response: Response) -> Response:
    present = set(response.headers.keys())
    response.headers.extend([header for header in USUAL_HEADERS.items() if header[0] not in present])
    if "policy" in g:
        response.headers["Content-Security-Policy"] = g.policy
    # A browser that held its cookie back from another site's request still has it. A new one would sign it out.
    is_from_an_lms = hasattr(current_app.view_functions.get(request.endpoint or ""), "is_from_an_lms")
    if is_from_an_lms and current_app.config["SESSION_COOKIE_NAME"] not in request.cookies:
        session.modified = False
    return response
