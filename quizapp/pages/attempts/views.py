from datetime import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from question_bank.marking.boxes import echo_of
from quizapp import clock
from quizapp.attempts import guidance, late, saving, services
from quizapp.attempts.models import Attempt, Item, Kind
from quizapp.attempts.release import is_released, shows_marks
from quizapp.exams.own_data import solution_is_held
from quizapp.grading.rulings import query
from quizapp.pages.attempts.arranging import highlighted, lay_out
from quizapp.pages.attempts.forms import MAX_STORED, posted_changes, posted_text, unreadable_parts
from quizapp.web import rate_limits
from quizapp.web.access import anyone, keep_out_during_tests, students
from quizapp.web.forms import one_line
from quizapp.web.lanes import Lane, can_overflow, leave_answer_process
from quizapp.web.loading import item_asked_for, own_attempt, own_item
from quizapp.web.once import repeatable
from quizapp.web.rations import Ration

blueprint = Blueprint("attempts", __name__, url_prefix="/attempts", template_folder="templates")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(MAX_STORED=MAX_STORED))
blueprint.add_app_template_global(lay_out)
blueprint.add_app_template_global(highlighted)
blueprint.add_app_template_global(late.unaccepted_in, "late_text_in")
blueprint.add_app_template_global(guidance.stages, "hint_stages")


@blueprint.get("/<code>")
@anyone
@can_overflow
def show(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    if not (attempt.assignment_id and attempt.is_open(now)):
        leave_answer_process()
    if not attempt.assignment_id:
        keep_out_during_tests()
    if attempt.is_open(now):
        return _answer_page(attempt, item_asked_for(attempt), now)
    if not attempt.finished_at:
        services.close_overdue(now, Attempt.id == attempt.id)
    is_due = not attempt.assignment or is_released(attempt.assignment, now)
    # A whole hall that hands in together is left to the workers.
    if is_due and not (attempt.assignment and services.many_are_unmarked()):
        services.settle(attempt, now)
    if shows_marks(attempt, now):
        if attempt.assignment_id:
            keep_out_during_tests()
        if attempt.is_paper and "q" not in request.args:
            return render_template("attempts/paper_result.html", attempt=attempt)
        item = item_asked_for(attempt)
        is_held = attempt.assignment and solution_is_held(attempt.assignment, item.position, now)
        if not is_held:
            services.reveal(attempt, now)
        # The teacher may have just reopened it.
        if attempt.marked_at:
            return render_template("attempts/result.html", attempt=attempt, item=item, is_held=is_held)
    return render_template("attempts/handed_in.html", attempt=attempt, being_marked=is_due and not attempt.marked_at)


@blueprint.get("/<code>/summary")
@anyone
def summary(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    if not attempt.is_open(now):
        return redirect(url_for(".show", code=code))
    rows = [(item, _blank_parts(item), unreadable_parts(item)) for item in attempt.items]
    return render_template("attempts/summary.html", attempt=attempt, rows=rows, now=now)


def _blank_parts(item: Item) -> int:
    typed = item.typed
    sections = lay_out(item.question, hide_working=item.attempt.hides_working)
    groups = (group for section in sections for group in section.groups if group.method in (None, item.method))
    parts = (part for group in groups for part in group.parts.values())
    return sum(not typed.get(part.id, "").strip() for part in parts)


def _store(attempt: Attempt, item: Item, now: datetime) -> dict[str, str] | None:
    """Stores what was posted, and returns the text that now stands in each part that it edited.

    None means that the attempt has closed, and any new text is kept as late.
    """
    changes = posted_changes(item, now)
    if not attempt.assignment_id and changes.edits:
        typed = item.typed
        growth = (len(edit.text.encode()) - len(typed.get(part, "").encode()) for part, edit in changes.edits.items())
        Ration.TYPED_BYTES.take(sum(growth))
    try:
        newer = saving.save(attempt, item, changes, now, clock.now() - now)
    except saving.Closed:
        is_reopened = changes.edits and not late.keep(attempt, item, changes.edits, now)
        return _store(attempt, item, now) if is_reopened else None
    return {part: edit.text for part, edit in changes.edits.items()} | newer


@blueprint.post("/<code>/save")
@anyone
@Lane.ANSWERS
@repeatable
def save(code: str) -> ResponseReturnValue:
    attempt, item = own_item(code)
    stored = _store(attempt, item, clock.at_arrival())
    if stored is None:
        return {"closed": True}, 409
    return {
        "echoes": {part: vars(echo_of(item.boxes[part], text)) for part, text in stored.items()},
        "newer": {part: text for part, text in stored.items() if text != posted_text(part)},
        "now": clock.now().timestamp(),
        "deadline": attempt.deadline.timestamp() if attempt.deadline else 0,
    }


@blueprint.post("/<code>")
@anyone
@Lane.ANSWERS
@repeatable
def submit(code: str) -> ResponseReturnValue:
    """Saves the page, then moves to another question or to the summary, or hands in. It marks and draws nothing."""
    (attempt, item), now = own_item(code), clock.at_arrival()
    if _store(attempt, item, now) is not None:
        if goto := request.form.get("goto"):
            return redirect(
                url_for(".show", code=code, q=goto) if goto.isdecimal() else url_for(".summary", code=code), 303
            )
        has_time = attempt.deadline is None or now < attempt.deadline
        if has_time and "anyway" not in request.form and unreadable_parts(item):
            return redirect(url_for(".show", code=code, q=item.position, unreadable=""), 303)
    services.hand_in(attempt, now)
    return redirect(url_for(".show", code=code), 303)


@blueprint.post("/<code>/guide")
@anyone
@repeatable
def guide(code: str) -> ResponseReturnValue:
    """Check and Hint. They mark, so they stay out of the process that stores exam answers."""
    attempt, item = own_item(code)
    if attempt.kind == Kind.GUIDED and _store(attempt, item, clock.at_arrival()) is not None:
        keep_out_during_tests()
        stage, _, hinted = request.form.get("hint", "").partition(" ")
        if (checked := request.form.get("check", "")) in item.boxes:
            tone, words = guidance.check(item, checked)
            session["verdict"] = {"item": item.id, "part": checked, "tone": tone, "words": words}
        elif hinted in item.boxes and stage in ("1", "2", "3"):
            guidance.give_hint(item, hinted, int(stage))
            session["verdict"] = {"item": item.id, "hinted": hinted}
    return redirect(url_for(".show", code=code), 303)


@blueprint.post("/<code>/query")
@students
@rate_limits.costly
def query_mark(code: str) -> ResponseReturnValue:
    attempt, now = own_attempt(code), clock.now()
    if not (attempt.assignment and shows_marks(attempt, now)):
        abort(404)
    item = item_asked_for(attempt)
    query(item, request.form.get("part", ""), one_line(request.form.get("note")), now)
    counts = item.position not in attempt.assignment.voided
    flash(f"Your teacher will look at it.{' Until then the mark is provisional.' if counts else ''}")
    return redirect(url_for(".show", code=code, q=item.position), 303)


def _answer_page(attempt: Attempt, item: Item, now: datetime) -> str:
    typed = item.typed
    verdict = session.pop("verdict") if session.get("verdict", {}).get("item") == item.id else None
    return render_template(
        "attempts/answer.html",
        attempt=attempt,
        item=item,
        now=now,
        typed=typed,
        verdict=verdict,
        echoes={part: echo_of(box, typed.get(part, "")) for part, box in item.boxes.items()},
        navigation=services.navigation(attempt) if attempt.is_paper else [],
        unreadable=unreadable_parts(item) if "unreadable" in request.args else [],
    )
