from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.accounts.models import Role
from quizapp.assignments.services import assignments_of
from quizapp.attempts.services import catch_up_student
from quizapp.classes import services
from quizapp.exams.standings import standings_of
from quizapp.exams.timing import with_interruptions
from quizapp.grading.review import waiting_counts, with_late_text
from quizapp.pages.classes.forms import CourseForm, CourseSettingsForm, JoinForm
from quizapp.refusals import Refused
from quizapp.web import rate_limits
from quizapp.web.access import me, signed_in, students, teachers
from quizapp.web.asking import ask_first
from quizapp.web.loading import taught_course
from quizapp.web.once import see

blueprint = Blueprint("classes", __name__, url_prefix="/classes", template_folder="templates")


def _index(form: CourseForm | JoinForm) -> ResponseReturnValue:
    user = me()
    courses = services.courses_of(user)
    if user.role == Role.TEACHER:
        return form.page("classes/teacher_index.html", courses=courses)
    catch_up_student(clock.now(), user_id=user.id)
    return form.page("classes/student_index.html", courses=courses, standings=standings_of(user, courses, clock.now()))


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
    return see(".show", course_id=course.id)


@blueprint.post("/join")
@students
@rate_limits.guesses_by_browser
def join() -> ResponseReturnValue:
    form = JoinForm()
    if form.validate():
        try:
            return see(".index", f"You have joined {services.join(me(), form.code.data or '').name}.")
        except Refused as reason:
            form.refuse("code", reason)
    return _index(form)


@blueprint.get("/<id:course_id>")
@teachers
def show(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    return render_template(
        "classes/show.html",
        course=course,
        assignments=assignments_of(course),
        size=len(services.members_of(course)),
        waiting=waiting_counts(course),
        late=with_late_text(course),
        interrupted=with_interruptions(course),
        now=clock.now(),
    )


@blueprint.route("/<id:course_id>/settings", methods=["GET", "POST"])
@teachers
def settings(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    stored = {name: getattr(course, name) for name in ("name", "time_zone", "best_of", "topics", "archived")}
    form = CourseSettingsForm(stored | {"joinable": bool(course.join_code)})
    if not form.validate_on_submit():
        return form.page("classes/settings.html", course=course, teachers=services.members_of(course, teaching=True))
    services.change_course(course, joinable=form.joinable.data, **{name: form[name].data for name in stored})
    return see(".settings", "The settings are saved.", course_id=course_id)


@blueprint.post("/<id:course_id>/teachers")
@teachers
def change_teachers(course_id: int) -> ResponseReturnValue:
    course = taught_course(course_id)
    if leaving := request.form.get("remove", type=int):
        if leaving == me().id and services.members_of(course, teaching=True)[1:]:
            warning = "You will lose sight of its students and marks. Only another of its teachers can add you again."
            ask_first(
                f"Leave {course.name}?", [warning], verb="Leave it", back=url_for(".settings", course_id=course_id)
            )
        services.remove_teacher(course, leaving)
    else:
        services.add_teacher(course, request.form.get("username", ""))
    return see(".index") if leaving == me().id else see(".settings", course_id=course_id)
