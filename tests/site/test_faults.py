import pytest
from sqlalchemy import text

from question_bank import mark
from quizapp.attempts.models import Heartbeat
from quizapp.attempts.outages import beat
from quizapp.database import writing
from tests.examples import keys
from tests.site.databases import full, locked
from tests.web.visitor import Visitor, question_at, stored, typed_at


@pytest.mark.parametrize("fault", [locked, full])
def test_a_failed_save_is_not_acknowledged_and_its_retry_works(app, fault):
    guest, long = Visitor(app), "𝑥" * 1500
    attempt = guest.start("interpret-slope")
    guest.save(attempt, answer="first")
    with fault(app):
        assert guest.save(attempt, answer=long).status_code == 503
    assert typed_at(app, attempt) == {"answer": "first"}
    assert guest.save(attempt, answer=long).status_code == 200
    assert typed_at(app, attempt)["answer"].startswith("𝑥𝑥")


def test_a_question_whose_marking_raises_goes_to_review_and_the_rest_are_marked(app, school, monkeypatch):
    def raising(question, *rest):
        return 1 / 0 if question.family == "interpret-slope" else mark(question, *rest)

    monkeypatch.setattr("quizapp.attempts.marks.mark", raising)
    exam = school.assign()
    attempt = school.sit(school.new_student("ana"), exam)
    assert stored(app, attempt, lambda found: (found.score, found.provisional)) == (5, True)
    assert "could not be marked automatically" in school.teacher.text(f"{exam}/review")
    school.teacher.post(f"{exam}{attempt}", {"part": "answer", "score": "2"})
    assert stored(app, attempt, lambda found: (found.score, found.provisional)) == (7, False)


def test_a_damaged_question_is_marked_by_hand_and_the_rest_by_the_marker(app, school):
    exam, ana = school.assign(release="on_submit"), school.new_student("ana")
    attempt = school.start(ana, exam)
    ana.save(attempt, answer="It goes up.")
    ana.save(attempt, q=2, **keys(question_at(app, attempt, 2)))
    with app.app_context(), writing() as session:
        session.execute(text("UPDATE items SET frozen = :torn WHERE position = 1"), {"torn": b"torn"})
    school.clock.advance(hours=1)
    school.work()
    assert school.gradebook()["Ana"][1] == "5*" and "1 to review" in school.teacher.text(school.course)
    assert "teacher marks them by hand" in ana.text(f"{attempt}?q=1")
    script = school.teacher.page(f"{exam}/review").find("a", string="Script 1")["href"]
    form = school.teacher.form(script, "#ruling")
    assert "It goes up." in form.text
    form.send(score="1/2 of 2")
    school.regrade(exam)
    assert school.gradebook()["Ana"][1] == "5½"


def test_an_attempt_whose_marks_cannot_be_stored_goes_to_its_teacher_and_a_regrade_mends_it(school, monkeypatch):
    exam = school.assign()
    with monkeypatch.context() as patched:
        patched.setattr("quizapp.attempts.marks.sum_up", lambda *_: 1 / 0)
        school.sit(school.new_student("ana"), exam)
    assert school.gradebook()["Ana"][1] == "0*" and "2 to review" in school.teacher.text(school.course)
    school.regrade(exam)
    assert school.gradebook()["Ana"][1] == "7"


def beat_at(school, **later):
    school.clock.advance(**later)
    with school.app.app_context():
        beat(school.clock())


@pytest.mark.parametrize("back_after", [2, 600])
def test_time_is_given_back_after_an_outage_over_the_deadline(app, school, back_after):
    exam, ana, ben = school.assign(), school.new_student("ana"), school.new_student("ben")
    attempt = school.start(ana, exam)
    ana.save(attempt, answer="kept")
    school.sit(ben, exam)
    beat_at(school, minutes=45)
    beat_at(school, minutes=5, seconds=back_after)
    school.clock.advance(hours=3)
    school.work()
    assert "once they are released" in ana.text(attempt)
    assert "Attempts affected: 1" in school.teacher.text(exam)
    school.teacher.post(f"{exam}/interruption", {"minutes": 5})
    assert "5:00" in ana.text(attempt) and typed_at(app, attempt) == {"answer": "kept"}
    assert ana.save(attempt, answer="finished").status_code == 200


@pytest.mark.parametrize("last_beat", [{"minutes": 45}, {"minutes": 50, "seconds": 5}])
def test_a_student_who_is_first_back_after_an_outage_is_not_shown_the_keys(school, last_beat):
    exam, ana = school.assign(release="on_submit"), school.new_student("ana")
    attempt = school.start(ana, exam)
    school.clock.advance(**last_beat)
    with school.app.app_context(), writing() as session:
        session.add(Heartbeat(id=1, at=school.clock()))
    school.clock.advance(minutes=10)
    assert "once they are released" in ana.text(attempt)
    assert "Attempts affected: 1" in school.teacher.text(exam)


def beat_until(school, **time):
    """As a server that ran until then would have left things."""
    school.clock.time = school.clock.time.replace(**time)
    with school.app.app_context(), writing() as session:
        session.merge(Heartbeat(id=1, at=school.clock()))


@pytest.mark.parametrize(("teacher_looks_after", "left"), [(10, "5:20"), (600, "5:00")])
def test_an_outage_that_ends_just_before_the_deadline_is_flagged(school, teacher_looks_after, left):
    exam, ana = school.assign(release="on_submit"), school.new_student("ana")
    attempt = school.start(ana, exam)
    beat_until(school, minute=45)
    beat_at(school, minutes=4, seconds=30)
    school.clock.advance(seconds=teacher_looks_after)
    school.work()
    assert "Time was lost" in school.teacher.text(school.course) and "out of 7" not in ana.text(attempt)
    form = school.teacher.form(exam, "#interruption")
    assert form.value("minutes") == "5"
    form.send()
    assert ana.page(attempt).find(id="clock").text == left


def test_a_brief_restart_or_an_early_hand_in_needs_no_ruling(school):
    exam, ana = school.assign(), school.new_student("ana")
    attempt = school.start(ana, exam)
    beat_until(school, minute=5)
    beat_at(school, seconds=30)
    assert "Attempts affected" not in school.teacher.text(exam)
    beat_at(school, minutes=3)
    assert "Attempts affected: 1" in school.teacher.text(exam)
    ana.submit(attempt, {"anyway": ""})
    assert "Attempts affected" not in school.teacher.text(exam)


def test_reopening_long_after_the_last_beat_is_no_outage(school):
    exam, ana = school.assign(), school.new_student("ana")
    attempt = school.sit(ana, exam)
    beat_until(school, minute=5)
    school.clock.advance(hours=1)
    school.teacher.post(f"{exam}{attempt}/reopen", {"minutes": 5})
    beat_at(school, seconds=1)
    assert "Attempts affected" not in school.teacher.text(exam)


def test_marking_again_long_after_the_last_beat_is_no_outage(school):
    exam, ana = school.assign(), school.new_student("ana")
    attempt = school.start(ana, exam)
    beat_until(school, minute=49, second=59)
    school.clock.advance(seconds=1)
    ana.submit(attempt, {"anyway": ""})
    school.work()
    school.clock.advance(hours=1)
    for fields in ({"score": "0.25"}, {"withdraw": ""}):
        school.teacher.post(f"{exam}{attempt}?q=2", {"part": "sxx", **fields})
    assert "Attempts affected" not in school.teacher.text(exam)


def test_a_deadline_with_a_server_running_is_no_outage(school):
    exam, ana = school.assign(), school.new_student("ana")
    beat_at(school, minutes=119, seconds=57)
    school.start(ana, exam)
    for _ in range(20):
        beat_at(school, seconds=3)
    assert "Attempts affected" not in school.teacher.text(exam)


@pytest.mark.postgresql_only
def test_the_site_outlasts_a_restart_of_postgresql(app, postgresql):
    guest = Visitor(app)
    attempt = guest.start("interpret-slope")
    postgresql.stop()
    try:
        assert guest.save(attempt, answer="first").status_code == 503
        assert "out of reach" in guest.client.get(attempt).text
    finally:
        postgresql.start()
    assert guest.save(attempt, answer="first").status_code == 200
    assert typed_at(app, attempt) == {"answer": "first"}
