"""Who is asking, and who may use each view. A view that declares no rule is closed to everybody."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, abort, after_this_request, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from quizapp import clock
from quizapp.accounts.models import Role, User, new_token
from quizapp.accounts.services import user_with
from quizapp.attempts.lockdown import check_no_lockdown

View = TypeVar("View", bound=Callable[..., Any])


def _allowing(*roles: Role) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.roles = roles  # type: ignore[attr-defined]
        return view

    return declare


anyone = _allowing(*Role)
signed_in = _allowing(Role.STUDENT, Role.TEACHER)
students = _allowing(Role.STUDENT)
teachers = _allowing(Role.TEACHER)


def students_go_to(endpoint: str) -> Callable[[View], View]:
    """For a teacher's page whose address teachers will pass on to their class."""

    def declare(view: View) -> View:
        view.for_students = endpoint  # type: ignore[attr-defined]
        return view

    return declare


def check_access() -> ResponseReturnValue | None:
    if request.endpoint in (None, "static"):
        return None
    view = current_app.view_functions[request.endpoint or ""]
    roles = getattr(view, "roles", ())
    if Role.GUEST in roles or current_role() in roles:
        return None
    if roles and current_role() == Role.GUEST:
        abort(401)
    if current_role() == Role.STUDENT and (own_page := getattr(view, "for_students", None)):
        return redirect(url_for(own_page, **request.view_args or {}))
    return abort(403)


def browser_token() -> str:
    """A guest gets one with their first page, so that a double click on Start makes one guest."""
    if "token" not in session:
        session.permanent = True
        session["token"] = _earlier_guest() or new_token()
    return str(session["token"])


def _guest_cookie() -> tuple[str, URLSafeSerializer]:
    name = f"{current_app.config['SESSION_COOKIE_NAME']}_guest"
    return name, URLSafeSerializer(current_app.config["SECRET_KEY"], salt=name)


def remember_guest(token: str) -> None:
    """Whoever signs in next may be somebody else, so the browser is this guest's again once they have gone."""
    (name, signer), config = _guest_cookie(), current_app.config

    @after_this_request
    def set_cookie(response: Response) -> Response:
        flags = {"secure": config["SESSION_COOKIE_SECURE"], "httponly": True}
        response.set_cookie(name, signer.dumps(token), config["PERMANENT_SESSION_LIFETIME"], samesite="Lax", **flags)
        return response


def _earlier_guest() -> str | None:
    name, signer = _guest_cookie()
    try:
        return str(signer.loads(request.cookies.get(name, "")))
    except BadData:
        return None


def current_user() -> User | None:
    if "user" not in g:
        g.user = user_with(browser_token())
    user: User | None = g.user
    return user


def note_user(user: User) -> None:
    """For a query that has found this browser's user on its way, so that no other is needed."""
    g.user = user


def current_role() -> str:
    return user.role if (user := current_user()) else Role.GUEST


def account_id() -> str:
    """Empty for a guest. A page holds this, so that its forms are not sent in the name of whoever signs in next."""
    user = current_user()
    return str(user.id) if user and user.role != Role.GUEST else ""


def me() -> User:
    """For views that only accounts can reach."""
    return current_user() or abort(403)


def start_session(token: str) -> None:
    """An account's cookie ends with the browser, since school computers are shared."""
    session.clear()
    session["token"] = token


def keep_out_during_tests() -> None:
    check_no_lockdown(current_user(), clock.now())
