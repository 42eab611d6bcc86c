"""A teacher setting an assignment and running it."""

import secrets
from datetime import timedelta

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank.papers.variants import variant
from quizapp import clock
from quizapp.assignments import services
from quizapp.assignments.models import Assignment
from quizapp.assignments.schedule import to_local
from quizapp.attempts.late import students_waiting
from quizapp.attempts.release import is_released
from quizapp.classes.services import distinct_names
from quizapp.digests import fingerprint
from quizapp.exams import consequences, timing
from quizapp.exams.standings import class_standings
from quizapp.pages.assignments.forms import NewAssignmentForm, OnlineSettingsForm, PaperSettingsForm, settings_of
from quizapp.web.access import teachers
from quizapp.web.asking import ask_first
from quizapp.web.loading import taught_assignment, taught_course
from quizapp.web.once import see

blueprint = Blueprint("assignments", __name__, template_folder="templates")


def live_view(assignment: Assignment) -> str:
    return url_for("assignments.live", assignment_id=assignment.id)


def to_live_view(assignment: Assignment, message: str) -> ResponseReturnValue:
    return see("assignments.live", message, assignment_id=assignment.id)


@blueprint.route("/classes/<id:course_id>/assignments/new", methods=["GET", "POST"])
@teachers
def new(course_id: int) -> ResponseReturnValue:
    course, now = taught_course(course_id), clock.now()
    local = to_local(now, course.zone)
    form = NewAssignmentForm(opens_at=local, closes_at=local + timedelta(hours=2), minutes=60)
    plan = form.plan() if form.validate_on_submit() else None
    if plan and "create" in request.form and (terms := form.terms(course.zone, now)):
        warnings = consequences.of_setting(plan, course, now)
        ask_first("Set it on this data?", warnings, verb="Set the assignment")
        return to_live_view(
            services.create_assignment(course, plan, rules=form.rules(), **terms), "The assignment is set."
        )
    sample = variant(plan, secrets.randbits(128), "") if plan else []
    return form.page("assignments/new.html", course=course, plan=plan, sample=sample)


@blueprint.route("/assignments/<id:assignment_id>/settings", methods=["GET", "POST"])
@teachers
def settings(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    form = (PaperSettingsForm if assignment.on_paper else OnlineSettingsForm)(settings_of(assignment))
    if form.validate_on_submit():
        if isinstance(form, PaperSettingsForm):
            timing.change(assignment, {"title": form.title.data, "weight": form.weight.data}, now)
            return to_live_view(assignment, "The settings are saved.")
        if terms := form.terms(assignment.course.zone, now, assignment):
            warnings = consequences.of_settings(assignment, terms, now)
            ask_first("Save these settings?", warnings, verb="Save them")
            moved = timing.change(assignment, terms, now)
            retimed = f" Attempts with a new deadline: {moved}." if moved else ""
            return to_live_view(assignment, f"The settings are saved.{retimed}")
    return form.page("assignments/settings.html", assignment=assignment)


@blueprint.get("/assignments/<id:assignment_id>")
@teachers
def live(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    standings = class_standings(assignment, now)
    interrupted = timing.interrupted_attempts(assignment)
    return render_template(
        "assignments/live.html",
        assignment=assignment,
        rows=list(standings.items()),
        names=distinct_names(standings),
        released=is_released(assignment, now),
        interrupted=interrupted,
        interruption=fingerprint(*(attempt.id for attempt in interrupted)),
        late=students_waiting(assignment),
        now=now,
    )


@blueprint.get("/assignments/<id:assignment_id>/sample")
@teachers
def sample(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    return render_template(
        "assignments/sample.html", assignment=assignment, sample=variant(assignment.plan, secrets.randbits(128), "")
    )


@blueprint.post("/assignments/<id:assignment_id>/release")
@teachers
def release(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    warnings = consequences.of_release(assignment, now)
    ask_first("Release the marks now?", warnings, verb="Release them", back=live_view(assignment))
    services.release(assignment, now)
    return to_live_view(assignment, "Students who have handed in can now see their marks and solutions.")
