import secrets
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank import Conventions
from question_bank.papers.paper_set import FORMATS, Cover
from question_bank.papers.variants import variant
from quizapp import clock
from quizapp.accounts.codes import bare_code
from quizapp.attempts.models import Item
from quizapp.authoring.papers import papers_of
from quizapp.classes.services import courses_of
from quizapp.exams.consequences import of_printing
from quizapp.pages.attempts.forms import tried_out
from quizapp.pages.paper_sets.forms import CopySetForm, PaperForm
from quizapp.paper_sets import services, stored_files
from quizapp.paper_sets.jobs import give_up
from quizapp.paper_sets.models import PaperSet
from quizapp.phrases import naming
from quizapp.refusals import Refused
from quizapp.web import rate_limits
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import class_names, options
from quizapp.web.keeping import RenameForm, title_of_copy
from quizapp.web.loading import taught_course, visible_set
from quizapp.web.once import see
from quizapp.web.security import private_download

blueprint = Blueprint("papers", __name__, url_prefix="/papers", template_folder="templates")


@blueprint.get("")
@teachers
def index() -> ResponseReturnValue:
    return render_template("paper_sets/index.html", sets=services.sets_of(me()), built=papers_of(me()))


@blueprint.route("/new", methods=["GET", "POST"])
@teachers
@rate_limits.costly
def new() -> ResponseReturnValue:
    form = PaperForm()
    form.course.choices = _classes_or_none()
    settled = class_names(course for course in courses_of(me()) if course.settled and not course.archived)
    form.follows.choices = options(settled | {"0": "No class: the usual ones"})
    is_valid, following = form.validate_on_submit(), form.course.data or form.follows.data
    plan = form.plan(taught_course(following).conventions if following else Conventions()) if is_valid else None
    try:
        students = services.students_to_name(taught_course(form.course.data)) if plan and form.course.data else []
    except Refused as reason:
        form.refuse("course", reason)
    if plan and not form.errors and "create" in request.form:
        warnings = of_printing(plan, me().id, clock.now())
        ask_first("Print papers on this data?", warnings, verb="Make the papers")
        cover = Cover(
            **{name: form[name].data for name in ("title", "institution", "page_size", "formula_sheet")},
            minutes=form.minutes.data or plan.minutes,
            seed=int(form.seed.data) if form.seed.data else secrets.randbits(128),
        )
        details = {"size": len(students) or form.size.data, "students": students, "course_id": form.course.data or None}
        return see(".show", set_id=services.create_set(me(), cover, plan, form.kind.data, clock.now(), **details).id)
    return form.page("paper_sets/new.html", plan=plan, sample=variant(plan, secrets.randbits(128), "") if plan else [])


@blueprint.route("/<id:set_id>", methods=["GET", "POST"])
@teachers
def show(set_id: int) -> ResponseReturnValue:
    paper_set = visible_set(set_id)
    if (kind := request.form.get("kind", "")) in FORMATS:
        services.request_format(paper_set, kind)
        return see(".show", set_id=set_id)
    if job := next((each for each in paper_set.jobs if each.kind == request.form.get("cancel")), None):
        give_up(job.id, "It was cancelled.")
        return see(".show", set_id=set_id)
    codes = services.variant_codes(paper_set)
    if (course_id := request.form.get("course", type=int)) and len(codes) == paper_set.size:
        course = taught_course(course_id)
        return see("paper_marks.enter", assignment_id=services.add_to_gradebook(paper_set, course, clock.now()))
    taught, columns = courses_of(me()), services.columns_of(paper_set)
    unfed = [course for course in taught if not course.archived and all(each.course is not course for each in columns)]
    return render_template(
        "paper_sets/show.html",
        set=paper_set,
        formats=FORMATS,
        codes=codes,
        columns=[each for each in columns if each.course in taught],
        courses=class_names(sorted(unfed, key=lambda course: course.id != paper_set.course_id)),
        made=stored_files.names(paper_set),
    )


def _classes_or_none() -> list[Any]:
    return options({"0": "No class"} | class_names(courses_of(me())))


@blueprint.route("/<id:set_id>/rename", methods=["GET", "POST"])
@teachers
@rate_limits.costly
def rename(set_id: int) -> ResponseReturnValue:
    paper_set = visible_set(set_id)
    services.check_may_change(paper_set, me())
    form = RenameForm(paper_set.cover.title)
    if not form.validate_on_submit():
        about = "The title is printed, so the files are made again, with the same questions and variant codes."
        return form.page("keeping.html", verb="Rename", name=paper_set.cover.title, about=about, back=_page(paper_set))
    services.rename_set(paper_set, form.title.data or "")
    return see(".show", "The set is renamed.", set_id=set_id)


@blueprint.route("/<id:set_id>/copy", methods=["GET", "POST"])
@teachers
@rate_limits.costly
def copy(set_id: int) -> ResponseReturnValue:
    paper_set, now = visible_set(set_id), clock.now()
    form = CopySetForm(
        title=title_of_copy(paper_set.cover.title), course=paper_set.course_id if paper_set.students else 0
    )
    form.course.choices = _classes_or_none()
    if not form.validate_on_submit():
        about = "The copy has the same kinds of question, with fresh data."
        return form.page("keeping.html", verb="Copy", name=paper_set.cover.title, about=about, back=_page(paper_set))
    ask_first("Print papers on this data?", of_printing(paper_set.plan, me().id, now), verb="Make the copy")
    course = taught_course(form.course.data) if form.course.data else None
    made = services.copy_set(paper_set, me(), form.title.data or "", course, now)
    return see(".show", "This is the copy.", set_id=made.id)


@blueprint.post("/<id:set_id>/delete")
@teachers
def delete(set_id: int) -> ResponseReturnValue:
    paper_set = visible_set(set_id)
    services.check_may_change(paper_set, me())
    title, classes = paper_set.cover.title, [each.course.name for each in services.columns_of(paper_set)]
    warnings = [
        "Its papers, keys and mark schemes will be deleted. This cannot be undone.",
        naming("The marks stay in these gradebooks, but their students will no longer see the solutions", classes),
    ]
    ask_first(f"Delete {title}?", warnings, verb="Delete for good", back=_page(paper_set))
    services.delete_set(paper_set)
    return see(".index", f"{title} has been deleted.")


def _page(paper_set: PaperSet) -> str:
    return url_for(".show", set_id=paper_set.id)


@blueprint.get("/<id:set_id>/files/<name>")
@teachers
def download(set_id: int, name: str) -> ResponseReturnValue:
    return private_download(stored_files.opened(visible_set(set_id), name) or abort(404), name)


@blueprint.route("/<id:set_id>/check", methods=["GET", "POST"])
@teachers
def check(set_id: int) -> ResponseReturnValue:
    """Marks the figures of one question of a script, and stores nothing."""
    paper_set, position = visible_set(set_id), request.args.get("q", 1, type=int)
    code = bare_code(request.args.get("variant", ""))
    item = Item.issuing(services.question_in(paper_set, code, position), position)
    return render_template("paper_sets/check.html", set=paper_set, code=code, **tried_out(item, clock.now()))
