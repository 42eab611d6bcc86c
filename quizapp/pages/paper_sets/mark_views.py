"""The page of the grid of marks from paper."""

import re
from collections import defaultdict

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.classes.services import members_of
from quizapp.paper_sets.mark_grid import VARIANT, CellsSaved, MarkGrid, TypedCell
from quizapp.paper_sets.services import printed_question, set_marked_in, sets_of
from quizapp.web.access import me, teachers
from quizapp.web.loading import paper_column
from quizapp.web.once import see
from quizapp.web.paging import in_pages

blueprint = Blueprint("paper_marks", __name__)
blueprint.add_app_template_global(printed_question)


@blueprint.route("/assignments/<id:assignment_id>/marks", methods=["GET", "POST"])
@teachers
def enter(assignment_id: int) -> ResponseReturnValue:
    assignment = paper_column(assignment_id)
    paper_set = set_marked_in(assignment)
    grid, outcome, entries = MarkGrid(paper_set, assignment), CellsSaved(), _posted_entries(len(assignment.slots))
    if request.method == "POST":
        outcome = grid.enter(entries, me(), clock.now())
        flash(f"Cells saved: {outcome.saved:,}.")
        if not outcome.refused:
            onward = request.form.get("page", type=int) or request.args.get("page", type=int)
            return see(".enter", assignment_id=assignment_id, page=onward)
    members = members_of(assignment.course)
    pages = in_pages(members)
    # The class may have changed, and moved a refused row to another page.
    wanted = {member.user_id for member in pages.rows} | {user_id for user_id, _ in outcome.refused}
    page = render_template(
        "paper_sets/marks.html",
        assignment=assignment,
        set=paper_set if paper_set and sets_of(me(), id=paper_set.id) else None,
        members={member.user_id: member for member in members if member.user_id in wanted},
        pages=pages.every,
        number=pages.number,
        stored=grid.cells(wanted),
        incomplete=grid.incomplete_rows(),
        refused=outcome.refused,
        kept={(user_id, column): entries[user_id][column].typed for user_id, column in outcome.refused},
    )
    return page, 422 if outcome.refused else 200


def _posted_entries(questions: int) -> dict[int, dict[int, TypedCell]]:
    """Only cells that differ from what the page showed count, so two markers can share a class."""
    rows: dict[int, dict[int, TypedCell]] = defaultdict(dict)
    for name, typed in request.form.items():
        if cell := re.fullmatch(r"([0-9]{1,9})-(code|[0-9]{1,2})", name):
            column = VARIANT if cell[2] == "code" else int(cell[2])
            entry = TypedCell(request.form.get(f"was-{name}", ""), typed.strip())
            if entry.typed != entry.was and column <= questions:
                rows[int(cell[1])][column] = entry
    return rows
