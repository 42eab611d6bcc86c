"""A form that is refused for who sent it is held in a page, from which it can be sent again.

Where scripts run, static/guard.js stops it before it leaves. Without them, Back would not restore every form.
"""

from flask import current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from quizapp.accounts.models import Role
from quizapp.web.access import current_role


def held_form(error: HTTPException) -> ResponseReturnValue | None:
    """The page, if the form could get through later, and has something that may be kept."""
    if not _may_be_kept():
        return None
    if _needs_a_teachers_limit(error):
        # Anybody could send this much, so it is left unread. The browser still has it, and sends it on a reload.
        return render_template("held.html", is_unread=True), 413
    if not _depends_on_the_sender(error):
        return None
    carried = [each for each in request.form.items(multi=True) if each[0] not in ("csrf_token", "form_key", "was_held")]
    files = {name: file.filename for name, file in request.files.items() if file.filename}
    if not (carried or files):
        return None
    return render_template("held.html", carried=carried, files=files, status=error.code), 400


def _may_be_kept() -> bool:
    # Another site's form must not be given a valid token.
    is_from_our_page = request.endpoint is not None and request.origin == request.host_url.rstrip("/")
    will_be_shown = "text/html" in request.headers.get("Accept", "")
    may_hold_a_password = request.blueprint == "accounts"
    return request.method == "POST" and is_from_our_page and will_be_shown and not may_hold_a_password


def _needs_a_teachers_limit(error: HTTPException) -> bool:
    view = current_app.view_functions[request.endpoint or ""]
    return error.code == 413 and hasattr(view, "takes_uploads") and current_role() != Role.TEACHER


def _depends_on_the_sender(error: HTTPException) -> bool:
    if error.code in (403, 404):
        # Guests have attempts too, so one whose sign-in has ended is only not found.
        return current_role() == Role.GUEST or "was_held" in request.form
    return isinstance(error, CSRFError) or error.code in (401, 423)
