"""A class's students: the roster, sign-in cards and changes to one student."""

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import asdict

from flask import Blueprint, abort, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from question_bank import InputError
from question_bank.tables import read_table
from quizapp import clock
from quizapp.accounts.models import User
from quizapp.accounts.tickets import reset_passwords, unused_cards
from quizapp.attempts.deleting import delete_student
from quizapp.classes import roster, services
from quizapp.classes.models import Course
from quizapp.classes.roster_file import RosterEntry, has_roster_headings, read_roster
from quizapp.pages.classes.forms import DetailsForm
from quizapp.phrases import naming
from quizapp.refusals import Refused
from quizapp.web.access import teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import TableForm
from quizapp.web.loading import taught_course, taught_student
from quizapp.web.once import see
from quizapp.web.security import takes_uploads

blueprint = Blueprint("students", __name__, url_prefix="/classes/<id:course_id>/students")


def _sealer() -> URLSafeSerializer:
    """A previewed roster travels in the page, so that nothing is stored until it is confirmed."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="roster")


def _cards(course: Course, users: list[User]) -> ResponseReturnValue:
    batch = reset_passwords([user.id for user in users], clock.now())
    return see(".batch_of_cards", course_id=course.id, batch=batch)


def _student_page(course_id: int, user_id: int) -> str:
    return url_for("reports.student", course_id=course_id, user_id=user_id)


@blueprint.route("", methods=["GET", "POST"])
@teachers
@takes_uploads
def index(course_id: int) -> ResponseReturnValue:
    course, form = taught_course(course_id), TableForm()
    if form.validate_on_submit():
        try:
            return _preview(course, form.content(), None)
        except InputError as reason:
            form.refuse("file", reason)
    return form.page("classes/students.html", course=course, members=services.members_of(course))


@blueprint.post("/sheet")
@teachers
@takes_uploads
def other_sheet(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    try:
        return _preview(course, urlsafe_b64decode(request.form.get("carried", "").encode()), request.form.get("sheet"))
    except (InputError, binascii.Error) as reason:
        raise Refused(str(reason)) from reason


def _preview(course: Course, data: bytes, sheet: str | None) -> str:
    """A workbook travels in the page, so that another of its sheets can be chosen."""
    table, entries, problem = read_table(data, sheet, prefer=has_roster_headings), [], ""
    has_choice = len(table.sheets) > 1
    try:
        entries = read_roster(table)
    except InputError as reason:
        if not has_choice:
            raise
        problem = str(reason)
    return render_template(
        "classes/preview.html",
        course=course,
        table=table,
        problem=problem,
        carried=urlsafe_b64encode(data).decode() if has_choice else "",
        matches=roster.match(course, entries),
        sealed=_sealer().dumps([asdict(entry) for entry in entries]),
    )


@blueprint.post("/import")
@teachers
def confirm(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    try:
        entries = [RosterEntry(**entry) for entry in _sealer().loads(request.form.get("sealed", ""))]
    except BadData:
        abort(400, "The preview is damaged. Go back and load the roster again.")
    if added := roster.import_roster(course, entries, clock.now()):
        return _cards(course, added)
    return see(".index", "Nobody was new. IDs and groups are up to date.", course_id=course_id)


@blueprint.post("/cards")
@teachers
def cards(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    users = services.students_without_passwords(course)
    warning = naming("These students' present cards will stop working", [user.signature for user in users])
    ask_first("Replace their cards?", [warning], verb="Make new cards", back=url_for(".index", course_id=course_id))
    return _cards(course, users)


@blueprint.get("/cards/<batch>")
@teachers
def batch_of_cards(course_id: int, batch: str) -> ResponseReturnValue:
    course = taught_course(course_id)
    codes = unused_cards(batch, [member.user for member in services.members_of(course)], clock.now())
    return render_template("classes/cards.html", course=course, codes=codes)


@blueprint.post("/<id:user_id>/reset")
@teachers
def reset(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    warning = "They are signed out at once, even in a test. Only the new card will let them in again."
    question = f"Reset the password of {member.user.signature}?"
    ask_first(question, [warning], verb="Reset it", back=_student_page(course_id, user_id))
    return _cards(member.course, [member.user])


@blueprint.post("/<id:user_id>/details")
@teachers
def details(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    form = DetailsForm(member)
    if not form.validate():
        return form.page("classes/details.html", course=member.course, member=member)
    services.change_details(member, form.student_number.data or "", form.group.data or "")
    return see("reports.student", "The details are saved.", course_id=course_id, user_id=user_id)


@blueprint.post("/<id:user_id>/delete")
@teachers
def delete(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    what = (
        "Their answers and marks in this class will be deleted. They are in another class too, so their account and"
        " practice stay."
        if services.is_in_other_courses(member)
        else "Their account, answers, marks and practice will all be deleted."
    )
    name, back = member.user.signature, _student_page(course_id, user_id)
    ask_first(f"Delete {name}?", [f"{what} This cannot be undone."], verb="Delete for good", back=back)
    delete_student(member)
    return see(".index", f"{name} has been deleted.", course_id=course_id)
