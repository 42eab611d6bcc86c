import base64
import binascii
from contextlib import suppress

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank import InputError
from question_bank.authoring.wishes import MAX_ROWS
from question_bank.worked_analysis import scatter_plot, worked_analysis
from quizapp import clock
from quizapp.datasets import services
from quizapp.datasets.table_reading import Choices, TableReading, read_as_chosen
from quizapp.pages.datasets.forms import ReadingForm
from quizapp.web import rate_limits
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.forms import TableForm
from quizapp.web.keeping import CopyForm, RenameForm, title_of_copy
from quizapp.web.loading import own_dataset
from quizapp.web.once import see
from quizapp.web.security import takes_uploads

blueprint = Blueprint("datasets", __name__, url_prefix="/data", template_folder="templates")


def _reading_page(form: ReadingForm, reading: TableReading, *, unseen: bool = False) -> ResponseReturnValue:
    if reading.problem:
        form.refuse("x" if reading.columns else "along", reading.problem)
    plot = None
    if reading.pairs and len(reading.pairs.xs) <= MAX_ROWS:
        # Data that cannot be a dataset says why when it is saved.
        with suppress(InputError):
            plot = scatter_plot(form.dataset(reading.pairs))
    return form.page("datasets/reading.html", reading=reading, plot=plot, unseen=unseen)


@blueprint.route("", methods=["GET", "POST"])
@teachers
@takes_uploads
@rate_limits.costly
def index() -> ResponseReturnValue:
    form = TableForm()
    if form.validate_on_submit():
        try:
            data = form.content()
            reading = read_as_chosen(data, Choices())
        except InputError as reason:
            form.refuse("file", reason)
        else:
            reading_form = ReadingForm(None, carried=base64.urlsafe_b64encode(data).decode())
            reading_form.show(reading)
            return _reading_page(reading_form, reading)
    return form.page("datasets/index.html", saved=services.datasets_of(me()))


@blueprint.post("/new")
@teachers
@takes_uploads
@rate_limits.costly
def create() -> ResponseReturnValue:
    form = ReadingForm()
    try:
        data = base64.urlsafe_b64decode((form.carried.data or "").encode())
        reading = read_as_chosen(data, form.choices())
    except (InputError, binascii.Error):
        abort(400, "The table did not arrive. Go back and load it again.")
    wants_saving, unseen = "update" not in request.form, form.asks_for_unseen_pairs
    form.show(reading)
    if form.validate() and reading.pairs and wants_saving and not unseen:
        try:
            saved = services.save_dataset(me(), form.dataset(reading.pairs), reading.pairs.notes, clock.now())
            return see(".show", dataset_id=saved.id)
        except InputError as reason:
            form.refuse("x", reason)
    return _reading_page(form, reading, unseen=wants_saving and unseen)


@blueprint.get("/<id:dataset_id>")
@teachers
def show(dataset_id: int) -> ResponseReturnValue:
    saved = own_dataset(dataset_id)
    return render_template(
        "datasets/show.html", saved=saved, analysis=worked_analysis(saved.dataset), obstacles=services.obstacles(saved)
    )


@blueprint.route("/<id:dataset_id>/rename", methods=["GET", "POST"])
@teachers
def rename(dataset_id: int) -> ResponseReturnValue:
    saved = own_dataset(dataset_id)
    form = RenameForm(saved.title)
    if not form.validate_on_submit():
        return form.page("keeping.html", verb="Rename", name=saved.title, back=url_for(".show", dataset_id=dataset_id))
    services.rename_dataset(saved, form.title.data or "")
    return see(".show", "The dataset is renamed.", dataset_id=dataset_id)


@blueprint.route("/<id:dataset_id>/copy", methods=["GET", "POST"])
@teachers
@rate_limits.costly
def copy(dataset_id: int) -> ResponseReturnValue:
    saved = own_dataset(dataset_id)
    form = CopyForm(title=title_of_copy(saved.title))
    if not form.validate_on_submit():
        return form.page("keeping.html", verb="Copy", name=saved.title, back=url_for(".show", dataset_id=dataset_id))
    made = services.copy_dataset(saved, form.title.data or "", clock.now())
    return see(".show", "This is the copy.", dataset_id=made.id)


@blueprint.post("/<id:dataset_id>/delete")
@teachers
def delete(dataset_id: int) -> ResponseReturnValue:
    saved = own_dataset(dataset_id)
    title, warning = saved.title, "This cannot be undone. Work that already uses it keeps its own copy."
    ask_first(f"Delete {title}?", [warning], verb="Delete for good", back=url_for(".show", dataset_id=dataset_id))
    services.delete_dataset(saved)
    return see(".index", f"{title} has been deleted.")
