import secrets

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from question_bank import list_families
from quizapp import clock, limits
from quizapp.accounts.access import anyone, browser_token, current_user
from quizapp.accounts.services import guest
from quizapp.assignments.schedule import shows_marks
from quizapp.practice import services

blueprint = Blueprint("practice", __name__, template_folder="templates")


@blueprint.app_template_global()
def start_key() -> str:
    return secrets.token_urlsafe(12)


@blueprint.get("/")
@anyone
def home() -> ResponseReturnValue:
    user = current_user()
    recent = services.history(user.id, 1, clock.now())[0] if user else []
    unfinished = [attempt for attempt in recent if not attempt.finished_at]
    return render_template("practice/home.html", families=list_families(), unfinished=unfinished[:3])


@blueprint.post("/practice")
@anyone
@limits.costly
def start() -> ResponseReturnValue:
    pick, timed, now = request.form.get("pick", ""), "timed" in request.form, clock.now()
    choices = services.families_for(pick) or abort(
        400, "There are no questions of that kind. Go back and pick another."
    )
    session["timed"] = timed
    key = f"{request.form.get('start_key') or start_key():.32} {pick} {timed}"
    attempt = services.start_practice(
        (current_user() or guest(browser_token(), now)).id, choices, timed=timed, key=key, now=now
    )
    return redirect(url_for("attempts.show", code=attempt.code), 303)


@blueprint.get("/history")
@anyone
def history() -> ResponseReturnValue:
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    user = current_user()
    attempts, more = services.history(user.id, page, clock.now()) if user else ([], False)
    return render_template(
        "practice/history.html",
        attempts=attempts,
        page=page,
        more=more,
        shown=[a for a in attempts if shows_marks(a, clock.now())],
    )
