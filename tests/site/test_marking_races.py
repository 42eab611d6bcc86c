"""Marking holds no lock, so anything may happen between reading a batch and storing its marks."""

import pytest
from sqlalchemy import select, update

from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts.marking import mark_attempts, unmarked
from quizapp.attempts.models import Attempt
from quizapp.database import db, writing
from quizapp.exams.standings import standing
from quizapp.server import worker
from tests.examples import keys
from tests.site.test_concurrency import together
from tests.web.test_homework import HOMEWORK
from tests.web.test_housekeeping import id_of, merge
from tests.web.test_leaving import twin_of
from tests.web.test_own_questions import OWN_QUESTION, WRONG_KEY, publish, score, set_own, truly
from tests.web.test_terms import LATE
from tests.web.visitor import question_at, stored


@pytest.fixture
def ana(school):
    return school.new_student("ana")


@pytest.fixture
def during_marking(monkeypatch):
    """Has something done in another thread, once the next batch has been read."""

    def arrange(action):
        graded = marks.graded

        def after_the_action(*arguments):
            monkeypatch.setattr(marks, "graded", graded)
            together(lambda _: action(), [0])
            return graded(*arguments)

        monkeypatch.setattr(marks, "graded", after_the_action)

    return arrange


def hand_in_all_right(school, student, exam):
    attempt = school.start(student, exam)
    for position in (1, 2):
        student.save(attempt, q=position, **keys(question_at(school.app, attempt, position)))
    student.submit(attempt, {"anyway": ""})
    return attempt


def outcome(app, attempt):
    return stored(app, attempt, lambda found: (found.score, found.provisional))


def test_a_script_that_is_moved_is_marked_as_its_new_class_is(app, school, ana, during_marking):
    second = school.new_class("Second")
    exam = school.assign(also_for=id_of(second))
    school.teacher.post(f"{exam}/void", {"void": 1})
    school.teacher.post(f"{twin_of(exam)}/void", {"void": 2})
    attempt = hand_in_all_right(school, ana, exam)
    during_marking(lambda: school.change("move", ana, target=id_of(second)))
    school.work()
    assert outcome(app, attempt) == (2, False)


def test_a_script_whose_account_is_merged_is_still_marked(app, school, ana, during_marking):
    twin = school.new_student("ana2", "Ana")
    attempt = hand_in_all_right(school, twin, school.assign(**LATE))
    during_marking(lambda: merge(school, ana, twin))
    school.work()
    assert outcome(app, attempt) == (7, False)


def test_a_longer_time_limit_moves_the_close_of_a_student_with_extra_time(app, school, ana, during_marking):
    school.teacher.form(f"{school.course}/students/{ana.id}", "#details").send(extra_time="50")
    exam = school.assign(**LATE | {"minutes": 20})
    school.clock.advance(hours=2, minutes=15)
    attempt = hand_in_all_right(school, ana, exam)
    during_marking(lambda: school.teacher.form(f"{exam}/settings").send(minutes=40))
    school.work()
    assert outcome(app, attempt) == (7, False)


def test_an_extension_counts_though_the_old_terms_had_been_read(app, school, ana, during_marking):
    exam = school.assign(**LATE)
    school.allow(ana, exam, extra_attempts=1)
    school.clock.advance(hours=3)
    attempt = hand_in_all_right(school, ana, exam)
    during_marking(lambda: school.allow(ana, exam, closes_at="2027-03-03T09:00"))
    with app.app_context():
        read_earlier = standing(db.session.get(Assignment, int(id_of(exam))), ana.id, school.clock())
        mark_attempts([read_earlier.attempts[0].id], school.clock())
    assert outcome(app, attempt) == (7, False)


def test_a_key_that_is_corrected_counts_though_the_old_one_had_been_read(app, school, ana):
    question, work = set_own(school, WRONG_KEY)
    attempt = school.start(ana, work)
    ana.save(attempt, **truly(question_at(app, attempt)))
    ana.submit(attempt, {"anyway": ""})
    publish(school, question, OWN_QUESTION)
    with app.app_context():
        read_earlier = db.session.scalars(select(Attempt)).one()
        (item,) = read_earlier.items
        assert item.question
        together(lambda _: school.regrade(work, corrected="1"), [0])
        mark_attempts([read_earlier.id], school.clock())
    assert score(app, attempt) == 3


@pytest.mark.parametrize(("action", "left"), [("reopen", [(None, False), (7, False)]), ("delete", [(7, False)])])
def test_a_script_that_is_reopened_or_deleted_holds_up_no_other(app, school, ana, during_marking, action, left):
    exam = school.assign()
    attempt, _ = (hand_in_all_right(school, each, exam) for each in (ana, school.new_student("ben")))
    if action == "reopen":
        during_marking(lambda: school.teacher.post(f"{exam}{attempt}/reopen", {"minutes": 5}))
    else:
        during_marking(lambda: school.change("delete", ana))
    with app.app_context():
        mark_attempts(unmarked(), school.clock())
        assert db.session.execute(select(Attempt.score, Attempt.provisional).order_by(Attempt.id)).all() == left


def damage_rules(app, work):
    with app.app_context(), writing() as session:
        session.execute(update(Assignment).filter_by(id=int(id_of(work))).values(rules={"tolerance": "torn"}))


def test_a_script_that_cannot_even_be_left_to_its_teacher_holds_up_no_other(app, school, ana):
    damaged, sound = school.assign(title="Damaged"), school.assign()
    attempts = [hand_in_all_right(school, ana, each) for each in (damaged, sound)]
    damage_rules(app, damaged)
    with app.app_context():
        mark_attempts(sorted(unmarked()), school.clock())
        # A worker rests when it has done nothing.
        assert not worker.work()
    assert [score(app, each) for each in attempts] == [None, 7]


def test_such_a_script_does_not_keep_its_student_from_other_homework(app, school, ana):
    damaged, sound = school.assign(**HOMEWORK), school.assign(**HOMEWORK | {"title": "Next"})
    ana.submit(f"{school.start(ana, damaged, position=1)}?q=1", {"anyway": ""})
    damage_rules(app, damaged)
    assert "Next" in ana.text(f"{sound}/start")
