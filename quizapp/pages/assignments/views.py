"""A teacher setting an assignment and running it."""

import secrets

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank.papers.variants import variant
from quizapp import clock
from quizapp.assignments import services
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment
from quizapp.assignments.trying_plans import tried
from quizapp.attempts.late import students_waiting
from quizapp.attempts.release import is_released
from quizapp.classes.services import distinct_names
from quizapp.exams import consequences, timing
from quizapp.exams.standings import class_standings
from quizapp.housekeeping.work import questions_state, why_fixed
from quizapp.pages.assignments.forms import OnlineSettingsForm, PaperSettingsForm, settings_of
from quizapp.pages.assignments.setting import NewWork
from quizapp.phrases import naming
from quizapp.web.access import students_go_to, teachers
from quizapp.web.asking import ask_first
from quizapp.web.loading import taught_assignment, taught_course
from quizapp.web.once import see

blueprint = Blueprint("assignments", __name__, template_folder="templates")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(USUAL=USUAL))


def live_view(assignment: Assignment) -> str:
    return url_for("assignments.live", assignment_id=assignment.id)


def to_live_view(assignment: Assignment, message: str) -> ResponseReturnValue:
    return see("assignments.live", message, assignment_id=assignment.id)


@blueprint.route("/classes/<id:course_id>/assignments/new", methods=["GET", "POST"])
@teachers
def new(course_id: int) -> ResponseReturnValue:
    course, now, kind = taught_course(course_id), clock.now(), request.args.get("kind", "")
    if kind not in USUAL:
        return render_template("assignments/choose.html", course=course)
    work = NewWork(course, kind, now)
    if not ("create" in request.form and work.is_ready()):
        return work.page("assignments/new.html")
    work.ask_first()
    said = f"The {kind} is set. {naming('Also set for', [each.name for each in work.also_for])}"
    return to_live_view(work.create(), said.strip())


@blueprint.route("/assignments/<id:assignment_id>/settings", methods=["GET", "POST"])
@teachers
def settings(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    form = (PaperSettingsForm if assignment.on_paper else OnlineSettingsForm)(settings_of(assignment))
    if isinstance(form, OnlineSettingsForm):
        is_resit = bool(assignment.resit_of_id)
        form.fit(assignment.course, is_homework=assignment.is_homework, is_resit=is_resit, groups=assignment.groups)
    if form.validate_on_submit() and (said := _save_settings(assignment, form)):
        return to_live_view(assignment, said)
    return form.page(
        "assignments/settings.html",
        assignment=assignment,
        is_fixed=why_fixed(assignment),
        state=questions_state(assignment),
    )


def _save_settings(assignment: Assignment, form: PaperSettingsForm | OnlineSettingsForm) -> str:
    """Says what was stored, or nothing if the form has been refused."""
    now, said = clock.now(), "The settings are saved."
    if isinstance(form, PaperSettingsForm):
        was_zero = assignment.zero_if_absent
        timing.change(assignment, {name: form[name].data for name in ("title", "weight", "zero_if_absent")}, now)
        return said if assignment.zero_if_absent == was_zero else f"{said} {consequences.of_absence(assignment, now)}"
    if not (terms := form.terms(assignment.course.zone, now, assignment)):
        return ""
    audience = form.audience
    terms |= audience.settings
    if not (assignment.for_everyone or assignment.groups or services.named_students(assignment)):
        # Its students have all left, so there was nothing to untick.
        terms["for_everyone"] = False
    if terms["for_everyone"] and assignment.resit_of_id:
        form.refuse("students", "Tick who resits. To call the resit off, delete it.")
        return ""
    ask_first(
        "Save these settings?", consequences.of_settings(assignment, terms, audience.students, now), verb="Save them"
    )
    moved = timing.change(assignment, terms, now, audience.students)
    return f"{said} Attempts with a new deadline: {moved}." if moved else said


@blueprint.get("/assignments/<id:assignment_id>")
@teachers
@students_go_to("sitting.start")
def live(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    standings = class_standings(assignment, now)
    interrupted, released = timing.interrupted_attempts(assignment), is_released(assignment, now)
    return render_template(
        "assignments/live.html",
        assignment=assignment,
        rows=[each for each in standings.values() if each.applies],
        first=services.first_sitting(assignment),
        names=distinct_names(standings),
        released=released,
        held=consequences.of_papers_to_come(assignment) if released else "",
        interrupted=interrupted,
        interruption=timing.interruption_state(interrupted),
        late=students_waiting(assignment),
        now=now,
    )


@blueprint.get("/assignments/<id:assignment_id>/sample")
@teachers
def sample(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    questions = variant(tried(assignment.plan), secrets.randbits(128), "")
    return render_template("assignments/sample.html", assignment=assignment, sample=questions)


@blueprint.post("/assignments/<id:assignment_id>/release")
@teachers
def release(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    warnings = consequences.of_release(assignment, now)
    ask_first("Release the marks now?", warnings, verb="Release them", back=live_view(assignment))
    services.release(assignment, now)
    shown = "marks" if consequences.of_papers_to_come(assignment) else "marks and solutions"
    return to_live_view(assignment, f"Students who have handed in can now see their {shown}.")
