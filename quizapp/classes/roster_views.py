"""A class's students: the roster, sign-in cards and changes to one student."""

from dataclasses import asdict

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from question_bank import InputError
from question_bank.tables import read_table
from quizapp import clock
from quizapp.accounts.access import teachers
from quizapp.accounts.models import User
from quizapp.accounts.services import reset_passwords
from quizapp.classes import roster, services
from quizapp.classes.access import taught_course, taught_student
from quizapp.classes.models import Course
from quizapp.classes.roster_file import Entry, read_roster
from quizapp.database import writing
from quizapp.forms import one_line
from quizapp.security import takes_uploads
from quizapp.table_form import TableForm

blueprint = Blueprint("students", __name__, url_prefix="/classes/<id:course_id>/students")


def _sealer() -> URLSafeSerializer:
    """A previewed roster travels in the page, so that nothing is stored until it is confirmed."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="roster")


def _cards(course: Course, users: list[User]) -> ResponseReturnValue:
    return render_template("classes/cards.html", course=course, codes=reset_passwords(users, clock.now()))


@blueprint.route("", methods=["GET", "POST"])
@teachers
@takes_uploads
def index(course_id: int) -> ResponseReturnValue:
    course, form = taught_course(course_id), TableForm()
    if form.validate_on_submit():
        try:
            entries = read_roster(read_table(form.content()))
        except InputError as reason:
            form.refuse("file", reason)
        else:
            sealed = _sealer().dumps([asdict(entry) for entry in entries])
            return render_template(
                "classes/preview.html", course=course, matches=roster.match(course, entries), sealed=sealed
            )
    return form.page("classes/students.html", course=course, members=services.members_of(course))


@blueprint.post("/import")
@teachers
def confirm(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    try:
        entries = [Entry(**entry) for entry in _sealer().loads(request.form.get("sealed", ""))]
    except BadData:
        abort(400, "The preview is damaged. Go back and load the roster again.")
    if added := roster.import_roster(course, entries, clock.now()):
        return _cards(course, added)
    flash("Nobody was new. IDs and groups are up to date.")
    return redirect(url_for(".index", course_id=course_id), 303)


@blueprint.post("/cards")
@teachers
def cards(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    return _cards(course, [member.user for member in services.members_of(course) if not member.user.password_hash])


@blueprint.post("/<id:user_id>/reset")
@teachers
def reset(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    return _cards(member.course, [member.user])


@blueprint.post("/<id:user_id>/details")
@teachers
def details(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    with writing():
        member.group = one_line(request.form.get("group"))[:60]
        member.student_number = one_line(request.form.get("student_number"))[:80]
    flash("The details are saved.")
    return redirect(url_for("reports.student", course_id=course_id, user_id=user_id), 303)


@blueprint.route("/<id:user_id>/delete", methods=["GET", "POST"])
@teachers
def delete(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    if "confirmed" not in request.form:
        return render_template(
            "classes/delete.html", course=member.course, member=member, shared=services.is_in_other_courses(member)
        )
    flash(f"{member.user.name} has been deleted.")
    services.delete_student(member)
    return redirect(url_for(".index", course_id=course_id), 303)
