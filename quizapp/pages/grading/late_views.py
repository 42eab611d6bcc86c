"""The page of text that arrived late."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from question_bank.model.rounding import in_quarters
from quizapp import clock
from quizapp.attempts.late import unaccepted_by_attempt
from quizapp.grading.late_text import late_state, rule_on_late_text
from quizapp.refusals import Refused
from quizapp.web.access import me, teachers
from quizapp.web.loading import taught_assignment, taught_attempt
from quizapp.web.once import see

blueprint = Blueprint("late_text", __name__, url_prefix="/assignments/<id:assignment_id>/late")


@blueprint.get("")
@teachers
def index(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    rows = [(attempt, late, late_state(late)) for attempt, late in unaccepted_by_attempt(assignment).items()]
    return render_template("grading/late.html", assignment=assignment, rows=rows)


@blueprint.post("/<code>")
@teachers
def rule(assignment_id: int, code: str) -> ResponseReturnValue:
    attempt, accept = taught_attempt(assignment_id, code), "accept" in request.form
    try:
        rule_on_late_text(attempt, accept=accept, shown=request.form.get("shown"), teacher=me(), now=clock.now())
    except Refused as reason:
        flash(f"{reason} Nothing was done.")
    else:
        name, mark = attempt.user.name, in_quarters(attempt.score or 0)
        flash(f"{'Accepted' if accept else 'Declined'}. {name} has {mark} of {in_quarters(attempt.marks)}.")
    return see(".index", assignment_id=assignment_id)
