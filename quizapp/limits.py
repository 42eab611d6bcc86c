"""Rate limits. A whole class may share one address, so the tight limits are by account, and count only failures."""

from collections.abc import Callable
from typing import Any

from flask import Response, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from quizapp.accounts.access import View, browser_token
from quizapp.accounts.models import tidy_username

limiter = Limiter(get_remote_address)


def _failed(response: Response) -> bool:
    return response.status_code == 422


def _named_account() -> str:
    return tidy_username(request.form.get("username", ""))[:80]


def _both(tight: str, key: Callable[[], str], loose: str, **options: Any) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        by_address = limiter.limit(loose, methods=["POST"], **options)
        limited: View = by_address(limiter.limit(tight, key_func=key, methods=["POST"], **options)(view))  # type: ignore[assignment]
        return limited

    return decorate


def password_guesses(view: View) -> View:
    return _both("10 per 10 minutes", _named_account, "600 per 10 minutes", deduct_when=_failed)(view)


def code_guesses(view: View) -> View:
    return _both("10 per 10 minutes", browser_token, "600 per 10 minutes", deduct_when=_failed)(view)


def costly(view: View) -> View:
    """For whatever stores something new or takes real work."""
    return _both("60 per minute", browser_token, "3000 per minute")(view)
