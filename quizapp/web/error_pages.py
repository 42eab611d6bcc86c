"""What a visitor sees when a request fails or is refused."""

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, NoResultFound, OperationalError
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, ServiceUnavailable

from quizapp.accounts.models import Role
from quizapp.attempts.lockdown import Lockdown
from quizapp.database import db
from quizapp.quick_lane import WrongLane
from quizapp.refusals import OverRation, Refused
from quizapp.web.access import current_role
from quizapp.web.holding import held_form
from quizapp.web.lanes import WRONG_LANE

blueprint = Blueprint("error_pages", __name__)

_ADVICE = {
    403: "You do not have access to this page.",
    404: "There is no such page. It may have been deleted, or belong to somebody else.",
    413: "That was too much to send at once. A table may have 10 MB, and anything else 1 MB. Use Back to change it.",
    429: "That was too many tries in a short time. Wait a few minutes, then try again.",
    500: "Something went wrong on our side. Answers that were shown as saved are safe.",
    503: "The database is busy or out of reach. Answers that were shown as saved are safe. Try again in a moment.",
}
_OTHER_WAYS_IN = "If you cannot wait, use a browser that you have signed in from before, or ask for a new card."


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> ResponseReturnValue:
    if held := held_form(error):
        return held
    if isinstance(error, CSRFError):
        return _stale_token()
    if (code := error.code or 500) == 401:
        return _to_sign_in()
    advice = _ADVICE.get(code, error.description)
    if code == 429 and request.endpoint == "accounts.sign_in":
        advice = f"{advice} {_OTHER_WAYS_IN}"
    if code >= 500:
        # The page must not ask a failing database who this is, so it has no menu.
        g.user = None
    return render_template("error.html", title=error.name, advice=advice, status=code, has_no_menu=code >= 500), code


def _to_sign_in() -> ResponseReturnValue:
    if request.method == "POST":
        flash("You were signed out, so that was not done. Sign in, then do it again.")
    return redirect(url_for("accounts.sign_in", next=request.path if request.method == "GET" else None))


def _stale_token() -> ResponseReturnValue:
    advice = "This browser has signed in or out since that page was opened, or its cookies are turned off."
    if current_role() == Role.GUEST and request.blueprint != "accounts":
        advice += " If you were signed in, first sign in again in another tab."
    advice += " Use Back to return to the page, check what you entered, and send it again."
    return render_template("error.html", title="That was not done", advice=advice), 400


@blueprint.app_errorhandler(OperationalError)
def database_failure(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("A request to %s failed", request.endpoint, exc_info=error)
    return error_page(ServiceUnavailable())


@blueprint.app_errorhandler(DataError)
def unstorable(error: DataError) -> ResponseReturnValue:
    """PostgreSQL refuses what SQLite would store or fail to find, such as a NUL character."""
    db.session.rollback()
    return error_page(BadRequest("That holds text or a number that cannot be stored."))


@blueprint.app_errorhandler(NoResultFound)
@blueprint.app_errorhandler(ObjectDeletedError)
@blueprint.app_errorhandler(StaleDataError)
def vanished(error: Exception) -> ResponseReturnValue:
    """Somebody deleted what this request was in the middle of using."""
    db.session.rollback()
    return error_page(NotFound())


@blueprint.app_errorhandler(Refused)
def refusal_page(reason: Refused) -> ResponseReturnValue:
    page = render_template("error.html", title="That was not done", advice=f"{reason} Use Back to return to the page.")
    return page, 429 if isinstance(reason, OverRation) else 409


@blueprint.app_errorhandler(WrongLane)
def wrong_lane(error: WrongLane) -> ResponseReturnValue:
    """Only the gateway sees this."""
    return "", WRONG_LANE


@blueprint.app_errorhandler(Lockdown)
def locked_down(lockdown: Lockdown) -> ResponseReturnValue:
    return render_template("lockdown.html", lockdown=lockdown), 423
