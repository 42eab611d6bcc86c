from datetime import datetime

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from quizapp import clock
from quizapp.accounts.guests import current_user
from quizapp.attempts import services
from quizapp.attempts.forms import echo_of, posted_edits, posted_method
from quizapp.attempts.layout import highlighted, lay_out
from quizapp.attempts.models import Attempt, Item
from quizapp.database import db

blueprint = Blueprint("attempts", __name__, url_prefix="/attempts", template_folder="templates")
blueprint.add_app_template_global(lay_out)
blueprint.add_app_template_global(highlighted)


def own_attempt(code: str) -> Attempt:
    user = current_user()
    return (user and db.session.scalar(select(Attempt).filter_by(code=code, user_id=user.id))) or abort(404)


@blueprint.get("/<code>")
def show(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    if attempt.is_open(now):
        return _answer_page(attempt, attempt.items[0], now)
    if not attempt.finished_at:
        services.finish(attempt, now)
    return render_template("attempts/result.html", attempt=attempt, item=attempt.items[0])


@blueprint.post("/<code>/save")
def save(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    item = attempt.items[0]
    edits = posted_edits(item.question, now)
    try:
        services.save(attempt, item, edits, posted_method(item.question), now)
    except services.Closed:
        return {"closed": True}, 409
    parts = (part for part in item.question.all_parts if part.id in edits)
    echoes = {part.id: vars(echo_of(item.question, part, edits[part.id].text)) for part in parts}
    return {"echoes": echoes, "now": clock.now().timestamp()}


@blueprint.post("/<code>")
def submit(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    item = attempt.items[0]
    try:
        services.save(attempt, item, posted_edits(item.question, now), posted_method(item.question), now)
    except services.Closed:
        pass
    else:
        has_time = attempt.deadline is None or now < attempt.deadline
        if has_time and "anyway" not in request.form and _unreadable(item):
            return _answer_page(attempt, item, now, refused=True), 422
    services.finish(attempt, now)
    return redirect(url_for(".show", code=code), 303)


def _unreadable(item: Item) -> list[str]:
    question, typed = item.question, item.typed
    return [p.id for p in question.parts_for(item.method) if echo_of(question, p, typed.get(p.id, "")).unreadable]


def _answer_page(attempt: Attempt, item: Item, now: datetime, *, refused: bool = False) -> str:
    question, typed = item.question, item.typed
    return render_template(
        "attempts/answer.html",
        attempt=attempt,
        item=item,
        now=now,
        typed=typed,
        echoes={part.id: echo_of(question, part, typed.get(part.id, "")) for part in question.all_parts},
        unreadable=_unreadable(item) if refused else [],
    )
