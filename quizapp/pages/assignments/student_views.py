"""A student starting an assignment, or a teacher trying it as one."""

from flask import Blueprint, abort, current_app, request
from flask.typing import ResponseReturnValue

from question_bank import InputError
from quizapp import clock
from quizapp.attempts.services import catch_up_student
from quizapp.exams.standings import standing
from quizapp.exams.starting import start_exam
from quizapp.housekeeping.trials import original_of, start_trial
from quizapp.pages.assignments.forms import StartForm
from quizapp.quick_lane import leave_quick_lane
from quizapp.refusals import Refused
from quizapp.web import rate_limits
from quizapp.web.access import me, signed_in, teachers
from quizapp.web.lanes import Lane, off_the_clock, usually_quick
from quizapp.web.loading import assignment_to_sit, taught_assignment
from quizapp.web.once import repeatable, see

blueprint = Blueprint("sitting", __name__)
blueprint.add_app_template_global(original_of)


@blueprint.post("/assignments/<id:assignment_id>/trial")
@teachers
@rate_limits.costly
def trial(assignment_id: int) -> ResponseReturnValue:
    return see(".start", assignment_id=start_trial(taught_assignment(assignment_id), me(), clock.now()).id)


@blueprint.route("/assignments/<id:assignment_id>/start", methods=["GET", "POST"])
@signed_in
@Lane.ANSWERS
@usually_quick
@off_the_clock
@repeatable
def start(assignment_id: int) -> ResponseReturnValue:
    assignment = assignment_to_sit(assignment_id)
    if assignment.is_homework or original_of(assignment):
        leave_quick_lane()
    if original := original_of(assignment):
        # They may have stopped teaching it.
        taught_assignment(original)
    form, now, user_id = StartForm(), clock.now(), me().id
    if form.validate_on_submit():
        position = request.form.get("position", 0, type=int)
        try:
            attempt = start_exam(assignment, user_id, form.room_code.data or "", now, position)
            return see("attempts.show", code=attempt.code)
        except Refused as reason:
            form.refuse("room_code", reason)
        except InputError:
            # The reason may quote the key.
            current_app.logger.exception("A question could not be made")
            form.refuse("room_code", "A question could not be made. Tell your teacher, whose Questions tab says why.")
    if assignment.is_homework:
        catch_up_student(now, user_id=user_id)
    if not (theirs := standing(assignment, user_id, now)).applies:
        abort(404)
    page = "assignments/homework.html" if assignment.is_homework else "assignments/start.html"
    return form.page(page, assignment=assignment, standing=theirs, now=now)
