"""A class's list of students, importing a roster into it, and sign-in cards."""

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank import InputError
from quizapp import clock
from quizapp.accounts.models import User
from quizapp.accounts.tickets import unused_cards
from quizapp.classes import locks, services
from quizapp.classes.models import Course
from quizapp.classes.roster_columns import ROLES
from quizapp.classes.sharing import other_teachers_of
from quizapp.housekeeping.students import check_can_reset, import_students
from quizapp.pages.classes.roster_preview import Preview
from quizapp.phrases import naming
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import TableForm, class_names
from quizapp.web.loading import taught_course, taught_student
from quizapp.web.once import see
from quizapp.web.security import takes_uploads

blueprint = Blueprint("students", __name__, url_prefix="/classes/<id:course_id>/students")
blueprint.add_app_template_global(services.students_with_no_way_in)


def to_cards(course: Course, users: list[User]) -> ResponseReturnValue:
    batch = locks.make_cards(me(), [user.id for user in users], clock.now())
    return see(".batch_of_cards", course_id=course.id, batch=batch)


def _locking(users: list[User]) -> str:
    lead = "Your card opens only your classes. The others are locked until these teachers, who are told, unlock them"
    return naming(lead, other_teachers_of(users, me()))


def student_page(course_id: int, user_id: int) -> str:
    return url_for("reports.student", course_id=course_id, user_id=user_id)


@blueprint.route("", methods=["GET", "POST"])
@teachers
@takes_uploads
def index(course_id: int) -> ResponseReturnValue:
    course, form = taught_course(course_id), TableForm()
    if form.validate_on_submit():
        try:
            data = form.content()
            return _preview_page(course, Preview(course, me(), data), data)
        except InputError as reason:
            form.refuse("file", reason)
    return form.page(
        "classes/students.html",
        course=course,
        members=services.members_of(course),
        removed=services.removed_from(course),
        others=class_names(services.other_classes(me(), course)),
    )


def _preview_page(course: Course, preview: Preview, data: bytes) -> str:
    """The file travels in the page, so that nothing is stored until it is confirmed."""
    carried = urlsafe_b64encode(data).decode()
    return render_template("classes/preview.html", course=course, preview=preview, carried=carried, roles=ROLES)


@blueprint.post("/import")
@teachers
@takes_uploads
def confirm(course_id: int) -> ResponseReturnValue:
    """It imports only what was previewed. If anything has changed since, it previews again."""
    course = taught_course(course_id)
    try:
        data = urlsafe_b64decode(request.form.get("carried", "").encode())
        preview = Preview(course, me(), data, request.form)
    except (InputError, binascii.Error):
        abort(400, "The roster did not arrive. Go back and load it again.")
    if "update" in request.form or not preview.is_as_shown:
        return _preview_page(course, preview, data)
    chosen = preview.chosen
    added, here = import_students(course, chosen, clock.now()), sum(bool(each.member) for each in chosen)
    counts = {
        "New accounts": len(added),
        "Added with the accounts that they had": len(chosen) - len(added) - here,
        "Already here, and brought up to date": here,
    }
    flash(" ".join(f"{words}: {count}." for words, count in counts.items() if count) or "No row was ticked.")
    return to_cards(course, added) if added else see(".index", course_id=course_id)


@blueprint.post("/cards")
@teachers
def cards(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    users = services.students_with_no_way_in(course)
    warning = naming("These students' present cards will stop working", [user.signature for user in users])
    back = url_for(".index", course_id=course_id)
    ask_first("Replace their cards?", [warning, _locking(users)], verb="Make new cards", back=back)
    return to_cards(course, users)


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
    check_can_reset(me(), member.user, clock.now())
    warnings = [
        "They are signed out at once, even in a test. Only the new card will let them in again.",
        _locking([member.user]),
    ]
    question = f"Reset the password of {member.user.signature}?"
    ask_first(question, warnings, verb="Reset it", back=student_page(course_id, user_id))
    return to_cards(member.course, [member.user])


@blueprint.post("/<id:user_id>/unlock")
@teachers
def unlock(course_id: int, user_id: int) -> ResponseReturnValue:
    everybody = services.every_student(taught_course(course_id))
    student = next((each.user for each in everybody if each.user_id == user_id), None) or abort(404)
    locks.unlock(me(), student, request.args.get("shown", ""))
    said = f"{student.signature} can open your classes again."
    if assignment_id := request.args.get("assignment", 0, type=int):
        return see("assignments.live", said, assignment_id=assignment_id)
    return see(".index", said, course_id=course_id)
