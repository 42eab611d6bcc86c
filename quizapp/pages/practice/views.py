from flask import Blueprint, abort, render_template, request, session
from flask.typing import ResponseReturnValue

from quizapp import clock
from quizapp.attempts.release import with_marks_shown
from quizapp.practice import services
from quizapp.practice.guests import guest
from quizapp.practice.marked_work import by_topic
from quizapp.practice.progress import Progress
from quizapp.web import rate_limits
from quizapp.web.access import anyone, browser_token, current_user, keep_out_during_tests
from quizapp.web.once import form_key, repeatable, see
from quizapp.web.rations import Ration

blueprint = Blueprint("practice", __name__, template_folder="templates")
blueprint.add_app_template_global(by_topic)


@blueprint.get("/")
@anyone
def home() -> ResponseReturnValue:
    keep_out_during_tests()
    user = current_user()
    recent = services.history(user.id, 1, clock.now())[0] if user else []
    unfinished = [attempt for attempt in recent if not attempt.finished_at]
    progress = Progress(user, clock.now())
    return render_template("practice/home.html", progress=progress, unfinished=unfinished[:3], mocks=services.MOCKS)


def _starter(questions: int, *choices: object) -> tuple[int, str]:
    """Who is starting, and a key that a second press of the same button shares."""
    keep_out_during_tests()
    Ration.QUESTIONS.take(questions)
    user = current_user() or guest(browser_token(), clock.now())
    return user.id, " ".join(map(str, (f"{request.form.get('form_key') or form_key():.32}", *choices)))


@blueprint.post("/practice")
@anyone
@rate_limits.costly
@repeatable
def start() -> ResponseReturnValue:
    wanted = request.form.get("pick", "")
    if not (pick := services.pick_for(wanted, Progress(current_user(), clock.now()))):
        abort(400, "There are no questions of that kind, or they are not open to your class. Go back and pick another.")
    timed, guided = session["timed"], session["guided"] = "timed" in request.form, "guided" in request.form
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
    families = Progress(current_user(), now).studied
    user_id, key = _starter(services.questions_in_mock(marks), "mock", marks, hidden)
    attempt = services.start_mock(user_id, marks, families, hides_working=hidden, key=key, now=now)
    return see("attempts.show", code=attempt.code)


@blueprint.get("/history")
@anyone
def history() -> ResponseReturnValue:
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    user = current_user()
    attempts, more = services.history(user.id, page, clock.now()) if user else ([], False)
    shown = with_marks_shown(attempts, clock.now())
    return render_template("practice/history.html", attempts=attempts, page=page, more=more, shown=shown)
