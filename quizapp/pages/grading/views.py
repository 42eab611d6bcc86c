"""A teacher marking: one script, or the queue of doubted and queried answers."""

import re

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.attempts import marks
from quizapp.attempts.item_faults import part_name
from quizapp.attempts.models import Attempt, Item
from quizapp.attempts.services import catch_up
from quizapp.exams.standings import neighbours, standing
from quizapp.grading import review, rulings
from quizapp.grading.conversations import comment_on_script
from quizapp.grading.rulings import Action, Ruling
from quizapp.refusals import Refused
from quizapp.web.access import me, teachers
from quizapp.web.forms import one_line
from quizapp.web.loading import item_asked_for, taught_assignment, taught_attempt, taught_student
from quizapp.web.once import see

blueprint = Blueprint("grading", __name__, url_prefix="/assignments/<id:assignment_id>", template_folder="templates")
blueprint.add_app_template_global(marks.current, "current_marks")
for helper in (marks.can_open, marks.has_parts_marked, marks.rulings_on, rulings.state_of, part_name):
    blueprint.add_app_template_global(helper)


@blueprint.route("/attempts/<code>", methods=["GET", "POST"])
@teachers
def script(assignment_id: int, code: str) -> ResponseReturnValue:
    assignment, attempt, now = taught_assignment(assignment_id), taught_attempt(assignment_id, code), clock.now()
    catch_up(attempt, now)
    item, form, refusal = item_asked_for(attempt), request.form, None
    if request.method == "POST":
        try:
            flash(_comment(attempt) if "overall" in form else _rule(item))
            return see(".script", assignment_id=assignment_id, code=code, q=item.position)
        except Refused as reason:
            refusal = reason
    page = render_template(
        "grading/script.html",
        assignment=assignment,
        attempt=attempt,
        item=item,
        standing=standing(assignment, attempt.user_id, now),
        steps=neighbours(assignment, attempt.user_id),
        refusal=refusal,
    )
    return page, 409 if refusal else 200


def _rule(item: Item) -> str:
    form = request.form
    part, action = form.get("part", ""), next((each for each in Action if each in form), Action.SAVE)
    typed = one_line(form.get("score")), one_line(form.get("comment"))
    return rulings.rule(item, Ruling(part, action, *typed, form.get(f"shown-{part}")), me(), clock.now())


def _comment(attempt: Attempt) -> str:
    comment = request.form["overall"].replace("\r\n", "\n").replace("\0", "").strip()
    comment_on_script(attempt, comment, request.form.get("shown"))
    return "Your comment is saved. The student sees it with their marks." if comment else "The script has no comment."


@blueprint.get("/scripts/<id:user_id>")
@teachers
def script_of(assignment_id: int, user_id: int) -> ResponseReturnValue:
    """Leads to the attempt that counts or, with `first`, to the one that the analysis uses."""
    assignment, position = taught_assignment(assignment_id), request.args.get("q", type=int)
    theirs = standing(assignment, taught_student(assignment.course_id, user_id).user_id, clock.now())
    choices = theirs.attempts if "first" in request.args else theirs.counting + theirs.attempts
    if not choices:
        return redirect(url_for("arrangements.allowance", assignment_id=assignment_id, user_id=user_id))
    attempt = next((each for each in choices if each.position in (0, position)), choices[0])
    return redirect(url_for(".script", assignment_id=assignment_id, code=attempt.code, q=attempt.position or position))


@blueprint.route("/review", methods=["GET", "POST"])
@teachers
def queue(assignment_id: int) -> ResponseReturnValue:
    assignment = taught_assignment(assignment_id)
    position, part = request.args.get("q", 0, type=int), request.args.get("part", "")
    refusals: dict[int, str] = {}
    if request.method == "POST":
        posted = {int(found[1]) for name in request.form if (found := re.fullmatch(r"[a-z]+-([0-9]{1,9})", name))}
        wanted = {item_id: ruling for item_id in posted if (ruling := _posted_ruling(item_id, part))}
        said, refusals = review.rule_on_many(assignment, wanted, me(), clock.now())
        if not refusals:
            said = said or "No answer was given a mark."
            return see(".queue", said, assignment_id=assignment_id, q=position, part=part)
        if said:
            flash(said)
    waiting = review.waiting_parts(assignment)
    chosen = (position, part) if refusals or (position, part) in waiting else next(iter(waiting), (0, ""))
    items = review.items_of(assignment, list(refusals) or waiting.get(chosen, [])[: review.PAGE_SIZE])
    answers = review.answers_in(items, chosen[1])
    page = render_template(
        "grading/queue.html",
        assignment=assignment,
        waiting=waiting,
        chosen=chosen,
        answers=answers,
        others=[item for item in items if all(item is not each.item for each in answers)],
        refusals=refusals,
    )
    return page, 409 if refusals else 200


def _posted_ruling(item_id: int, part: str) -> Ruling | None:
    form = request.form
    choice = form.get(f"score-{item_id}") or (form.get("bulk", "") if f"ticked-{item_id}" in form else "")
    comment, shown = one_line(form.get(f"comment-{item_id}")), form.get(f"shown-{item_id}")
    if choice in ("keep", "withdraw"):
        return Ruling(part, Action.AGREE if choice == "keep" else Action.WITHDRAW, "", comment, shown)
    # A share of a grid is not worth the same in every variant.
    mark = form.get(f"{choice}-{item_id}", "") if choice in ("full", "half") else choice
    return Ruling(part, Action.SAVE, mark, comment, shown) if mark or comment else None
