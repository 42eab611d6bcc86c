import base64
import binascii
from contextlib import suppress

from flask import Blueprint, abort, render_template, request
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


@blueprint.route("/<id:dataset_id>", methods=["GET", "POST"])
@teachers
def show(dataset_id: int) -> ResponseReturnValue:
    saved = own_dataset(dataset_id)
    if "delete" in request.form:
        warning = "This cannot be undone. Work that already uses it keeps its own copy."
        ask_first(f"Delete {saved.title}?", [warning], verb="Delete it", back=request.path)
        services.delete_dataset(saved)
        return see(".index")
    return render_template(
        "datasets/show.html", saved=saved, analysis=worked_analysis(saved.dataset), obstacles=services.obstacles(saved)
    )
