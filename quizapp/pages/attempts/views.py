from datetime import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.assignments.schedule import Terms, terms_for
from quizapp.attempts import guidance, late, services
from quizapp.attempts.lockdown import Lockdown
from quizapp.attempts.models import Attempt, AttemptKind, Item
from quizapp.attempts.release import shows_marks
from quizapp.attempts.saving import typed_in
from quizapp.exams.own_data import open_solution
from quizapp.exams.standings import Standing, standing
from quizapp.grading.conversations import WHOLE_SCRIPT, query, take_news
from quizapp.pages.attempts.arranging import blank_parts, highlighted, lay_out, losses
from quizapp.pages.attempts.forms import MAX_STORED, echoes_in, posted_changes, save_reply, unreadable_parts
from quizapp.quick_lane import leave_quick_lane
from quizapp.web import rate_limits
from quizapp.web.access import anyone, keep_out_during_tests, signed_in
from quizapp.web.forms import one_line
from quizapp.web.lanes import Lane, usually_quick
from quizapp.web.loading import assignment_to_sit, item_asked_for, own_attempt, own_item
from quizapp.web.once import repeatable, see
from quizapp.web.rations import Ration

blueprint = Blueprint("attempts", __name__, url_prefix="/attempts", template_folder="templates")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(MAX_STORED=MAX_STORED))
blueprint.add_app_template_global(lay_out)
blueprint.add_app_template_global(late.is_afterthought)
blueprint.add_app_template_global(highlighted)
blueprint.add_app_template_global(losses)
blueprint.add_app_template_global(late.unaccepted_in, "late_text_in")
blueprint.add_app_template_global(guidance.stages, "hint_stages")


@blueprint.errorhandler(Lockdown)
def marks_closed(lockdown: Lockdown) -> ResponseReturnValue:
    """Somebody who has just handed in is told that they have, although the result cannot be shown yet."""
    attempt = own_attempt((request.view_args or {})["code"])
    return render_template("lockdown.html", lockdown=lockdown, handed_in=attempt.finished_at and attempt), 423


@blueprint.get("/<code>")
@anyone
@usually_quick
def show(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    is_test = attempt.kind == AttemptKind.EXAM
    if not is_test or attempt.marked_at:
        leave_quick_lane()
    if not is_test:
        keep_out_during_tests()
    if attempt.is_open(now):
        return _answer_page(attempt, item_asked_for(attempt), now)
    is_due = services.mark_if_due(attempt, now)
    if shows_marks(attempt, now):
        if is_test:
            keep_out_during_tests()
        if attempt.is_multi_question and "q" not in request.args:
            news = take_news(attempt, WHOLE_SCRIPT)
            return render_template("attempts/paper_result.html", attempt=attempt, news=news)
        item = item_asked_for(attempt)
        is_held = not open_solution(attempt, item.position, now)
        # The teacher may have just reopened it.
        if attempt.marked_at:
            # A try at homework has no page for the whole script. A held question does not show what was said of it.
            on_show = ([WHOLE_SCRIPT] if attempt.position else []) + ([] if is_held else [item.position])
            news = take_news(attempt, *on_show)
            shown = {"attempt": attempt, "item": item, "is_held": is_held, "news": news}
            return render_template("attempts/result.html", **shown, homework=_homework(attempt, now))
    return render_template("attempts/handed_in.html", attempt=attempt, being_marked=is_due and not attempt.marked_at)


@blueprint.get("/<code>/summary")
@anyone
def summary(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    if not attempt.is_open(now):
        return redirect(url_for(".show", code=code))
    rows = [(item, blank_parts(item), unreadable_parts(item)) for item in attempt.items]
    return render_template("attempts/summary.html", attempt=attempt, rows=rows, now=now)


def _store(attempt: Attempt, item: Item, now: datetime) -> dict[str, str] | None:
    changes = posted_changes(item, now)
    if not attempt.assignment_id:
        Ration.TYPED_BYTES.take(changes.bytes_added_to(item))
    return late.save_or_keep(attempt, item, changes, now, clock.now)


@blueprint.post("/<code>/save")
@anyone
@Lane.ANSWERS
@repeatable
def save(code: str) -> ResponseReturnValue:
    """Most saves in an exam do not come here, but go the quicker way of `server/routine_saves.py`."""
    attempt, item = own_item(code)
    stored = _store(attempt, item, clock.at_arrival())
    if stored is None:
        return {"closed": True}, 409
    return save_reply(request.form, item.boxes, stored, attempt.deadline, clock.now())


@blueprint.post("/<code>")
@anyone
@Lane.ANSWERS
@repeatable
def submit(code: str) -> ResponseReturnValue:
    """Saves the page, then moves to another question or to the summary, or hands in. It marks and draws nothing."""
    (attempt, item), now = own_item(code), clock.at_arrival()
    if _store(attempt, item, now) is not None:
        if goto := request.form.get("goto"):
            return see(".show", code=code, q=goto) if goto.isdecimal() else see(".summary", code=code)
        has_time = attempt.deadline is None or now < attempt.deadline
        if has_time and "anyway" not in request.form and unreadable_parts(item):
            return see(".show", code=code, q=item.position, unreadable="")
    services.hand_in(attempt, now)
    return see(".show", code=code)


@blueprint.post("/<code>/guide")
@anyone
@repeatable
def guide(code: str) -> ResponseReturnValue:
    """Check and Hint. They mark, so they stay out of the process that stores exam answers."""
    attempt, item = own_item(code)
    if attempt.has_hints and _store(attempt, item, clock.at_arrival()) is not None:
        keep_out_during_tests()
        stage, _, hinted = request.form.get("hint", "").partition(" ")
        # In homework a check would be a try that is not counted.
        if (checked := request.form.get("check", "")) in item.boxes and not attempt.assignment_id:
            session["verdict"] = {"item": item.id, "part": checked, **guidance.check(item, checked)._asdict()}
        elif hinted in item.boxes and stage in ("1", "2", "3"):
            guidance.give_hint(item, hinted, int(stage))
            session["verdict"] = {"item": item.id, "hinted": hinted}
    return see(".show", code=code)


@blueprint.post("/<code>/query")
@signed_in
@rate_limits.costly
def query_mark(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    if not (attempt.assignment and shows_marks(attempt, now)):
        abort(404)
    item = item_asked_for(attempt)
    assignment_to_sit(attempt.assignment.id)
    query(item, request.form.get("part", ""), one_line(request.form.get("note")), now)
    counts = item.position not in attempt.assignment.voided
    flash(f"Your teacher will look at it.{' Until then the mark is provisional.' if counts else ''}")
    return see(".show", code=code, q=item.position)


def _homework(attempt: Attempt, now: datetime) -> Standing | None:
    return standing(attempt.assignment, attempt.user_id, now) if attempt.assignment and attempt.position else None


@blueprint.app_template_global()
def late_terms(attempt: Attempt) -> Terms | None:
    """If its student could be late."""
    can_be_late = attempt.assignment and attempt.assignment.late_days and not attempt.on_given_time
    return terms_for(attempt.assignment, attempt.user_id) if attempt.assignment and can_be_late else None


def _answer_page(attempt: Attempt, item: Item, now: datetime) -> str:
    typed = typed_in(item.id)
    verdict = session.pop("verdict") if session.get("verdict", {}).get("item") == item.id else None
    return render_template(
        "attempts/answer.html",
        attempt=attempt,
        item=item,
        now=now,
        typed=typed,
        verdict=verdict,
        echoes=echoes_in(item, typed),
        navigation=services.navigation(attempt) if attempt.is_multi_question else [],
        unreadable=unreadable_parts(item) if "unreadable" in request.args else [],
    )
