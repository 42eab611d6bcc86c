"""A teacher connects a class, and chooses what a link leads to.

The LMS shows these pages in a frame, where there is no cookie. So the launch's secret ticket says who is asking, in
place of a sign-in and of a CSRF token, and it opens only these pages.
"""

from dataclasses import dataclass
from datetime import timedelta

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.accounts.models import User
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment
from quizapp.assignments.services import assignments_of
from quizapp.housekeeping.courses import first_day
from quizapp.lms import connections, links
from quizapp.lms.models import Connection
from quizapp.lms.people import identities_of, is_only_in_an_lms
from quizapp.pages.assignments.setting import NewWork
from quizapp.pages.lti.forms import ConnectForm
from quizapp.pages.lti.refusing import refusal_page
from quizapp.platforms import launches
from quizapp.platforms.messages import Message
from quizapp.platforms.models import Launch
from quizapp.refusals import Refused, Stale
from quizapp.web.access import anyone, current_user
from quizapp.web.once import repeatable, see
from quizapp.web.security import allow_framing, from_an_lms

blueprint = Blueprint("linking", __name__, url_prefix="/lti/launches/<ticket>", template_folder="templates")
blueprint.register_error_handler(Refused, refusal_page)


@dataclass(frozen=True)
class _Visit:
    launch: Launch
    message: Message
    teacher: User
    connection: Connection | None

    @property
    def work(self) -> dict[str, Assignment]:
        """By id, newest first. A resit counts in another's column."""
        every = assignments_of(self.connection.course) if self.connection else ()
        return {str(each.id): each for each in reversed(every) if not each.resit_of_id}


def _visit(ticket: str, *, choosing: bool | None) -> _Visit:
    """`choosing` says which kind of launch the page is for, if it is not for both."""
    launch, message = launches.launch_of(ticket, clock.now())
    if not message.teaches or choosing not in (None, message.is_choosing):
        raise Refused(f"This page is not for that launch. {launches.AGAIN}")
    teacher = identities_of(launch.platform_id, [message], clock.now())[message].user
    if message.is_choosing:
        allow_framing(launch.platform.origins)
        g.user = teacher
    elif current_user() is not teacher:
        raise Refused(f"You are no longer signed in as {teacher.name}. {launches.AGAIN}")
    if connection := connections.connection_for(launch.platform_id, message):
        connections.arrive(connection, launch, message, teacher, clock.now())
    return _Visit(launch, message, teacher, connection)


@blueprint.route("/connect", methods=["GET", "POST"])
@anyone
@from_an_lms
@repeatable
def connect(ticket: str) -> ResponseReturnValue:
    visit, now = _visit(ticket, choosing=None), clock.now()
    message, teacher, platform_id = visit.message, visit.teacher, visit.launch.platform_id
    if visit.connection or visit.launch.chosen:
        return see(".choose" if message.is_choosing else ".tie", ticket=ticket)
    copyable = connections.classes_to_copy(platform_id, teacher)
    source = connections.copied_from(copyable, message.link)
    starts = now.date()
    if source and (last_time := first_day(source)):
        # The same day of the week, a year on.
        starts = max(starts, last_time + timedelta(weeks=52))
    form = ConnectForm(connections.free_classes(teacher), copyable, source, name=message.title, starts=starts)
    if not form.validate_on_submit():
        return form.page("lti/connect.html", visit=visit, ticket=ticket, may_link=is_only_in_an_lms(teacher))
    if course := form.existing():
        connections.connect_existing(platform_id, message, course, now)
    elif (earlier := form.to_copy()) and form.starts.data:
        connections.connect_copy(platform_id, message, teacher, earlier, form.name.data or "", form.starts.data, now)
    else:
        settings = {name: form[name].data for name in ("name", "time_zone", "units")}
        connections.connect_new(platform_id, message, teacher, now, **settings)
    return see(".connect", ticket=ticket)


@blueprint.route("/choose", methods=["GET", "POST"])
@anyone
@from_an_lms
@repeatable
def choose(ticket: str) -> ResponseReturnValue:
    visit, wanted = _visit(ticket, choosing=True), request.form.get("link")
    if wanted and not visit.launch.chosen:
        if visit.connection and wanted in visit.work:
            wanted = links.tie(visit.connection, visit.work[wanted], clock.now())
        elif links.is_for_work(wanted):
            raise Stale("That work has been deleted. Close this, and choose again.")
        links.settle(visit.launch, wanted)
    if visit.launch.chosen:
        address = url_for("lti.launch", _external=True)
        reply = links.chosen_link(visit.launch, visit.message, visit.connection, address)
        return render_template("lti/returning.html", address=visit.message.return_url, reply=reply)
    if not visit.connection:
        return see(".connect", ticket=ticket)
    return render_template("lti/choose.html", visit=visit, ticket=ticket, kinds=USUAL)


@blueprint.route("/new/<kind>", methods=["GET", "POST"])
@anyone
@from_an_lms
@repeatable
def new(ticket: str, kind: str) -> ResponseReturnValue:
    visit = _visit(ticket, choosing=True)
    if visit.launch.chosen or not visit.connection or kind not in USUAL:
        return see(".choose", ticket=ticket)
    work = NewWork(visit.connection.course, kind, clock.now(), is_brief=True)
    if not ("create" in request.form and work.is_ready()):
        return work.page("lti/new.html", ticket=ticket)
    work.ask_first()
    # The link is settled before the work is set, so that a second click sets none.
    if key := links.reserve(visit.launch):
        links.tie(visit.connection, work.create(), clock.now(), key)
    return see(".choose", ticket=ticket)


@blueprint.route("/tie", methods=["GET", "POST"])
@anyone
@from_an_lms
@repeatable
def tie(ticket: str) -> ResponseReturnValue:
    """For a link that was copied from another course, or whose work has been deleted."""
    visit = _visit(ticket, choosing=False)
    if not (connection := visit.connection):
        return see(".connect", ticket=ticket)
    if not links.is_for_work(key := visit.message.link):
        return see("classes.show", course_id=connection.course_id)
    if chosen := visit.work.get(request.form.get("link", "")):
        links.tie(connection, chosen, clock.now(), key)
        links.note_column(connection, visit.message, clock.now())
    if link := links.link_with(connection, key):
        return see("assignments.live", assignment_id=link.assignment_id)
    return render_template("lti/tie.html", visit=visit)
