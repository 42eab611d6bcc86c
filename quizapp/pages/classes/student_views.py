"""A teacher changing students, one or many at a time."""

from collections.abc import Callable, Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.accounts.models import User, tidy_username
from quizapp.classes.models import Course, Member
from quizapp.classes.names import words_of
from quizapp.classes.services import students_taught_by
from quizapp.classes.sharing import check_keeps, other_teachers_of
from quizapp.exams import consequences
from quizapp.exams.timing import set_extra_time
from quizapp.housekeeping import merging, moving, students
from quizapp.housekeeping.backing_up import STILL_IN_BACKUPS
from quizapp.lms.roster import check_can_leave
from quizapp.pages.classes.roster_views import student_page
from quizapp.pages.classes.student_forms import DetailsForm, details_in, many_details_form
from quizapp.phrases import naming
from quizapp.refusals import Refused
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import one_line
from quizapp.web.loading import taught_course, taught_student, ticked_students
from quizapp.web.once import see

blueprint = Blueprint("student_changes", __name__, url_prefix="/classes/<id:course_id>/students")


@blueprint.post("/<id:user_id>/details")
@teachers
def details(course_id: int, user_id: int) -> ResponseReturnValue:
    member, now = taught_student(course_id, user_id), clock.now()
    form = DetailsForm(member)
    if form.validate_on_submit():
        percent, user = form.extra_time.data or 0, member.user
        if (form.name.data, tidy_username(form.username.data or "")) != (user.name, user.username):
            check_keeps(me(), [user], "change their name or username")
        if is_retimed := percent != member.extra_time:
            ask_first("Change their extra time?", consequences.of_extra_time(me(), user, percent, now), verb="Save")
        try:
            students.change_details(member.course, {member: form.details}, now)
        except Refused as reason:
            form.refuse("username", reason)
        else:
            said = "The details are saved."
            if percent:
                said += f" They get {percent}% extra time."
            if is_retimed:
                set_extra_time(me(), user, percent, now)
                lead = "It is unchanged in the classes that you do not teach, which have these teachers"
                said += " " + naming(lead, other_teachers_of([user], me()))
            return see("reports.student", said.strip(), course_id=course_id, user_id=user_id)
    return form.page("classes/details.html", course=member.course, member=member)


@blueprint.post("/change")
@teachers
def change(course_id: int) -> ResponseReturnValue:
    """Does one thing to the students who are ticked."""
    course = taught_course(course_id)
    members, action = ticked_students(course), request.form.get("action", "")
    if not members or action not in (*_ACTIONS, "edit", "save"):
        raise Refused("Tick the students first.")
    if action in ("edit", "save"):
        return _edit(course, members, is_sent=action == "save")
    if action in ("move", "remove", "delete"):
        check_can_leave(course, members)
    return see("students.index", _ACTIONS[action](course, members), course_id=course_id)


def _who(lead: str, members: Sequence[Member]) -> str:
    return naming(lead, [member.user.signature for member in members])


def _list_page(course: Course) -> str:
    return url_for("students.index", course_id=course.id)


def _edit(course: Course, members: Sequence[Member], *, is_sent: bool) -> ResponseReturnValue:
    form = many_details_form(members) if is_sent else many_details_form(members, formdata=None)
    if not (is_sent and form.validate()):
        return form.page("classes/many_details.html", course=course, members=members)
    changes = {member: details_in(form, member) for member in members}
    check_keeps(me(), [m.user for m in members if changes[m]["name"] != m.user.name], "change their name")
    students.change_details(course, changes, clock.now())
    return see("students.index", _who("Saved", members), course_id=course.id)


def _regroup(course: Course, members: Sequence[Member]) -> str:
    if len(group := one_line(request.form.get("group"))) > 60:
        raise Refused("A group's name may have 60 characters.")
    leaving = [] if group else [_who("No group was typed, so they will be in none", members)]
    ask_first("Take them out of their groups?", leaving, verb="Take them out", back=_list_page(course))
    students.change_details(course, {member: {"group": group} for member in members}, clock.now())
    return _who(f"Now in the group {members[0].group}" if group else "Now in no group", members)


def _move(course: Course, members: Sequence[Member]) -> str:
    target = taught_course(request.form.get("target", 0, type=int))
    if target is course:
        raise Refused("Choose another class.")
    warnings = [
        _who("Moving", members),
        *consequences.of_leaving(course, members, clock.now()),
        "They will be in no group there, and will not be given zeros for work that has closed.",
        naming(
            "Both classes have this work, so their marks go along",
            [a.title for a in moving.shared_work(course, target)],
        ),
        naming(
            "Their marks in this work stay here, and are shown again if you put them back",
            moving.work_left_behind(course, target, members),
        ),
    ]
    ask_first(f"Move them to {target.name}?", warnings, verb="Move them", back=_list_page(course))
    moving.move_students(course, target, members, clock.now())
    return _who(f"Moved to {target.name}", members)


def _remove(course: Course, members: Sequence[Member]) -> str:
    ask_first(
        "Remove them now?",
        consequences.of_leaving(course, members, clock.now()),
        verb="Remove them",
        back=_list_page(course),
    )
    students.remove(members, clock.now())
    return f"{_who('Removed', members)} Their work is kept, and you can put them back."


def _put_back(course: Course, members: Sequence[Member]) -> str:
    lead = (
        "They were moved, and their marks in shared work stay in the other class. To undo that, move them back from it"
    )
    moved = _who(lead, moving.moved_away(course, members))
    ask_first(
        "Put them back?",
        [moved, *consequences.of_putting_back(members, clock.now())],
        verb="Put them back",
        back=_list_page(course),
    )
    students.put_back(members, clock.now())
    return _who("Put back", members)


def _delete(course: Course, members: Sequence[Member]) -> str:
    leaving = students.only_in(course, members)
    warnings = [
        _who("Their accounts, answers, marks and practice will all be deleted", leaving),
        _who(
            "Another class has them, if only as removed students, so just their work in this one will be deleted",
            [member for member in members if member not in leaving],
        ),
        "This cannot be undone. To keep their work, remove them instead.",
        STILL_IN_BACKUPS,
    ]
    ask_first("Delete these students?", warnings, verb="Delete for good", back=_list_page(course))
    said = _who("Deleted", members)
    students.delete_students(course, members)
    return said


_ACTIONS: dict[str, Callable[[Course, Sequence[Member]], str]] = {
    "regroup": _regroup,
    "move": _move,
    "remove": _remove,
    "put_back": _put_back,
    "delete": _delete,
}


@blueprint.route("/<id:user_id>/merge", methods=["GET", "POST"])
@teachers
def merge(course_id: int, user_id: int) -> ResponseReturnValue:
    member, now = taught_student(course_id, user_id), clock.now()
    # Of a student's several places, one that they still hold comes last and is the one shown.
    places = sorted(students_taught_by(me(), with_removed=True), key=lambda each: not each.removed_at)
    others = {each.user_id: each for each in places if each.user_id != user_id}
    refusal = ""
    if request.method == "POST":
        try:
            if not (other := others.get(request.form.get("other", 0, type=int))):
                raise Refused("Choose their other account.")
            keeps_other = request.form.get("keep") == "other"
            kept, dropped = (other.user, member.user) if keeps_other else (member.user, other.user)
            merging.check_can_merge(me(), kept, dropped, now)
            warnings = _merge_warnings(kept, dropped)
            ask_first("Merge these accounts?", warnings, verb="Merge them", back=student_page(course_id, user_id))
            merging.merge(me(), kept, dropped, now)
            return see("reports.student", "The accounts are merged.", course_id=course_id, user_id=kept.id)
        except Refused as reason:
            refusal = str(reason)
    namesakes_first = sorted(
        others.values(),
        key=lambda each: (words_of(each.user.name) != words_of(member.user.name), each.user.name.casefold()),
    )
    page = render_template(
        "classes/merge.html", course=member.course, member=member, others=namesakes_first, refusal=refusal
    )
    return page, 409 if refusal else 200


def _merge_warnings(kept: User, dropped: User) -> list[str]:
    needs_card = f"Nobody has signed in as {kept.username} yet, so they will need its card."
    return [
        f"{dropped.signature} will be deleted. Its classes and attempts ({merging.attempt_count(dropped)})"
        f" go to {kept.signature}, which the student must sign in with. This cannot be undone.",
        "" if kept.password_hash else needs_card,
        naming("Both accounts have attempts at this work, and all are kept", merging.done_by_both(kept, dropped)),
    ]
