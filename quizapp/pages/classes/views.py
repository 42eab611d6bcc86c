from datetime import timedelta

from flask import Blueprint, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank import built_in
from quizapp import clock
from quizapp.accounts.models import Role
from quizapp.assignments.schedule import to_local
from quizapp.assignments.services import assignments_of
from quizapp.attempts.services import catch_up_student
from quizapp.classes import locks, services
from quizapp.exams.consequences import of_setting
from quizapp.exams.own_data import common_figures
from quizapp.exams.standings import standings_of
from quizapp.grading.review import backlogs
from quizapp.housekeeping import courses as keeping
from quizapp.housekeeping.backing_up import STILL_IN_BACKUPS
from quizapp.housekeeping.students import only_in
from quizapp.housekeeping.work import who_has_started
from quizapp.pages.classes.forms import ConventionsForm, CopyCourseForm, CourseForm, CourseSettingsForm, JoinForm
from quizapp.phrases import naming
from quizapp.refusals import Refused
from quizapp.reports import today
from quizapp.web import rate_limits
from quizapp.web.access import me, signed_in, students, teachers
from quizapp.web.asking import ask_first
from quizapp.web.keeping import title_of_copy
from quizapp.web.loading import taught_course
from quizapp.web.once import see

blueprint = Blueprint("classes", __name__, url_prefix="/classes", template_folder="templates")
blueprint.add_app_template_global(locks.lock_state)
blueprint.add_app_template_global(locks.why_locked)


def _index(form: CourseForm | JoinForm) -> ResponseReturnValue:
    user = me()
    courses = services.courses_of(user)
    if user.role == Role.TEACHER:
        to_review, queries = today.waiting_by_class(courses)
        waiting = {"to_review": to_review, "queries": queries, "locked": locks.locked_counts(courses)}
        backups = current_app.extensions["backups"].state(clock.now())
        return form.page("classes/teacher_index.html", courses=courses, backups=backups, **waiting)
    catch_up_student(clock.now(), user_id=user.id)
    locked = locks.locked_classes(user)
    standings = standings_of(user, [each for each in courses if each.id not in locked], clock.now())
    return form.page("classes/student_index.html", courses=courses, standings=standings, locked=locked)


@blueprint.get("")
@signed_in
def index() -> ResponseReturnValue:
    return _index(CourseForm() if me().role == Role.TEACHER else JoinForm())


@blueprint.post("")
@teachers
@rate_limits.costly
def create() -> ResponseReturnValue:
    form = CourseForm()
    if not form.validate():
        return _index(form)
    course = services.create_course(me(), **form.data, now=clock.now())
    return see("students.index", course_id=course.id)


@blueprint.post("/join")
@students
@rate_limits.guesses_by_browser
def join() -> ResponseReturnValue:
    form = JoinForm()
    if form.validate():
        try:
            return see(".index", f"You have joined {services.join(me(), form.code.data or '', clock.now()).name}.")
        except Refused as reason:
            form.refuse("code", reason)
    return _index(form)


@blueprint.get("/<id:course_id>")
@teachers
def show(course_id: int) -> ResponseReturnValue:
    course, now = taught_course(course_id), clock.now()
    assignments, members = assignments_of(course), services.members_of(course)
    return render_template(
        "classes/show.html",
        course=course,
        assignments=assignments,
        members=members,
        names=services.distinct_names(members),
        backlogs=backlogs([course]),
        open_work=today.open_work(assignments, members, now),
        held=today.awaiting_release(assignments, now),
        now=now,
    )


@blueprint.route("/<id:course_id>/settings", methods=["GET", "POST"])
@teachers
def settings(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    stored = {name: getattr(course, name) for name in ("name", "time_zone", "best_of", "topics", "archived")}
    stored["units"] = course.units or [built_in().usual_unit]
    form = CourseSettingsForm(stored | {"joinable": bool(course.join_code)})
    if not form.validate_on_submit():
        return form.page("classes/settings.html", course=course, teachers=services.members_of(course, teaching=True))
    services.change_course(course, joinable=form.joinable.data, **{name: form[name].data for name in stored})
    return see(".settings", "The settings are saved.", course_id=course_id)


@blueprint.route("/<id:course_id>/conventions", methods=["GET", "POST"])
@teachers
def conventions(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    form = ConventionsForm(course.conventions)
    if not (form.validate_on_submit() and (chosen := form.conventions())):
        return form.page("classes/conventions.html", course=course)
    services.set_conventions(course, chosen)
    return see(".settings", "The conventions are saved. Work that is already set stays as it is.", course_id=course_id)


@blueprint.post("/<id:course_id>/teachers")
@teachers
def change_teachers(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    if leaving := request.form.get("remove", type=int):
        if leaving == me().id and len(services.members_of(course, teaching=True)) > 1:
            warning = "You will lose sight of its students and marks. Only another of its teachers can add you again."
            ask_first(f"Leave {course.name}?", [warning], verb="Leave it", back=_settings_page(course_id))
        services.remove_teacher(course, leaving)
    else:
        services.add_teacher(course, request.form.get("username", ""))
    return see(".index") if leaving == me().id else see(".settings", course_id=course_id)


@blueprint.route("/<id:course_id>/copy", methods=["GET", "POST"])
@teachers
@rate_limits.costly
def copy(course_id: int) -> ResponseReturnValue:
    course, now = taught_course(course_id), clock.now()
    this_day, work = to_local(now, course.zone).date(), keeping.work_to_copy(course)
    # The same day of the week, a year on.
    next_year = (keeping.first_day(course) or this_day) + timedelta(weeks=52)
    form = CopyCourseForm(name=title_of_copy(course.name), starts=max(next_year, this_day))
    if form.validate_on_submit() and (starts := form.starts.data):
        if not this_day <= starts <= this_day + timedelta(days=3650):
            form.refuse("starts", "Give a day from today to ten years on.")
        else:
            own = [each for each in work if common_figures(each)]
            lead = "This year's students will not see solutions on your own data until the copy of this work has closed"
            warnings = [naming(lead, [each.title for each in own])]
            warnings += dict.fromkeys(said for each in own for said in of_setting(each, course, now))
            ask_first("Copy its work on this data?", warnings, verb="Make the copy")
            made = keeping.copy_course(course, me(), form.name.data or "", starts, now)
            return see(".show", "This is the copy. Check its dates against the holidays.", course_id=made.id)
    about = (
        f"The copy has the same settings and work ({len(work)}), on fresh data. It has no students, co-teachers,"
        " printed papers or resits, and nothing that was set only for named students."
    )
    return form.page("keeping.html", verb="Copy", name=course.name, about=about, back=_settings_page(course_id))


@blueprint.post("/<id:course_id>/delete")
@teachers
def delete(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    name, assignments = course.name, assignments_of(course)
    colleagues = [each.user.signature for each in services.members_of(course, teaching=True) if each.user is not me()]
    leaving = [each.user.signature for each in only_in(course, services.every_student(course))]
    warnings = [
        f"This cannot be undone. To keep its marks, archive it instead. {STILL_IN_BACKUPS}",
        naming("Its work will be deleted", [each.title for each in assignments]),
        naming("Their answers and marks in it will be deleted", who_has_started(*assignments)),
        naming("They are in no other class, so their accounts and practice go too", leaving),
        naming("Its other teachers lose it too", colleagues),
    ]
    ask_first(f"Delete {name}?", warnings, verb="Delete for good", back=_settings_page(course_id))
    keeping.delete_course(course)
    return see(".index", f"{name} has been deleted.")


def _settings_page(course_id: int) -> str:
    return url_for(".settings", course_id=course_id)
