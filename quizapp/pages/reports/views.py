from collections.abc import Iterable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from quizapp import clock
from quizapp.assignments.services import assignments_of
from quizapp.attempts.release import is_released
from quizapp.classes.services import distinct_names, groups_in, members_of, other_classes
from quizapp.digests import fingerprint, is_stale
from quizapp.exams import consequences
from quizapp.exams.second_chances import follow_up_title, set_follow_up
from quizapp.pages.classes.student_forms import DetailsForm
from quizapp.practice.marked_work import assigned_work, by_topic, own_practice
from quizapp.reports import export, lms_export
from quizapp.reports.gradebook import arranged, gradebook
from quizapp.reports.item_analysis import analyse_items, find_fault
from quizapp.reports.needing_help import concerns
from quizapp.reports.released import released_book
from quizapp.reports.topics import topic_grid
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import class_names
from quizapp.web.loading import taught_assignment, taught_course, taught_student
from quizapp.web.once import see
from quizapp.web.paging import in_pages
from quizapp.web.security import private_download

blueprint = Blueprint("reports", __name__, template_folder="templates")


@blueprint.get("/classes/<id:course_id>/gradebook")
@teachers
def book(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    whole = gradebook(course, clock.now())
    view = {"search": "", "group": "", "sort": "name"}
    view |= {name: request.args[name] for name in view if name in request.args}
    members = [line.member for line in whole.lines]
    return render_template(
        "reports/gradebook.html",
        names=distinct_names(members),
        course=course,
        book=whole,
        pages=in_pages(arranged(whole, **view)),
        view=view,
        groups=groups_in(members),
        strangers=sum(not lms_export.is_known_to_moodle(member) for member in members),
    )


@blueprint.get("/classes/<id:course_id>/gradebook.<any(csv, xlsx):kind>")
@teachers
def book_file(course_id: int, kind: str) -> ResponseReturnValue:
    course = taught_course(course_id)
    return _download(export.gradebook_rows(gradebook(course, clock.now())), f"{course.name} gradebook", kind)


@blueprint.get("/classes/<id:course_id>/gradebook-for-<any(canvas, moodle):lms>.csv")
@teachers
def book_for_lms(course_id: int, lms: str) -> ResponseReturnValue:
    course = taught_course(course_id)
    released = released_book(course, clock.now())
    if reason := lms_export.why_empty(released, lms):
        return see(".book", f"No file was made. {reason}", course_id=course_id)
    rows = lms_export.canvas_rows if lms == "canvas" else lms_export.moodle_rows
    return _download(rows(released), f"{course.name} for {lms}", "csv")


@blueprint.get("/classes/<id:course_id>/help")
@teachers
def who_needs_help(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    found = concerns(course, clock.now())
    names = distinct_names(members_of(course))
    return render_template("reports/help.html", course=course, pages=in_pages(found), count=len(found), names=names)


@blueprint.get("/classes/<id:course_id>/topics")
@teachers
def topics(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    members = members_of(course)
    return render_template(
        "reports/topics.html",
        course=course,
        grid=topic_grid(course),
        pages=in_pages(members),
        names=distinct_names(members),
    )


@blueprint.get("/classes/<id:course_id>/students/<id:user_id>")
@teachers
def student(course_id: int, user_id: int) -> ResponseReturnValue:
    member = taught_student(course_id, user_id)
    own = gradebook(member.course, clock.now(), member)
    return render_template(
        "reports/student.html",
        course=member.course,
        member=member,
        form=DetailsForm(member),
        others=class_names(other_classes(me(), member.course)),
        line=own.lines[0],
        marks=list(zip(own.assignments, own.lines[0].cells, strict=True)),
        topics=by_topic(assigned_work(user_id, assignments_of(member.course))),
        practice=own_practice(user_id),
    )


@blueprint.get("/assignments/<id:assignment_id>/analysis")
@teachers
def analysis(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    return render_template("reports/analysis.html", assignment=assignment, analysis=analyse_items(assignment))


@blueprint.route("/assignments/<id:assignment_id>/faults/<key>", methods=["GET", "POST"])
@teachers
def fault(assignment_id: int, key: str) -> ResponseReturnValue:
    """Who made one slip. Posting sets them practice at its question."""
    assignment, now = taught_assignment(assignment_id), clock.now()
    if not (found := find_fault(assignment, key)):
        return see(".analysis", "No script has that fault any more.", assignment_id=assignment_id)
    if request.method == "POST" and not is_stale(request.form.get("shown"), fingerprint(found.students)):
        hint = "The marks are not out yet. This shows them that they went wrong, and how such a question is solved."
        again = consequences.of_repeating(assignment, follow_up_title(assignment, found.position), found.students, now)
        warnings = [*again, "" if is_released(assignment, now) else hint]
        ask_first("Set the practice now?", warnings, verb="Set it", back=request.path)
        practice = set_follow_up(assignment, found.position, found.students, now)
        said = f"The practice is set, and does not count in the term mark. Students: {len(found.students)}."
        return see("assignments.live", said, assignment_id=practice.id)
    names = distinct_names(members_of(assignment.course))
    page = render_template("reports/fault.html", assignment=assignment, fault=found, names=names)
    return page, 409 if request.method == "POST" else 200


@blueprint.get("/assignments/<id:assignment_id>/parts.<any(csv, xlsx):kind>")
@teachers
def parts_file(assignment_id: int, kind: str) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    return _download(export.part_rows(assignment), f"{assignment.title} parts", kind)


def _download(rows: Iterable[export.ExportRow], name: str, kind: str) -> ResponseReturnValue:
    content = export.as_xlsx(rows) if kind == "xlsx" else export.as_csv(rows)
    return private_download(content, f"{secure_filename(name) or 'marks'}.{kind}")
