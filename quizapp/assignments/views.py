"""A teacher setting an assignment and running it."""

import secrets
from datetime import timedelta

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank.papers.variants import variant
from quizapp import clock
from quizapp.accounts.access import teachers
from quizapp.assignments import services
from quizapp.assignments.access import taught_assignment, taught_attempt
from quizapp.assignments.forms import AllowanceForm, NewAssignmentForm, TermsForm
from quizapp.assignments.models import Allowance, Assignment
from quizapp.assignments.overview import class_standings, standing
from quizapp.assignments.schedule import is_released, to_local
from quizapp.classes.access import taught_course, taught_student
from quizapp.classes.services import members_of
from quizapp.database import db, writing
from quizapp.errors import Refused

blueprint = Blueprint("assignments", __name__, template_folder="templates")


def _to_live_view(assignment: Assignment, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".live", assignment_id=assignment.id), 303)


def _minutes_given() -> int:
    minutes = request.form.get("minutes", 0, type=int)
    if not 1 <= minutes <= 10_000:
        raise Refused("Give a number of minutes from 1 to 10,000.")
    return minutes


@blueprint.route("/classes/<id:course_id>/assignments/new", methods=["GET", "POST"])
@teachers
def new(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    local = to_local(clock.now(), course.zone)
    form = NewAssignmentForm(opens_at=local, closes_at=local + timedelta(hours=2), minutes=60)
    plan = form.plan() if form.validate_on_submit() else None
    if plan and "create" in request.form and (terms := form.terms(course.zone)):
        return _to_live_view(services.create(course, plan, rules=form.rules(), **terms), "The assignment is set.")
    sample = variant(plan, secrets.randbits(128), "") if plan else []
    return form.page("assignments/new.html", course=course, plan=plan, sample=sample)


@blueprint.route("/assignments/<id:assignment_id>/settings", methods=["GET", "POST"])
@teachers
def settings(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    zone = assignment.course.zone
    form = TermsForm(obj=assignment)
    if request.method == "GET":
        form.opens_at.data, form.closes_at.data = (
            to_local(assignment.opens_at, zone),
            to_local(assignment.closes_at, zone),
        )
    if form.validate_on_submit() and (terms := form.terms(zone)):
        services.change(assignment, terms, clock.now())
        return _to_live_view(assignment, "The settings are saved.")
    return form.page("assignments/settings.html", assignment=assignment)


@blueprint.get("/assignments/<id:assignment_id>")
@teachers
def live(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    members = members_of(assignment.course)
    standings = class_standings(assignment, [member.user_id for member in members], now)
    return render_template(
        "assignments/live.html",
        assignment=assignment,
        rows=[(member, standings[member.user_id]) for member in members],
        released=is_released(assignment, now),
        interrupted=services.interrupted_attempts(assignment),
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
    assignment = taught_assignment(assignment_id)
    with writing():
        assignment.released_at = clock.now()
    return _to_live_view(assignment, "Students who have handed in can now see their marks and solutions.")


@blueprint.route("/assignments/<id:assignment_id>/students/<id:user_id>", methods=["GET", "POST"])
@teachers
def allowance(assignment_id: int, user_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    member = taught_student(assignment.course_id, user_id)
    form = AllowanceForm(obj=db.session.get(Allowance, (assignment_id, user_id)))
    if form.validate_on_submit():
        services.allow(assignment, user_id, now, **form.data)
        return _to_live_view(assignment, f"The arrangements for {member.user.name} are saved.")
    return form.page(
        "assignments/allowance.html", assignment=assignment, member=member, standing=standing(assignment, user_id, now)
    )


@blueprint.post("/assignments/<id:assignment_id>/attempts/<code>/reopen")
@teachers
def reopen(assignment_id: int, code: str) -> ResponseReturnValue:
    services.reopen([taught_attempt(assignment_id, code)], _minutes_given(), clock.now())
    return _to_live_view(taught_assignment(assignment_id), "The attempt is open again, and its clock is running.")


@blueprint.post("/assignments/<id:assignment_id>/interruption")
@teachers
def settle_interruption(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    attempts = services.interrupted_attempts(assignment)
    if "stand" in request.form:
        services.let_stand(attempts)
        return _to_live_view(assignment, "Those attempts stand as they were saved.")
    services.reopen(attempts, _minutes_given(), clock.now())
    return _to_live_view(assignment, "Those attempts are open again, and their clocks are running.")
