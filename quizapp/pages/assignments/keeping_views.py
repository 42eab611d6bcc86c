"""A teacher changing an assignment's questions or kind, copying it or deleting it."""

from collections import Counter

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank.papers.plan import Plan
from quizapp import clock
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment
from quizapp.assignments.schedule import shifted
from quizapp.assignments.services import resits_of
from quizapp.authoring import papers
from quizapp.classes.services import other_classes
from quizapp.digests import fingerprint, is_stale
from quizapp.exams.consequences import of_same_title, of_setting
from quizapp.housekeeping import work
from quizapp.pages.assignments.forms import CopyAssignmentForm, to_minute
from quizapp.pages.assignments.views import to_live_view
from quizapp.phrases import naming
from quizapp.refusals import Refused, Stale
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.keeping import title_of_copy
from quizapp.web.loading import paper_asked_for, taught_assignment, taught_course
from quizapp.web.once import see

blueprint = Blueprint("assignment_keeping", __name__, url_prefix="/assignments/<id:assignment_id>")


def _settings_page(assignment: Assignment) -> str:
    return url_for("assignments.settings", assignment_id=assignment.id)


def _differences(assignment: Assignment, plan: Plan) -> list[str]:
    old, new = (
        Counter(f"{slot.title}{' (your data)' if slot.dataset else ''}" for slot in each.slots)
        for each in (assignment, plan)
    )
    return [naming("Dropped", list((old - new).elements())), naming("Added", list((new - old).elements()))]


@blueprint.route("/questions", methods=["GET", "POST"])
@teachers
def questions(assignment_id: int) -> ResponseReturnValue:
    """Opens them in the builder or, with a paper in the address, takes that paper's."""
    assignment = taught_assignment(assignment_id)
    paper = paper_asked_for()
    plan = papers.plan_of(paper, me()) if paper else None
    if request.method == "GET":
        states = {"state": work.questions_state(assignment), "paper_state": fingerprint(plan)}
        why_fixed = work.why_fixed(assignment)
        return render_template(
            "assignments/questions.html", assignment=assignment, plan=plan, why_fixed=why_fixed, **states
        )
    if not (paper and plan):
        opened = papers.paper_for(assignment, me())
        opened = opened or papers.create_paper(me(), assignment.title, assignment.plan, clock.now(), assignment)
        return see("builder.build", paper_id=opened.id)
    if not plan.slots:
        raise Refused("This paper has no questions yet.")
    if is_stale(request.form.get("paper_state"), fingerprint(plan)):
        raise Stale("The paper was changed after you opened the page.")
    warnings = _differences(assignment, plan) + of_setting(plan, assignment.course, clock.now())
    ask_first("Change the questions?", warnings, verb="Change them", back=url_for("builder.build", paper_id=paper.id))
    work.change_questions(assignment, plan, request.form.get("state"))
    papers.detach(paper)
    return see("assignments.sample", "The questions are changed.", assignment_id=assignment_id)


@blueprint.post("/kind")
@teachers
def change_kind(assignment_id: int) -> ResponseReturnValue:
    assignment, kind = taught_assignment(assignment_id), request.form.get("kind", "")
    if kind not in USUAL:
        abort(400)
    warning = "Its time limit, attempts, room code and release will be replaced by that kind's usual ones."
    ask_first(f"Change it to {kind}?", [warning], verb="Change it", back=_settings_page(assignment))
    work.change_kind(assignment, kind, request.form.get("state"))
    return see("assignments.settings", f"Its kind is now {kind}. Check its times.", assignment_id=assignment_id)


@blueprint.route("/copy", methods=["GET", "POST"])
@teachers
def copy(assignment_id: int) -> ResponseReturnValue:
    assignment, now = taught_assignment(assignment_id), clock.now()
    if assignment.on_paper:
        raise Refused("This holds marks from paper. Copy its set under Papers, or add that to another gradebook.")
    # The same times of day, on the first day that is still to come.
    days, zone = max(0, (now - assignment.opens_at).days + 1), assignment.course.zone
    form = CopyAssignmentForm(
        [assignment.course, *other_classes(me(), assignment.course)],
        title=title_of_copy(assignment.title),
        course=assignment.course_id,
        opens_at=to_minute(shifted(assignment.opens_at, days, zone), zone),
        closes_at=to_minute(shifted(assignment.closes_at, days, zone), zone),
    )
    if form.validate_on_submit():
        course = taught_course(form.course.data)
        if times := form.times(course.zone, now):
            title = form.title.data or ""
            warnings = [*of_setting(assignment.plan, course, now), of_same_title(title, course, now)]
            ask_first("Set this copy?", warnings, verb="Make the copy")
            made = work.copy_assignment(assignment, course, title, **times)
            return to_live_view(made, "This is the copy.")
    return form.page("assignments/copy.html", assignment=assignment)


@blueprint.post("/delete")
@teachers
def delete(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    title, course_id, resits = assignment.title, assignment.course_id, resits_of(assignment)
    warnings = [
        "It leaves the gradebook and every term mark. This cannot be undone. To keep its marks, give it a weight of 0.",
        naming("Their answers and marks in it will be deleted", work.who_has_started(assignment, *resits)),
        naming("Its resits go too", [each.title for each in resits]),
    ]
    ask_first(f"Delete {title}?", warnings, verb="Delete for good", back=_settings_page(assignment))
    work.delete_assignment(assignment)
    return see("classes.show", f"{title} has been deleted.", course_id=course_id)
