"""A cookie that shows that a browser has signed in to an account before. It signs nobody in.

It goes only to the sign-in page, so it adds nothing to any other request.
"""

import hmac

from flask import Response, current_app, request, url_for

from quizapp.accounts.models import tidy_username
from quizapp.digests import keyed_digest

# A computer that a whole school uses must not gather a cookie for everybody, so accounts share this many names.
_COOKIES = 32


def _cookie(username: str) -> tuple[str, str]:
    proof = keyed_digest("known browser", tidy_username(username))
    return f"{current_app.config['SESSION_COOKIE_NAME']}_known_{proof[0] % _COOKIES}", proof[1:17].hex()


def remember_browser(response: Response, username: str) -> None:
    config = current_app.config
    flags = {"path": url_for("accounts.sign_in"), "secure": config["SESSION_COOKIE_SECURE"], "httponly": True}
    response.set_cookie(*_cookie(username), config["PERMANENT_SESSION_LIFETIME"], samesite="Lax", **flags)


def is_known_browser(username: str) -> bool:
    name, proof = _cookie(username)
    return hmac.compare_digest(request.cookies.get(name, "").encode(), proof.encode())
