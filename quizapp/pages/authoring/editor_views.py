"""A teacher writing a question: in forms or as a file, with its preview and its check."""

import secrets
from functools import partial

from flask import Blueprint, Response, flash, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from question_bank import Family, InputError, built_in, mark
from question_bank.model.functions import FUNCTIONS
from question_bank.papers.building import Placed, assembled
from question_bank.papers.paper_set import Cover, Variant
from question_bank.render.maths import to_html
from question_bank.writing.expressions import FAMILY_FUNCTIONS
from quizapp import clock
from quizapp.attempts.models import Item
from quizapp.authoring import questions
from quizapp.authoring.checking import checked
from quizapp.authoring.editor.editing import Edited, edited, form_of, tidy
from quizapp.authoring.editor.faults import in_form_words
from quizapp.authoring.editor.notes import notes_on
from quizapp.authoring.editor.own_data import SavedData
from quizapp.authoring.models import OwnQuestion
from quizapp.authoring.questions import OpenPage
from quizapp.datasets.services import datasets_of
from quizapp.digests import fingerprint, is_stale
from quizapp.pages.attempts.forms import tried_out
from quizapp.refusals import Refused, Stale
from quizapp.web import rate_limits
from quizapp.web.access import me, teachers
from quizapp.web.asking import ask_first
from quizapp.web.error_pages import error_page, refusal_page
from quizapp.web.loading import own_question
from quizapp.web.once import repeatable, see
from quizapp.web.security import takes_uploads

blueprint = Blueprint("editor", __name__, url_prefix="/questions/<id:question_id>", template_folder="templates")
_FUNCTIONS = [each.usage for each in (FUNCTIONS | FAMILY_FUNCTIONS).values()]


def _saved_data() -> SavedData:
    return {f"{each.title} (no. {each.id})": partial(getattr, each, "dataset") for each in datasets_of(me())}


def _open_page(question: OwnQuestion) -> OpenPage:
    """A page that is sent back with a refusal is still the same page."""
    key = request.form.get("page", "")[:32] or secrets.token_hex(8)
    return OpenPage(key, request.form.get("revision", question.revision, type=int))


def _as_typed(question: OwnQuestion, action: str = "", picture: bytes = b"") -> Edited:
    if "source" in request.form:
        source = tidy(request.form["source"])
        return Edited(source, source)
    shown = tidy(request.form.get("shown", "")) or question.draft
    return edited(shown, request.form, _saved_data(), action, picture)


def _form_page(question: OwnQuestion, source: str, refusal: object = "") -> ResponseReturnValue:
    try:
        form, notes = form_of(source, _saved_data()), notes_on(source, question.family_id, request.form)
    except InputError:
        return _file_page(question, source, refusal or "The forms cannot show this file until its mistake is mended.")
    return _page("authoring/form.html", question, source, refusal, form=form, notes=notes, functions=_FUNCTIONS)


def _file_page(question: OwnQuestion, source: str, refusal: object = "") -> ResponseReturnValue:
    return _page("authoring/file.html", question, source, refusal, fault=_fault_in(question, source))


def _page(template: str, question: OwnQuestion, source: str, refusal: object, **more: object) -> ResponseReturnValue:
    page = render_template(template, own=question, source=source, page=_open_page(question), refusal=refusal, **more)
    return page, 422 if refusal and request.method == "POST" else 200


def _fault_in(question: OwnQuestion, source: str) -> str:
    try:
        built_in().unchecked_family(question.family_id, source).generate(0)
    except InputError as error:
        return str(error).removeprefix(f"{question.family_id}.toml").lstrip(",: ").replace("line", "Line", 1)
    return ""


@blueprint.route("", methods=["GET", "POST"])
@teachers
@takes_uploads
def edit(question_id: int) -> ResponseReturnValue:
    question = own_question(question_id)
    if request.method == "GET":
        return _form_page(question, question.draft)
    action, upload = request.form.get("do", ""), request.files.get("picture")
    try:
        change = _as_typed(question, action, upload.read() if upload else b"")
    except InputError as reason:
        return _form_page(question, _typed_or_stored(question), reason)
    if "reconsider" in request.form:
        return _form_page(question, change.typed_only, "This is your text. It is not saved.")
    if action == "undo" and question.undone_draft and change.source == question.draft:
        change = Edited(question.undone_draft, question.undone_draft)
    try:
        _save(question, change)
    except Refused as reason:
        return _form_page(question, change.typed_only, reason)
    return _go_on(question, action, change.place, ".edit")


def _typed_or_stored(question: OwnQuestion) -> str:
    try:
        return _as_typed(question).source
    except InputError:
        return question.draft


@blueprint.route("/file", methods=["GET", "POST"])
@teachers
def file(question_id: int) -> ResponseReturnValue:
    question = own_question(question_id)
    if request.method == "GET":
        return _file_page(question, question.draft)
    source = tidy(request.form.get("source", question.draft))
    if "reconsider" in request.form:
        return _file_page(question, source, "This is your text. It is not saved.")
    try:
        _save(question, Edited(source, source))
    except Refused as reason:
        return _file_page(question, source, reason)
    return _go_on(question, request.form.get("do", ""), "", ".file")


def _save(question: OwnQuestion, change: Edited) -> None:
    undo_to = change.typed_only if change.source != change.typed_only else ""
    try:
        questions.save_draft(question, change.source, _open_page(question), clock.now(), undo_to=undo_to)
    except Stale as reason:
        if request.files.get("picture"):
            # The page that asks cannot carry a file.
            flash("The picture is not added. Choose it again afterwards.")
        said = [str(reason), f"Saving puts this page's text in place of that draft (revision {question.revision})."]
        ask_first("Replace the newer draft?", said, verb="Replace it")
        questions.save_draft(question, change.source, None, clock.now(), undo_to=question.draft)


def _go_on(question: OwnQuestion, action: str, place: str, view: str) -> ResponseReturnValue:
    if action == "preview":
        return see(".preview", question_id=question.id)
    if action == "use":
        found = questions.make_version(question, clock.now())
        if found.faults:
            return see(".check", question_id=question.id)
        advice = f" Some of it could be learnt by rote. {found.advice[0]}" if found.advice else ""
        return _now_in_use(question, f"It was tried on {found.variants} variants, with no fault.{advice}")
    return see(view, "The draft is saved." if action == "save" else "", question_id=question.id, _anchor=place or None)


def _now_in_use(question: OwnQuestion, lead: str = "") -> ResponseReturnValue:
    earlier = " Work that is already set keeps its version." if question.version > 1 else ""
    said = f"{lead} Version {question.version} is ready to use.{earlier}".strip()
    return see("questions.use", said, question_id=question.id)


@blueprint.post("/draft")
@teachers
@repeatable
def autosave(question_id: int) -> ResponseReturnValue:
    """Keeps the draft, and says what to show beside its boxes."""
    question, refusal = own_question(question_id), ""
    try:
        source = _as_typed(question).source
        notes = None if "source" in request.form else notes_on(source, question.family_id, request.form)
    except InputError as reason:
        return jsonify(refusal=f"Not saved. {reason}", notes={}, overall="")
    try:
        questions.save_draft(question, source, _open_page(question), clock.now(), stays_open=True)
    except Stale as reason:
        refusal = f"Not saved. {reason} Press Save to choose which to keep."
    except Refused as reason:
        refusal = f"Not saved. {reason}"
    if not notes:
        return jsonify(
            refusal=refusal,
            notes={},
            overall=render_template("authoring/fault.html", fault=_fault_in(question, source)),
        )
    by_box = {name: {"html": to_html(each.text), "tone": each.tone} for name, each in notes.by_box.items()}
    return jsonify(refusal=refusal, notes=by_box, overall=render_template("authoring/overall.html", notes=notes))


@blueprint.errorhandler(NotFound)
def deleted_meanwhile(error: NotFound) -> ResponseReturnValue:
    """A page that was left open still holds the whole question."""
    shown = request.form.get("source", request.form.get("shown"))
    if shown is None or not questions.is_deleted((request.view_args or {})["question_id"]):
        return error_page(error)
    if request.endpoint == "editor.autosave":
        refusal = "Not saved. This question has been deleted. Press Save to keep this page as a new question."
        return jsonify(refusal=refusal, notes={}, overall="")
    try:
        made = questions.create_question(me(), _typed_or_stored(OwnQuestion(draft=tidy(shown))), clock.now())
    except Refused as reason:
        return refusal_page(reason)
    if request.files.get("picture"):
        flash("The picture is not added. Choose it again.")
    return see(".edit", "That question had been deleted, so this is kept as a new one.", question_id=made.id)


def _draft_family(question: OwnQuestion) -> Family:
    return built_in().unchecked_family(question.family_id, question.draft)


def _seed() -> int:
    return min(max(request.args.get("variant", 1, type=int), 1), 10**6) - 1


@blueprint.route("/preview", methods=["GET", "POST"])
@teachers
@repeatable
def preview(question_id: int) -> ResponseReturnValue:
    """Marks what the teacher types, and stores nothing."""
    question = own_question(question_id)
    page = partial(render_template, "authoring/preview.html", own=question, variant=_seed() + 1)
    try:
        item = Item.issuing(_draft_family(question).generate(_seed()), 1)
    except InputError as error:
        return page(fault=in_form_words(error))
    state = fingerprint(question.draft)
    if is_stale(request.form.get("state"), state):
        flash("The question has changed since that page was shown. Your answers are marked against it as it is now.")
    keys = {part.id: part.key for part in item.question.parts}
    return page(state=state, keys=keys, keys_result=mark(item.question, keys), **tried_out(item, clock.now()))


@blueprint.get("/page.png")
@teachers
@rate_limits.costly
def printed_page(question_id: int) -> ResponseReturnValue:
    question = own_question(question_id)
    try:
        family = _draft_family(question)
        shown, plan = family.generate(_seed()), assembled([Placed(family)])
    except InputError as error:
        raise Refused(in_form_words(error)) from error
    # Typst would cost every process of the server 10 MB.
    from question_bank.papers.pdf import first_page

    cover = Cover(title=question.title, minutes=shown.minutes, seed=0)
    return Response(first_page(cover, plan, Variant("DEMO", [shown])), mimetype="image/png")


@blueprint.route("/check", methods=["GET", "POST"])
@teachers
@rate_limits.costly
def check(question_id: int) -> ResponseReturnValue:
    question = own_question(question_id)
    state = fingerprint(question.draft)
    if request.method == "POST" and request.form.get("state") == state:
        if not questions.make_version(question, clock.now(), despite_faults=True).fatal:
            return _now_in_use(question)
    elif request.method == "POST":
        flash("The draft has changed since it was checked, so nothing was done. This is the check as it now stands.")
    found = checked(question.family_id, question.draft)
    back = url_for(".edit", question_id=question_id)
    return render_template("authoring/check.html", own=question, check=found, state=state, back=back)
