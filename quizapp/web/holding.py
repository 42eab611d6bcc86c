"""A form that arrives after its sender was signed out is held in a page, from which it can be sent again.

Where scripts run, static/guard.js stops it before it leaves. Without them, Back would not restore every form.
"""

from flask import render_template, request
from flask.typing import ResponseReturnValue


def was_held() -> bool:
    return "was_held" in request.form


def held_form(*, is_refused: bool = False) -> ResponseReturnValue | None:
    """The page, unless the form has nothing to keep or must not be kept."""
    # Another site's form must not be given a valid token.
    is_from_our_page = request.origin == request.host_url.rstrip("/")
    will_be_shown = "text/html" in request.headers.get("Accept", "")
    may_hold_a_password = request.blueprint == "accounts"
    if request.method != "POST" or not (is_from_our_page and will_be_shown) or may_hold_a_password:
        return None
    carried = [each for each in request.form.items(multi=True) if each[0] not in ("csrf_token", "form_key", "was_held")]
    files = {name: file.filename for name, file in request.files.items() if file.filename}
    if not (carried or files):
        return None
    return render_template("held.html", carried=carried, files=files, is_refused=is_refused), 400
