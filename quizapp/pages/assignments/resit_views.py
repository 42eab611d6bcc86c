"""A teacher setting a resit."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import WorkKind
from quizapp.assignments.schedule import to_local
from quizapp.assignments.services import first_sitting, resits_of
from quizapp.classes.services import distinct_names
from quizapp.exams.second_chances import set_resit
from quizapp.pages.assignments.forms import ResitForm
from quizapp.pages.assignments.views import to_live_view
from quizapp.reports.gradebook import BookCell, State, column_of
from quizapp.web.access import teachers
from quizapp.web.forms import options
from quizapp.web.loading import taught_assignment
from quizapp.web.mark_style import marks

blueprint = Blueprint("resits", __name__)


@blueprint.route("/assignments/<id:assignment_id>/resit", methods=["GET", "POST"])
@teachers
def new(assignment_id: int) -> ResponseReturnValue:
    first, now = first_sitting(taught_assignment(assignment_id)), clock.now()
    cells, zone, most = column_of(first, now), first.course.zone, first.marks
    wants_absent, under = "absent" in request.args or not request.args, request.args.get("under", type=float)

    def is_picked(cell: BookCell) -> bool:
        if cell.script_in:
            return under is not None and 100 * (cell.score or 0) / most < under
        return wants_absent and (cell.state in (State.MISSING, State.EXCUSED) or first.on_paper)

    def standing(cell: BookCell) -> str:
        if not cell.script_in:
            return "no mark yet" if cell.state is State.WAITING else cell.state
        return f"{marks(cell.score)} of {marks(most)}"

    local, names = to_local(now, zone), distinct_names(cells)
    form = ResitForm(
        title=f"{first.title[:110]} (resit)",
        opens_at=local,
        closes_at=USUAL[WorkKind.HOMEWORK].close_after(local),
        students=[str(member.user_id) for member, cell in cells.items() if is_picked(cell)],
    )
    form.students.choices = options({str(m.user_id): f"{names[m.user_id]}: {standing(c)}" for m, c in cells.items()})
    if form.validate_on_submit():
        if not (students := set(map(int, form.students.data or ()))):
            form.refuse("students", "Tick at least one student.")
        elif times := form.times(zone, now):
            resit = set_resit(first, students, title=form.title.data, cap=form.cap.data, **times)
            return to_live_view(resit, f"The resit is set. Students: {len(students)}.")
    return form.page(
        "assignments/resit.html", assignment=first, resits=resits_of(first), wants_absent=wants_absent, under=under
    )
