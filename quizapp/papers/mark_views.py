"""The grid of students by questions, for marks from paper."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from quizapp import clock
from quizapp.accounts.access import me, teachers
from quizapp.accounts.services import bare_code
from quizapp.assignments.access import taught_assignment
from quizapp.classes.services import members_of
from quizapp.database import db
from quizapp.errors import Refused
from quizapp.grading.forms import typed_mark
from quizapp.papers import services
from quizapp.papers.models import PaperSet

blueprint = Blueprint("paper_marks", __name__)


@blueprint.route("/assignments/<id:assignment_id>/marks", methods=["GET", "POST"])
@teachers
def enter(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    paper_set = db.session.scalar(select(PaperSet).filter_by(assignment_id=assignment_id)) or abort(404)
    members, codes = members_of(assignment.course), services.variant_codes(paper_set)
    shown = {f"{user_id}-code": code for user_id, code in zip(paper_set.students, codes, strict=False)}
    for user_id, attempt in services.scripts_of(assignment).items():
        shown |= {f"{user_id}-{item.position}": services.cell_text(item) for item in attempt.items} | {
            f"{user_id}-code": attempt.variant
        }
    entered, errors = {}, dict[str, str]()
    for member in members if request.method == "POST" else ():
        maxima = [slot.marks for slot in assignment.plan.slots]
        if row := _changed_row(member.user_id, maxima, codes, errors):
            entered[member.user_id] = row
    if request.method == "POST" and not errors:
        services.enter_marks(paper_set, assignment, entered, me(), clock.now())
        flash(f"Saved. Students changed: {len(entered)}.")
        return redirect(url_for(".enter", assignment_id=assignment_id), 303)
    page = render_template(
        "papers/marks.html", assignment=assignment, set=paper_set, members=members, shown=shown, errors=errors
    )
    return page, 422 if errors else 200


def _changed_row(
    user_id: int, maxima: list[int], codes: list[str], errors: dict[str, str]
) -> services.PaperMarks | None:
    """Only cells that differ from what the page first showed count, so two markers can share a class."""
    changed = {
        column: text
        for column in ("code", *range(1, len(maxima) + 1))
        if (text := request.form.get(f"{user_id}-{column}", "").strip())
        != request.form.get(f"was-{user_id}-{column}", "")
    }
    code, scores = bare_code(request.form.get(f"{user_id}-code", "")), {}
    if code and code not in codes:
        errors[f"{user_id}-code"] = f"No variant has the code {code[:10]}."
    for position, most in enumerate(maxima, 1):
        try:
            if position in changed:
                scores[position] = typed_mark(changed[position]) or 0
                if not 0 <= scores[position] <= most:
                    raise Refused(f"Question {position} is out of {most}.")
        except Refused as reason:
            errors[f"{user_id}-{position}"] = str(reason)
    has_marks = any(request.form.get(f"{user_id}-{position}", "").strip() for position in range(1, len(maxima) + 1))
    was = {place: request.form.get(f"was-{user_id}-{place}", "") for place in range(1, len(maxima) + 1)}
    is_new = scores or (changed and has_marks)
    return services.PaperMarks(code, "code" in changed, scores, emptied=None if has_marks else was) if is_new else None
