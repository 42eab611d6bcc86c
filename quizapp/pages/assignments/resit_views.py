"""A teacher setting a resit."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment, WorkKind
from quizapp.assignments.schedule import to_local
from quizapp.assignments.services import first_sitting, resits_of
from quizapp.classes.services import distinct_names
from quizapp.digests import fingerprint
from quizapp.exams.consequences import of_repeating
from quizapp.exams.second_chances import set_resit
from quizapp.pages.assignments.forms import ResitForm
from quizapp.pages.assignments.views import to_live_view
from quizapp.reports.gradebook import BookCell, State, column_of
from quizapp.web.access import teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import options
from quizapp.web.loading import taught_assignment
from quizapp.web.mark_style import marks

blueprint = Blueprint("resits", __name__)


@blueprint.route("/assignments/<id:assignment_id>/resit", methods=["GET", "POST"])
@teachers
def new(assignment_id: int) -> ResponseReturnValue:
    first, now = first_sitting(taught_assignment(assignment_id)), clock.now()
    cells, zone = column_of(first, now), first.course.zone
    local, names = to_local(now, zone), distinct_names(cells)
    form = ResitForm(
        title=f"{first.title[:110]} (resit)",
        opens_at=local,
        closes_at=USUAL[WorkKind.HOMEWORK].close_after(local),
        closes_practice=first.closes_practice,
    )
    form.students.choices = options(
        {str(m.user_id): f"{names[m.user_id]}: {_mark(first, c)}" for m, c in cells.items()}
    )
    is_valid, rule = form.validate_on_submit(), fingerprint(form.absent.data, form.under.data)
    if "pick" in request.form or request.form.get("picked_by") != rule:
        form.students.data = [str(member.user_id) for member, cell in cells.items() if _is_picked(form, first, cell)]
        if is_valid and "pick" not in request.form:
            form.refuse("students", "The ticks now follow the rule that you gave. Check them, and set the resit.")
    elif is_valid and not form.students.data:
        form.refuse("students", "Tick at least one student.")
    elif is_valid and (times := form.times(zone, now)):
        students, title = set(map(int, form.students.data or ())), form.title.data or ""
        ask_first("Set it again?", of_repeating(first, title, students, now), verb="Set the resit")
        closes_practice = form.closes_practice.data and not first.is_homework
        resit = set_resit(first, students, title=title, cap=form.cap.data, closes_practice=closes_practice, **times)
        return to_live_view(resit, f"The resit is set. Students: {len(students)}.")
    return form.page("assignments/resit.html", assignment=first, resits=resits_of(first), rule=rule)


def _is_picked(form: ResitForm, first: Assignment, cell: BookCell) -> bool:
    if cell.state is State.UNFINISHED:
        return False
    if cell.script_in:
        return form.under.data is not None and round(100 * (cell.score or 0) / first.marks, 6) < form.under.data
    is_empty_row = first.on_paper and cell.state is State.WAITING
    return form.absent.data and (cell.state in (State.MISSING, State.EXCUSED) or is_empty_row)


def _mark(first: Assignment, cell: BookCell) -> str:
    if cell.script_in and cell.state is not State.UNFINISHED:
        return f"{marks(cell.score)} of {marks(first.marks)}"
    return "no mark yet" if cell.state is State.WAITING else cell.state
