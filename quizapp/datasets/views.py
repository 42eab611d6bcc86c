import base64
import binascii

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from question_bank import InputError, list_families
from question_bank.tables import column_choices, pick_pairs, read_table
from question_bank.worked_analysis import worked_analysis
from quizapp import clock, limits
from quizapp.accounts.access import me, teachers
from quizapp.database import db, writing
from quizapp.datasets import services
from quizapp.datasets.forms import ColumnsForm
from quizapp.datasets.models import SavedDataset
from quizapp.forms import options
from quizapp.security import takes_uploads
from quizapp.table_form import TableForm

blueprint = Blueprint("datasets", __name__, url_prefix="/data", template_folder="templates")


def _columns_form(data: bytes, *, posted: bool) -> ColumnsForm:
    columns, (x, y) = column_choices(read_table(data))
    form = ColumnsForm(request.form if posted else None, carried=base64.urlsafe_b64encode(data).decode(), x=x, y=y)
    form.x.choices = form.y.choices = options(columns)
    return form


@blueprint.route("", methods=["GET", "POST"])
@teachers
@takes_uploads
@limits.costly
def index() -> ResponseReturnValue:
    form = TableForm()
    if form.validate_on_submit():
        try:
            return _columns_form(form.content(), posted=False).page("datasets/columns.html")
        except InputError as reason:
            form.refuse("file", reason)
    return form.page("datasets/index.html", saved=services.datasets_of(me()))


@blueprint.post("/new")
@teachers
@takes_uploads
@limits.costly
def create() -> ResponseReturnValue:
    try:
        data = base64.urlsafe_b64decode(request.form.get("carried", "").encode())
        form = _columns_form(data, posted=True)
    except (InputError, binascii.Error):
        abort(400, "The table did not arrive. Go back and load it again.")
    if form.validate():
        try:
            pairs = pick_pairs(read_table(data), form.x.data, form.y.data)
            return redirect(
                url_for(".show", dataset_id=services.save(me(), form.dataset(pairs), pairs.notes, clock.now()).id), 303
            )
        except InputError as reason:
            form.refuse("x", reason)
    return form.page("datasets/columns.html")


@blueprint.route("/<id:dataset_id>", methods=["GET", "POST"])
@teachers
def show(dataset_id: int) -> ResponseReturnValue:
    saved = db.session.get(SavedDataset, dataset_id)
    if not saved or saved.owner_id != me().id:
        abort(404)
    if "delete" in request.form:
        with writing() as session:
            session.delete(saved)
        return redirect(url_for(".index"), 303)
    return render_template(
        "datasets/show.html", saved=saved, analysis=worked_analysis(saved.dataset), families=list_families()
    )
