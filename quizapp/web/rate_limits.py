"""Rate limits. A whole hall may share one address, so the tight limits are by account or browser."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, abort, current_app, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from limits.errors import ConfigurationError

from question_bank import InputError
from quizapp.accounts.models import Role, tidy_username
from quizapp.digests import keyed_digest
from quizapp.web.access import View, browser_token, current_role
from quizapp.web.counters import Counters
from quizapp.web.known_browsers import is_known_browser

# Requests in a minute.
_FROM_A_BROWSER, _WITH_NO_COOKIE = 1200, 6000


def _disguised(secret: str) -> str:
    """Keys may be stored in Redis, and a password is sometimes typed as a username."""
    return keyed_digest("limit", secret).hex()[:24]


def _browser() -> str:
    return _disguised(browser_token())


def _named_account() -> str:
    """The account's own browsers have a second count, which a stranger cannot use up.

    They share it, or somebody who once had the password could collect counts by signing in again and again.
    """
    username = tidy_username(request.form.get("username", ""))
    return _disguised(username) + (" known" if is_known_browser(username) else "")


limiter = Limiter(_browser)


@limiter.request_filter
def _has_no_limit_of_its_own() -> bool:
    """Looking for a view's limits is a good part of what a small page costs."""
    return not hasattr(current_app.view_functions.get(request.endpoint or ""), "is_limited")


def count_request(app: Flask, sender: str, most: int = _FROM_A_BROWSER) -> bool:
    """Returns whether it is within the limit on all requests. Each process counts these for itself."""
    return bool(app.extensions["requests"].incr(sender, 60) <= most)


def _refuse_floods() -> None:
    # Reading the session would make a file's cached copy depend on the cookie.
    if request.endpoint in (None, "static"):
        return
    sender, most = (
        (session["token"], _FROM_A_BROWSER) if "token" in session else (get_remote_address(), _WITH_NO_COOKIE)
    )
    if not count_request(current_app, sender, most):
        abort(429)


def init_limits(app: Flask) -> None:
    app.extensions["requests"] = Counters()
    app.before_request(_refuse_floods)
    if url := app.config["REDIS_URL"]:
        # An exam must outlast its Redis, so each process counts for itself while that is away.
        timeouts = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
        app.config.update(
            RATELIMIT_STORAGE_OPTIONS=timeouts, RATELIMIT_IN_MEMORY_FALLBACK_ENABLED=True, RATELIMIT_SWALLOW_ERRORS=True
        )
    app.config["RATELIMIT_STORAGE_URI"] = url or f"{Counters.STORAGE_SCHEME[0]}://"
    try:
        limiter.init_app(app)
    except (ConfigurationError, ValueError):
        needs = 'must be like redis://host:6379, and needs its driver. In a clone, run: pip install ".[redis]"'
        raise InputError(f"QUIZAPP_REDIS_URL {needs}") from None


def _failed(response: Response) -> bool:
    return response.status_code == 422


def _limited(view: View, limit: str | Callable[[], str], key: Callable[[], str], **options: Any) -> View:
    view.is_limited = True  # type: ignore[attr-defined]
    return limiter.limit(limit, key_func=key, methods=["POST"], **options)(view)  # type: ignore[return-value]


def _guesses(view: View, key: Callable[[], str]) -> View:
    view = _limited(view, "10 per 10 minutes", key, deduct_when=_failed)
    return _limited(view, "600 per 10 minutes", get_remote_address, deduct_when=_failed)


def guesses_by_username(view: View) -> View:
    return _guesses(view, _named_account)


def guesses_by_browser(view: View) -> View:
    return _guesses(view, _browser)


def _address_and_kind() -> str:
    return f"{get_remote_address()} {current_role()}"


def costly(view: View) -> View:
    """For whatever stores something new or takes real work. Anybody can be a new guest, so guests get less."""
    view = _limited(view, "60 per minute", _browser)
    return _limited(view, lambda: f"{600 if current_role() == Role.GUEST else 3000} per minute", _address_and_kind)
