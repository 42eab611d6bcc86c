import re
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank import Rules
from quizapp import clock
from quizapp.accounts.access import me, teachers
from quizapp.accounts.models import User
from quizapp.assignments.access import taught_assignment, taught_attempt
from quizapp.assignments.forms import RulesForm
from quizapp.assignments.models import Assignment
from quizapp.attempts.access import item_asked_for
from quizapp.attempts.services import settle
from quizapp.classes.services import members_of
from quizapp.database import db
from quizapp.forms import one_line
from quizapp.grading import marks, review, services
from quizapp.grading.forms import typed_mark

blueprint = Blueprint("grading", __name__, url_prefix="/assignments/<id:assignment_id>", template_folder="templates")
blueprint.add_app_template_global(marks.current, "current_marks")


@blueprint.route("/attempts/<code>", methods=["GET", "POST"])
@teachers
def script(assignment_id: int, code: str) -> ResponseReturnValue:
    attempt, now = taught_attempt(assignment_id, code), clock.now()
    settle(attempt, now)
    item = item_asked_for(attempt)
    if request.method == "POST":
        ruling = services.Ruling(
            item,
            request.form.get("part", ""),
            typed_mark(request.form.get("score", "")),
            one_line(request.form.get("comment")),
        )
        services.override([ruling], me(), now)
        flash("The mark is changed.")
        return redirect(url_for(".script", assignment_id=assignment_id, code=code, q=item.position), 303)
    student = db.session.get(User, attempt.user_id)
    return render_template(
        "grading/script.html", assignment=attempt.assignment, attempt=attempt, item=item, student=student
    )


@blueprint.route("/review", methods=["GET", "POST"])
@teachers
def queue(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    parts = review.waiting_parts(assignment)
    asked = (request.args.get("q", type=int), request.args.get("part"))
    chosen = next(
        (each for each in parts if tuple(each[:2]) == asked), parts[0] if parts and request.method == "GET" else None
    )
    # The queue may have changed since the page was shown.
    posted = {int(found[1]) for name in request.form if (found := re.fullmatch(r"(?:score|ticked)-([0-9]{1,9})", name))}
    ids = list(posted) if request.method == "POST" else None
    answers = review.waiting_answers(assignment, chosen[0], chosen[1], ids) if chosen else []
    if request.method == "GET":
        return render_template("grading/queue.html", assignment=assignment, parts=parts, chosen=chosen, answers=answers)
    rulings = []
    for each in answers:
        text = request.form.get(f"score-{each.review.id}") or request.form.get("bulk", "") * (
            f"ticked-{each.review.id}" in request.form
        )
        if text:
            score = each.result.score if text == "keep" else typed_mark(text)
            rulings.append(
                services.Ruling(each.item, each.part.id, score, one_line(request.form.get(f"comment-{each.review.id}")))
            )
    services.override(rulings, me(), clock.now())
    flash(f"Answers settled: {len(rulings)}.")
    return redirect(url_for(".queue", assignment_id=assignment_id, q=asked[0], part=asked[1]), 303)


@blueprint.post("/void")
@teachers
def void(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    position = request.form.get("void", type=int) or request.form.get("restore", 0, type=int)
    if not 1 <= position <= len(assignment.plan.slots):
        abort(400)
    services.set_voided(assignment, position, void="void" in request.form, teacher=me(), now=clock.now())
    flash(f"The assignment is now out of {assignment.marks}.")
    return redirect(url_for("reports.analysis", assignment_id=assignment_id), 303)


@blueprint.route("/regrade", methods=["GET", "POST"])
@teachers
def regrade(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    rules = Rules.from_json(assignment.rules)
    form = RulesForm(data=rules.to_json() | {"tolerance": round(rules.tolerance * 100, 6)})
    accepted = _phrases_wanted(assignment)
    differences = None
    if form.validate_on_submit():
        if "apply" in request.form:
            flash(
                "Regraded. Marks that changed:"
                f" {services.regrade(assignment, form.rules(), accepted, me(), clock.now())}."
            )
            return redirect(url_for("reports.analysis", assignment_id=assignment_id), 303)
        differences = services.preview_regrade(assignment, form.rules(), accepted)
    names = {member.user_id: member.user.name for member in members_of(assignment.course)}
    return form.page(
        "grading/regrade.html", assignment=assignment, accepted=accepted, differences=differences, names=names
    )


def _phrases_wanted(assignment: Assignment) -> dict[str, Any]:
    """Each phrase travels through the form as "position part point phrase". The review queue offers a new one."""
    if request.method == "POST":
        lines = request.form.getlist("accepted")
    else:
        lines = [
            f"{place} {a['part']} {a['point']} {a['phrase']}" for place, its in assignment.accepted.items() for a in its
        ]
        lines.append(f"{request.args.get('target', '')} {request.args.get('phrase', '')}")
    accepted: dict[str, Any] = {}
    for fields in (line.split(" ", 3) for line in dict.fromkeys(map(one_line, lines))):
        if len(fields) == 4 and fields[0].isdecimal():
            accepted.setdefault(fields[0], []).append(
                {"part": fields[1], "point": fields[2], "phrase": fields[3][:200]}
            )
    return accepted
