"""Homework: marked a question at a time, with hints and further tries."""

import pytest

from question_bank import built_in
from question_bank.bank import Family
from question_bank.papers.plan import Chosen, Plan
from quizapp.assignments.services import create_assignment
from quizapp.classes.models import Course
from quizapp.database import db
from tests.examples import keys
from tests.web.visitor import question_at

HOMEWORK = {"kind": "homework", "title": "Sheet", "closes_at": "2027-03-08T09:00", "attempts": 2, "hints": "y"}


def blank(right):
    return dict.fromkeys(right, "")


@pytest.fixture
def homework(school):
    return school.assign(**HOMEWORK)


@pytest.mark.parametrize(
    ("kind", "usual"),
    [
        ("homework", {"closes_at": "2027-03-08T23:59", "attempts": "3", "hints": "y"}),
        ("quiz", {"closes_at": "2027-03-02T23:59", "minutes": "25", "release": "after_close"}),
        ("exam", {"closes_at": "2027-03-01T11:00", "minutes": "60", "release": "by_teacher", "closes_practice": "y"}),
    ],
)
def test_each_kind_needs_only_a_title(school, kind, usual):
    address = school.teacher.page(f"{school.course}/assignments/new").select_one(f"a[href$={kind}]")["href"]
    stored = school.teacher.form(f"{school.teacher.form(address).send(title='Work', create='').location}/settings")
    assert {name: stored.value(name) for name in usual} == usual
    assert ("minutes" in stored.fields) == (kind != "homework")


def test_each_question_is_marked_at_once_and_the_best_try_counts(app, school, clock, ana, homework):
    first = school.answer(ana, homework, 2, blank)
    assert "0 out of 5" in ana.text(first) and "Worked solution" in ana.text(first)
    second = school.answer(ana, homework, 2)
    assert question_at(app, first).dataset != question_at(app, second).dataset
    school.answer(ana, homework, 1)
    school.answer(ana, homework, 1, blank)
    assert "7 out of 7" in ana.text(f"{homework}/start") and "7 / 7 2 of 2 questions answered" in ana.text("/classes")
    assert "used all your tries" in ana.post(f"{homework}/start", {"position": 1}).text
    assert school.gradebook()["Ana"] == ["–", "7 so far"] and "7 / 7" in school.teacher.text(homework)
    clock.advance(days=8)
    assert school.gradebook()["Ana"] == ["100.0%", "7"]


def test_starting_twice_is_one_try_and_two_questions_can_be_open(school, ana, homework):
    tries = [school.start(ana, homework, position=position) for position in (1, 2, 1)]
    assert tries[0] == tries[2] != tries[1]
    assert not ana.page(tries[0]).select("#clock") and ana.page("/")
    assert [ana.post(f"{homework}/start", {"position": each}).status_code for each in (0, 3)] == [422, 422]


def test_hints_cost_nothing_and_give_no_figure_away(app, school, ana, homework):
    attempt = school.start(ana, homework, position=2)
    ana.submit(f"{attempt}/guide?q=2", {"hint": "3 pearson_r"})
    assert "The formula" in ana.text(attempt) and "With the numbers" not in ana.text(attempt)
    ana.submit(f"{attempt}/guide?q=2", {"check": "pearson_r"}, pearson_r="0.1")
    assert not ana.page(attempt).select("#verdict, [name=check]")
    ana.submit(f"{attempt}?q=2", **keys(question_at(app, attempt)))
    assert "5 out of 5" in ana.text(attempt)


def test_hints_can_be_turned_off(school, ana):
    attempt = school.start(ana, school.assign(**HOMEWORK | {"hints": ""}), position=2)
    ana.submit(f"{attempt}/guide?q=2", {"hint": "2 pearson_r"})
    assert not ana.page(attempt).select(".guide, .hint")


def test_a_try_left_open_is_marked_at_the_close_and_carries_on_if_that_moves(app, school, clock, ana, homework):
    attempts = [school.start(ana, homework, position=position) for position in (1, 2)]
    ana.save(attempts[1], q=2, **keys(question_at(app, attempts[1])))
    clock.advance(days=8)
    school.work()
    assert school.gradebook()["Ana"][1] == "5"
    school.allow(ana, homework, closes_at="2027-03-12T09:00")
    assert all(ana.page(each).select("#answers") for each in attempts)


def test_a_solution_on_data_that_can_still_earn_marks_is_held(school, clock, ana):
    data = school.save_data().split("/")[2]
    homework = school.assign(**HOMEWORK | {"families": [], "own": f"{data}:pearson"})
    attempt = school.answer(ana, homework, 1, blank)
    assert "0 out of 5" in ana.text(attempt) and "Worked solution" not in ana.text(attempt)
    clock.advance(days=8)
    assert "Worked solution" in ana.text(attempt)


def test_so_is_that_of_a_question_with_fixed_figures(app, school, clock, ana):
    text = """title = "Halve"
minutes = 1
text = "A total of {total} is shared by two."
[given]
total = 9
[[section]]
ask = "Find the mean."
[[section.part]]
name = "half"
label = "Mean"
formula = "total / 2"
marks = 1
"""
    model = built_in().family("pearson")
    plan = Plan.of([Chosen(Family("halve", model.unit, model.topic, text, {}), 0)])
    times = {"opens_at": clock(), "closes_at": clock().replace(day=8)}
    with app.app_context():
        made = create_assignment(
            db.session.get(Course, 1), plan, title="Fixed", kind="homework", release="on_submit", **times
        )
    attempt = school.answer(ana, f"/assignments/{made.id}", 1)
    assert "Worked solution" not in ana.text(attempt)
    clock.advance(days=8)
    assert "Worked solution" in ana.text(attempt)


def test_homework_is_closed_to_a_student_who_is_writing_a_test(school, ana, homework):
    attempts = [school.answer(ana, homework, 1), school.start(ana, homework, position=2)]
    school.start(ana, school.assign())
    assert [ana.client.get(each).status_code for each in attempts] == [423, 423]


def test_a_teacher_can_mark_void_regrade_and_analyse_it(school, clock, ana, homework):
    attempt = school.answer(ana, homework, 1, blank)
    school.answer(ana, homework, 2)
    school.answer(school.new_student("ben"), homework, 2, blank)
    school.teacher.form(f"{homework}{attempt}", "#ruling").send(score="1½")
    assert school.gradebook()["Ana"][1] == "6½ so far"
    assert "1 of 2 left the question blank" in school.teacher.text(f"{homework}/analysis")
    school.regrade(homework, require_working="y")
    school.teacher.post(f"{homework}/void", {"void": 2})
    assert school.gradebook()["Ana"][1] == "1½ so far" and "1½ out of 2" in ana.text(f"{homework}/start")
    assert "voided" in ana.post(f"{homework}/start", {"position": 2}).text
    assert "Q1, try 1" in school.teacher.text(f"{homework}/scripts/{ana.id}")
    assert school.teacher.client.get(f"{homework}/parts.csv").status_code == 200


def test_typing_in_a_stale_tab_is_kept_and_troubles_no_teacher(school, clock, ana, homework):
    attempt = school.answer(ana, homework, 1)
    clock.advance(minutes=1)
    assert ana.save(attempt, answer="Second thoughts").status_code == 409
    assert "It was not marked" in ana.text(attempt) and "Second thoughts" in ana.text(attempt)
    assert school.gradebook()["Ana"][1] == "2 so far" and "Late text" not in school.teacher.text(school.course)


def test_one_who_tried_only_a_voided_question_sees_their_0_and_their_resit(school, clock, ana, homework):
    school.answer(ana, homework, 2)
    clock.advance(days=8)
    school.teacher.post(f"{homework}/void", {"void": 2})
    assert school.gradebook()["Ana"][1] == "0" and "0 / 2" in ana.text("/classes")
    resit = school.teacher.form(f"{homework}/resit", "#resit").send(students=[ana.id], cap="50").location
    school.answer(ana, resit, 1)
    clock.advance(days=9)
    assert school.gradebook()["Ana"][1] == "1 resit" and "1 / 2 From your resit" in ana.text("/classes")
