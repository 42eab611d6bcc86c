"""A teacher tries work as a student."""

import pytest

from quizapp.attempts import outages
from quizapp.classes.models import Course
from quizapp.database import db
from tests.web.test_grading import DOUBTFUL
from tests.web.visitor import Visitor


def trial_of(school, work):
    return school.teacher.post(f"{work}/trial").location.removesuffix("/start")


def classes(app):
    with app.app_context():
        return db.session.query(Course).count()


def test_an_exam_that_is_not_open_is_sat_and_marked_and_reaches_no_report(app, school, ana):
    later = {"opens_at": "2027-05-01T09:00", "closes_at": "2027-05-01T11:00"}
    exam, teacher = school.assign(release="by_teacher", room_code="LAB", closes_practice="y", **later), school.teacher
    before = [teacher.text(each) for each in (exam, f"{exam}/analysis", f"{exam}/review", f"{school.course}/gradebook")]
    trial = trial_of(school, exam)
    assert teacher.page(f"{trial}/start").select_one("#trial a")["href"] == exam
    running = school.start(teacher, trial)
    assert teacher.page(running).select("#trial, #clock")[1:]
    assert Visitor(app).page("/notes") and ana.page("/notes")
    attempt = school.sit(teacher, trial, first=DOUBTFUL)
    assert teacher.page(attempt).find(id="score")
    assert teacher.post(f"{attempt}/query", {"part": "answer", "note": "Why?"}).status_code == 303
    after = [teacher.text(each) for each in (exam, f"{exam}/analysis", f"{exam}/review", f"{school.course}/gradebook")]
    assert after[1:] == before[1:] and "1 not started" in after[0]
    assert len(teacher.page("/classes").select(".rows li")) == 1 and "to review" not in teacher.text("/classes")


def test_homework_has_its_tries_and_hints(school):
    trial = trial_of(school, school.assign(kind="homework", attempts=2, hints="y"))
    school.answer(school.teacher, trial, 1)
    again = school.teacher.page(school.start(school.teacher, trial, position=2))
    assert again.select("[name=hint]") and again.select("#trial")


@pytest.mark.parametrize("page", ["", "/start", "/analysis"])
def test_nobody_else_can_open_a_trial(school, ana, page):
    trial = trial_of(school, school.assign())
    for other in (ana, school.new_teacher("other")):
        assert other.client.get(trial + page, follow_redirects=True).status_code in (403, 404)


def test_a_trial_replaces_the_last_and_goes_with_its_teacher(app, school):
    exam = school.assign()
    school.sit(school.teacher, trial_of(school, exam))
    trial_of(school, exam)
    assert classes(app) == 2
    school.new_teacher("heir")
    assert school.teacher.confirm("/account/close", {"heir": "heir"}).status_code == 303
    assert classes(app) == 1


def test_a_site_with_no_teacher_says_how_to_get_one(app):
    assert Visitor(app).page("/").select("#first-teacher")


def test_a_student_with_the_teachers_name_is_not_taken_for_them(school):
    trial_of(school, school.assign())
    preview = school.teacher.post(f"{school.course}/students", {"pasted": "Teacher"})
    assert preview.status_code == 200 and "(teacher)" not in preview.text


def test_a_teacher_who_is_removed_cannot_start_their_trial(school):
    exam, other = school.assign(), school.new_teacher("other")
    school.teacher.post(f"{school.course}/teachers", {"username": "other"})
    start = other.post(f"{exam}/trial").location
    assert other.page(start).select("#trial")
    school.teacher.insist(f"{school.course}/teachers", {"remove": other.id})
    assert other.post(start).status_code == 404


def test_an_outage_does_not_hold_back_a_trials_marks(app, school, clock):
    attempt = school.start(school.teacher, trial_of(school, school.assign()))
    for minutes in (0, 60):
        clock.advance(minutes=minutes)
        with app.app_context():
            outages.beat(clock())
    school.work()
    assert school.teacher.page(attempt).find(id="score")
