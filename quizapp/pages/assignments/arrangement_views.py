"""A teacher giving students more time or another way in."""

from datetime import timedelta

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.assignments import services
from quizapp.digests import fingerprint
from quizapp.exams import consequences, timing
from quizapp.exams.standings import standing
from quizapp.pages.assignments.forms import AllowanceForm
from quizapp.pages.assignments.views import live_view, to_live_view
from quizapp.phrases import countdown
from quizapp.refusals import Refused, Stale
from quizapp.web.access import teachers
from quizapp.web.asking import ask_first
from quizapp.web.loading import taught_assignment, taught_attempt, taught_student

blueprint = Blueprint("arrangements", __name__, url_prefix="/assignments/<id:assignment_id>")
blueprint.add_app_template_global(fingerprint)
_TELL = "A page that says Handed in needs reloading, so tell them."


def _minutes_given() -> int:
    minutes = request.form.get("minutes", 0, type=int)
    if not 1 <= minutes <= 10_000:
        raise Refused("Give a number of minutes from 1 to 10,000.")
    return minutes


@blueprint.route("/students/<id:user_id>", methods=["GET", "POST"])
@teachers
def allowance(assignment_id: int, user_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    member, before = taught_student(assignment.course_id, user_id), standing(assignment, user_id, now)
    form = AllowanceForm(assignment, before.allowance)
    if not (form.validate_on_submit() and (wanted := form.allowance())):
        return form.page("assignments/allowance.html", assignment=assignment, member=member, standing=before)
    was_writing = bool(before.current)
    warnings = consequences.of_allowance(before, before.allowing(**wanted))
    ask_first(f"Save these arrangements for {member.user.signature}?", warnings, verb="Save them")
    timing.allow(assignment, user_id, now, **wanted)
    after = standing(assignment, user_id, now)
    effect = f"{consequences.where_they_stand(after)} {_TELL if after.current and not was_writing else ''}"
    return to_live_view(assignment, f"The arrangements for {member.user.name} are saved. {effect}".strip())


@blueprint.post("/students/<id:user_id>/admit")
@teachers
def admit(assignment_id: int, user_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    member = taught_student(assignment.course_id, user_id)
    services.admit(assignment, user_id)
    return to_live_view(assignment, f"{member.user.name} can now press Start, with no room code.")


@blueprint.post("/attempts/<code>/reopen")
@teachers
def reopen(assignment_id: int, code: str) -> ResponseReturnValue:
    assignment, minutes = taught_assignment(assignment_id), _minutes_given()
    attempt = taught_attempt(assignment_id, code)
    warnings = consequences.of_reopening(attempt, clock.now())
    ask_first("Let them work on this data?", warnings, verb="Reopen it", back=live_view(assignment))
    timing.reopen(attempt, minutes, clock.now())
    left = countdown(timedelta(minutes=minutes))
    return to_live_view(assignment, f"The attempt is open again, and its clock is running, with {left} left. {_TELL}")


@blueprint.post("/attempts/<code>/time-left")
@teachers
def time_left(assignment_id: int, code: str) -> ResponseReturnValue:
    assignment, minutes, now = taught_assignment(assignment_id), _minutes_given(), clock.now()
    attempt, span = taught_attempt(assignment_id, code), timedelta(minutes=minutes)
    warnings = consequences.of_time_left(standing(assignment, attempt.user_id, now), span)
    ask_first("Shorten their time?", warnings, verb="Shorten it", back=live_view(assignment))
    timing.set_time_left(attempt, minutes, request.form.get("shown"), now)
    return to_live_view(assignment, f"They now have {countdown(span)} left.")


@blueprint.post("/interruption")
@teachers
def settle_interruption(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    try:
        attempts = timing.interrupted_attempts(assignment, request.form.get("shown"))
    except Stale as reason:
        return to_live_view(assignment, f"{reason}, so nothing was done.")
    if "stand" in request.form:
        timing.settle_interruption(attempts, 0, clock.now())
        return to_live_view(assignment, "Those attempts stand, with no more time.")
    gained = timing.settle_interruption(attempts, _minutes_given(), clock.now())
    left_out = " The rest have been followed by another attempt, or their marks seen." if gained < len(attempts) else ""
    return to_live_view(assignment, f"Attempts with more time, and their clocks running: {gained}.{left_out} {_TELL}")
