import pytest
from sqlalchemy import select, text

from question_bank import mark
from quizapp.attempts.models import Attempt, Heartbeat, Item
from quizapp.attempts.outages import beat
from quizapp.database import writing
from tests.site.databases import full, locked
from tests.web.visitor import Visitor, stored, typed_at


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

    monkeypatch.setattr("quizapp.grading.marks.mark", raising)
    exam = school.assign()
    attempt = school.sit(school.new_student("ana"), exam)
    assert stored(app, attempt, lambda found: (found.score, found.provisional)) == (5, True)
    assert "could not be marked automatically" in school.teacher.text(f"{exam}/review")
    school.teacher.post(f"{exam}{attempt}", {"part": "answer", "score": "2"})
    assert stored(app, attempt, lambda found: (found.score, found.provisional)) == (7, False)


def test_an_attempt_that_cannot_be_marked_at_all_holds_up_no_other(app, school):
    exam = school.assign()
    ana, ben = (school.new_student(name) for name in ("ana", "ben"))
    broken, sound = (school.start(student, exam) for student in (ana, ben))
    with app.app_context(), writing() as session:
        item = session.scalars(select(Item).join(Attempt).filter_by(user_id=ana.id)).first()
        session.execute(text("UPDATE items SET frozen = :torn WHERE id = :id"), {"torn": b"torn", "id": item.id})
    school.clock.advance(hours=1)
    school.work()
    assert [stored(app, each, lambda attempt: attempt.score) for each in (broken, sound)] == [None, 0]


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
