from flask import Blueprint, abort, render_template, request, session
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.attempts.marks import by_marker, has_parts_marked
from quizapp.attempts.release import shows_marks, with_marks_shown
from quizapp.pages.practice.forms import UnitsForm
from quizapp.practice import self_marking, services
from quizapp.practice.guests import guest
from quizapp.practice.marked_work import by_topic
from quizapp.practice.progress import Progress
from quizapp.refusals import Refused
from quizapp.web import rate_limits
from quizapp.web.access import anyone, browser_token, current_user, keep_out_during_tests
from quizapp.web.forms import one_line
from quizapp.web.loading import item_asked_for, own_attempt
from quizapp.web.once import form_key, repeatable, see
from quizapp.web.rations import Ration

blueprint = Blueprint("practice", __name__, template_folder="templates")
blueprint.add_app_template_global(by_topic)
blueprint.add_app_template_global(self_marking.open_parts)


@blueprint.get("/")
@anyone
def home() -> ResponseReturnValue:
    keep_out_during_tests()
    user = current_user()
    recent = services.history(user, 1, clock.now())[0] if user else []
    unfinished = [attempt for attempt in recent if not attempt.finished_at]
    progress = Progress(user, clock.now())
    return render_template("practice/home.html", progress=progress, unfinished=unfinished[:3], mocks=services.MOCKS)


@blueprint.route("/units", methods=["GET", "POST"])
@anyone
@rate_limits.costly
def units() -> ResponseReturnValue:
    progress = Progress(current_user(), clock.now())
    if not (form := UnitsForm(progress)).validate_on_submit():
        return form.page("practice/units.html", progress=progress)
    services.choose_units(current_user() or guest(browser_token(), clock.now()), form.units.data or ())
    return see(".home", "Your units are saved.")


def _starter(questions: int, *choices: object) -> tuple[int, str]:
    """Who is starting, and a key that a second press of the same button shares."""
    keep_out_during_tests()
    Ration.QUESTIONS.take(questions)
    user = current_user() or guest(browser_token(), clock.now())
    page_key = request.form.get("form_key") or form_key()
    return user.id, " ".join([page_key[:32], *map(str, choices)])


@blueprint.post("/practice")
@anyone
@rate_limits.costly
@repeatable
def start() -> ResponseReturnValue:
    wanted = request.form.get("pick", "")
    if not (pick := services.pick_for(wanted, Progress(current_user(), clock.now()))):
        abort(400, "There are no questions of that kind, or they are not open to your class. Go back and pick another.")
    timed, guided = "timed" in request.form, "guided" in request.form
    session["timed"], session["guided"] = timed, guided
    user_id, key = _starter(1, wanted, timed, guided)
    attempt = services.start_practice(user_id, pick, timed=timed, guided=guided, key=key, now=clock.now())
    return see("attempts.show", code=attempt.code)


@blueprint.post("/mock")
@anyone
@rate_limits.costly
@repeatable
def mock() -> ResponseReturnValue:
    marks, hidden, now = request.form.get("marks", 0, type=int), "hide_working" in request.form, clock.now()
    if marks not in services.MOCKS:
        abort(400, "A mock exam has 20 or 50 marks.")
    progress = Progress(current_user(), now)
    user_id, key = _starter(services.questions_in_mock(marks), "mock", marks, hidden)
    attempt = services.start_mock(user_id, marks, progress, hides_working=hidden, key=key, now=now)
    return see("attempts.show", code=attempt.code)


@blueprint.post("/attempts/<code>/redo")
@anyone
@rate_limits.costly
@repeatable
def redo(code: str) -> ResponseReturnValue:
    attempt, name, now = own_attempt(code), request.form.get("part", ""), clock.now()
    item = item_asked_for(attempt)
    if not (shows_marks(attempt, now) and has_parts_marked(item) and name in by_marker(item).parts):
        raise Refused("Only a step whose mark you can see can be done again.")
    if not (pick := services.pick_for(item.family, Progress(current_user(), now))):
        raise Refused("This kind of question is not open to your class for practice.")
    user_id, key = _starter(1, "redo", item.id, name)
    return see("attempts.show", code=services.start_redo(user_id, pick.family, item, name, key, now).code)


@blueprint.post("/attempts/<code>/self-mark")
@anyone
@rate_limits.costly
def self_mark(code: str) -> ResponseReturnValue:
    keep_out_during_tests()
    item, name, now = item_asked_for(own_attempt(code)), request.form.get("part", ""), clock.now()
    if "reword" in request.form:
        is_sure = self_marking.reword(item, name, one_line(request.form.get("text")), now)
        said = f"Your rewording is marked.{'' if is_sure else ' The marker is unsure of that too.'}"
    elif "withdraw" in request.form:
        self_marking.withdraw(item, name, now)
        said = "The marker's mark stands again."
    else:
        self_marking.claim(item, name, request.form.getlist("point"), now)
        said = "Your own mark is kept, and shown as self-marked."
    return see("attempts.show", said, code=code, q=item.position)


@blueprint.app_template_global()
def can_practise(family: str) -> bool:
    progress = Progress(current_user(), clock.now())
    return any(each.id == family for each in (*progress.families, *progress.from_teachers))


@blueprint.get("/history")
@anyone
def history() -> ResponseReturnValue:
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    user = current_user()
    attempts, more = services.history(user, page, clock.now()) if user else ([], False)
    shown = with_marks_shown(attempts, clock.now())
    return render_template("practice/history.html", attempts=attempts, page=page, more=more, shown=shown)
