"""A teacher giving students more time or another way in."""

from datetime import timedelta

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.assignments import services
from quizapp.errors import Refused
from quizapp.exams import consequences, timing
from quizapp.exams.standings import Standing, standing
from quizapp.fingerprints import fingerprint, is_stale
from quizapp.pages.assignments.forms import AllowanceForm
from quizapp.pages.assignments.views import live_view, to_live_view
from quizapp.phrases import countdown, local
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
    stored = {
        "extra_minutes": before.terms.extra // timedelta(minutes=1),
        "extra_attempts": before.terms.attempts - assignment.attempts,
        "excused": before.terms.excused,
    }
    form = AllowanceForm(stored)
    if not form.validate_on_submit():
        return form.page("assignments/allowance.html", assignment=assignment, member=member, standing=before)
    was_writing = bool(before.current)
    warnings = consequences.of_extra_time(before, timedelta(minutes=form.extra_minutes.data or 0))
    ask_first(f"Save these arrangements for {member.user.signature}?", warnings, verb="Save them")
    timing.allow(assignment, user_id, now, **{name: form[name].data for name in stored})
    after = standing(assignment, user_id, now)
    effect = f"{_where_they_stand(after)} {_TELL if after.current and not was_writing else ''}"
    return to_live_view(assignment, f"The arrangements for {member.user.name} are saved. {effect}".strip())


def _where_they_stand(after: Standing) -> str:
    if after.assignment.on_paper:
        return ""
    if after.current and after.current.deadline:
        return f"Their clock is running, with {countdown(after.current.deadline - after.now)} left."
    close = local(after.terms.closes_at, after.assignment.course.zone)
    if after.now < after.terms.closes_at and len(after.attempts) < after.terms.attempts:
        return f"They can start {'another attempt ' if after.attempts else ''}until {close}."
    if len(after.attempts) < after.terms.attempts:
        return f"They cannot start, as their close has passed: {close}. More extra minutes would move it."
    advice = "Give them another attempt" if after.attempts[-1].revealed_at else "Reopen it"
    return f"Their attempt is over, so extra minutes do nothing for it. {advice} instead."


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
    if not attempt.revealed_at:
        warnings = consequences.of_carrying_on(assignment, clock.now())
        ask_first("Let them work on this data?", warnings, verb="Reopen it", back=live_view(assignment))
    timing.reopen(attempt, minutes, clock.now())
    left = countdown(timedelta(minutes=minutes))
    return to_live_view(assignment, f"The attempt is open again, and its clock is running, with {left} left. {_TELL}")


@blueprint.post("/attempts/<code>/time-left")
@teachers
def time_left(assignment_id: int, code: str) -> ResponseReturnValue:
    assignment, minutes, now = taught_assignment(assignment_id), _minutes_given(), clock.now()
    attempt, span = taught_attempt(assignment_id, code), timedelta(minutes=minutes)
    if consequences.is_cut(standing(assignment, attempt.user_id, now), now + span):
        ask_first(
            "Shorten their time?",
            [f"They are writing now, and will have {countdown(span)} left."],
            verb="Shorten it",
            back=live_view(assignment),
        )
    timing.set_time_left(attempt, minutes, request.form.get("shown"), now)
    return to_live_view(assignment, f"They now have {countdown(span)} left.")


@blueprint.post("/interruption")
@teachers
def settle_interruption(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    attempts = timing.interrupted_attempts(assignment)
    if is_stale(request.form.get("shown"), fingerprint(*(attempt.id for attempt in attempts))):
        changed = "The attempts affected have changed since you looked" if attempts else "That was already settled"
        return to_live_view(assignment, f"{changed}, so nothing was done.")
    if "stand" in request.form:
        timing.settle_interruption(attempts, 0, clock.now())
        return to_live_view(assignment, "Those attempts stand, with no more time.")
    gained = timing.settle_interruption(attempts, _minutes_given(), clock.now())
    left_out = " The rest have been followed by another attempt, or their marks seen." if gained < len(attempts) else ""
    return to_live_view(assignment, f"Attempts with more time, and their clocks running: {gained}.{left_out} {_TELL}")
