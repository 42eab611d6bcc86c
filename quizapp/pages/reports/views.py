from collections.abc import Iterable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from quizapp import clock
from quizapp.classes.services import distinct_names
from quizapp.pages.classes.forms import DetailsForm
from quizapp.practice.marked_work import assigned_work, by_topic, own_practice
from quizapp.reports import export
from quizapp.reports.gradebook import arranged, gradebook
from quizapp.reports.item_analysis import analyse_items
from quizapp.web.access import teachers
from quizapp.web.loading import taught_assignment, taught_course, taught_student
from quizapp.web.security import private_download

blueprint = Blueprint("reports", __name__, template_folder="templates")


@blueprint.get("/classes/<id:course_id>/gradebook")
@teachers
def book(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    whole = gradebook(course, clock.now())
    view = {"search": "", "group": "", "sort": "name"}
    view |= {name: request.args[name] for name in view if name in request.args}
    groups = sorted({line.member.group for line in whole.lines} - {""})
    return render_template(
        "reports/gradebook.html",
        names=distinct_names([line.member for line in whole.lines]),
        course=course,
        book=whole,
        lines=arranged(whole, **view),
        view=view,
        groups=groups,
    )


@blueprint.get("/classes/<id:course_id>/gradebook.<any(csv, xlsx):kind>")
@teachers
def book_file(course_id: int, kind: str) -> ResponseReturnValue:
    course = taught_course(course_id)
    return _download(export.gradebook_rows(gradebook(course, clock.now())), f"{course.name} gradebook", kind)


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
        line=own.lines[0],
        marks=list(zip(own.assignments, own.lines[0].cells, strict=True)),
        topics=by_topic(assigned_work(user_id, own.assignments)),
        practice=own_practice(user_id),
    )


@blueprint.get("/assignments/<id:assignment_id>/analysis")
@teachers
def analysis(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    return render_template("reports/analysis.html", assignment=assignment, analysis=analyse_items(assignment))


@blueprint.get("/assignments/<id:assignment_id>/parts.<any(csv, xlsx):kind>")
@teachers
def parts_file(assignment_id: int, kind: str) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    return _download(export.part_rows(assignment), f"{assignment.title} parts", kind)


def _download(rows: Iterable[export.ExportRow], name: str, kind: str) -> ResponseReturnValue:
    content = export.as_xlsx(rows) if kind == "xlsx" else export.as_csv(rows)
    return private_download(content, f"{secure_filename(name) or 'marks'}.{kind}")
