"""A connected class's page: its members, its links, and the marks that were sent."""

from collections import defaultdict

from flask import Blueprint, Response, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.housekeeping.merging import check_can_merge, merge
from quizapp.lms import connections, links, roster, scores, turns
from quizapp.lms.models import Connection
from quizapp.phrases import naming
from quizapp.refusals import Refused, Stale
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.loading import taught_course
from quizapp.web.once import see

blueprint = Blueprint("lms", __name__, url_prefix="/classes/<id:course_id>/lms", template_folder="templates")
blueprint.add_app_template_global(connections.connection_of)
blueprint.add_app_template_global(scores.failure_count, "unsent_marks")


@blueprint.after_app_request
def _look_again(response: Response) -> Response:
    if request.method == "POST" and response.status_code == 303 and (user := g.get("user")):
        turns.look_again(user, clock.now())
    return response


def _connection(course_id: int) -> Connection:
    return connections.connection_of(taught_course(course_id)) or abort(404)


@blueprint.get("")
@teachers
def show(course_id: int) -> ResponseReturnValue:
    connection, by_column = _connection(course_id), defaultdict(list)
    for score in scores.scores_of(connection):
        by_column[score.column_id].append(score)
    return render_template(
        "lti/class.html",
        course=connection.course,
        connection=connection,
        columns=[(work, by_column[column.id]) for column, work in links.columns_of(connection).items()],
        without_columns=links.work_without_columns(connection),
        doubles=roster.likely_doubles(connection),
        strangers=roster.strangers(connection),
    )


@blueprint.post("/read")
@teachers
def read(course_id: int) -> ResponseReturnValue:
    turns.read_soon(_connection(course_id), clock.now())
    return see(".show", "The LMS will be asked in a moment. Reload this page to see.", course_id=course_id)


@blueprint.post("/send")
@teachers
def send(course_id: int) -> ResponseReturnValue:
    scores.send_all_again(_connection(course_id), clock.now())
    return see(".show", "Every released mark is queued again.", course_id=course_id)


@blueprint.post("/merge")
@teachers
def merge_doubles(course_id: int) -> ResponseReturnValue:
    doubles = roster.likely_doubles(_connection(course_id))
    offered = {f"{old.user_id} {new.user_id}": (old.user, new.user) for old, new in doubles}
    ticked = set(request.form.getlist("pair"))
    if not ticked.issubset(offered):
        raise Stale("The class has changed since you opened the page, so nothing was merged.")
    pairs, left_apart = [], []
    for old, new in (pair for key, pair in offered.items() if key in ticked):
        try:
            check_can_merge(me(), old, new, clock.now())
            pairs.append((old, new))
        except Refused as reason:
            left_apart.append(f"{old.name} is left as two accounts. {reason}")
    if left_apart and not pairs:
        raise Refused(" ".join(left_apart))
    lead = "This cannot be undone. The LMS will open the first account of each pair, which gets the work of both"
    warning = naming(lead, [f"{old.signature} and {new.signature}" for old, new in pairs])
    back = url_for(".show", course_id=course_id)
    ask_first("Merge these accounts?", [warning, *left_apart], verb="Merge them", back=back)
    for old, new in pairs:
        merge(me(), old, new, clock.now())
    return see(".show", f"Pairs that were merged: {len(pairs)}.", course_id=course_id)


@blueprint.post("/disconnect")
@teachers
def disconnect(course_id: int) -> ResponseReturnValue:
    connection = _connection(course_id)
    warnings = [
        f"The links in {connection.title or 'its course'} will stop leading here, and no more marks will go back.",
        "Its students and their work stay. If you connect it again, you will have to say where each link leads.",
    ]
    ask_first("Disconnect this class?", warnings, verb="Disconnect it", back=url_for(".show", course_id=course_id))
    connections.disconnect(connection)
    return see("classes.show", "The class is disconnected.", course_id=course_id)
