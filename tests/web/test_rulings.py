"""A teacher's marks, comments and regrades, and students' queries, off the main path."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizapp.grading.typed_marks import typed_mark
from quizapp.refusals import Refused
from quizapp.reports.term_mark import Weighted, term_mark
from tests.examples import keys
from tests.web.test_grading import DOUBTFUL, r_slightly_out
from tests.web.visitor import question_at, stored

pytestmark = pytest.mark.usefixtures("seeded")
NUDGE = "?target=1 answer change&phrase=nudged along"


@pytest.fixture
def test(school):
    return school.assign(release="on_submit")


def ruling_form(school, test, attempt, q=1):
    return school.teacher.form(f"{test}{attempt}?q={q}", "#ruling")


def first_answer(form):
    return form.page.select_one("[name^=shown-]")["name"].removeprefix("shown-")


@pytest.mark.parametrize(
    ("text", "most", "mark"),
    [
        *[("4/5", 5, 4), ("5/5", 5, 5), ("0/5", 5, 0), ("4 out of 5", 5, 4), ("3½ / 5", 5, 3.5), ("2/2", 2, 2)],
        *[("1,5", 2, 1.5), ("1 1/2", 2, 1.5), ("1½", 2, 1.5), ("3/4", 5, 0.75), ("1/2", 1, 0.5), (".5", 1, 0.5)],
        *[("0.33", 1 / 3, 1 / 3), ("2 marks", 5, 2), ("1,250", 2, 1.25), ("10/10", 10, 10)],
    ],
)
def test_a_typed_mark(text, most, mark):
    assert typed_mark(text, most) == mark


@pytest.mark.parametrize(("text", "most"), [("4/10", 5), ("6/5", 5), ("80%", 5), ("1/2", 2), ("1e0", 5), ("3+1", 5)])
def test_a_mark_that_is_not_clear_is_refused(text, most):
    with pytest.raises(Refused):
        typed_mark(text, most)


def test_the_best_two_are_those_with_the_highest_weighted_mean():
    assert term_mark(dict(enumerate([Weighted(82, 1), Weighted(0, 1), Weighted(0, 5)])), 2) == (41, {0, 1})


@given(
    st.lists(st.builds(Weighted, st.integers(0, 100), st.sampled_from([0.1, 1, 2, 5, 1000])), min_size=1, max_size=7),
    st.integers(1, 8),
)
def test_no_other_choice_gives_a_higher_term_mark(marks, best_of):
    means = (
        sum(each.percent * each.weight for each in some) / sum(each.weight for each in some)
        for some in combinations(marks, min(best_of, len(marks)))
    )
    assert term_mark(dict(enumerate(marks)), best_of)[0] == pytest.approx(max(means))


def test_halves_round_up_on_the_page_and_in_the_export_and_weights_are_shown(school, ana):
    test = school.assign(families=["full-analysis", "interpret-slope", "covariance", "residual"], weight=2)
    attempt = school.start(ana, test)
    ana.submit(attempt, {"anyway": ""})
    position = stored(
        school.app, attempt, lambda found: [item.family for item in found.items].index("interpret-slope") + 1
    )
    ruling_form(school, test, attempt, position).send(score="1")
    assert school.gradebook()["Ana"] == ["6.3%", "1"]
    assert "weight 2" in school.teacher.text(f"{school.course}/gradebook")
    assert ",1.0,6.3," in school.teacher.client.get(f"{school.course}/gradebook.csv").text
    ruling_form(school, test, attempt, position).send(score="0.625")
    assert school.gradebook()["Ana"][1] == "0.63"
    assert ",0.63," in school.teacher.client.get(f"{school.course}/gradebook.csv").text


def test_a_mark_is_read_back_and_a_refused_one_is_kept(school, ana, test):
    form = ruling_form(school, test, school.sit(ana, test))
    again = form.after(score="3", comment="Well put")
    assert "out of 2" in again.text and (again.value("score"), again.value("comment")) == ("3", "Well put")
    assert "What the slope means: 1½ of 2." in school.teacher.text(again.send(score="1.5/2").location)


def test_a_comment_alone_is_shown_and_leaves_the_mark_and_the_query(school, ana, test):
    attempt = school.sit(ana, test)
    ana.post(f"{attempt}/query", {"part": "answer", "note": "Why?"})
    assert "Type a mark or a comment" in ruling_form(school, test, attempt).after().text
    ruling_form(school, test, attempt).send(comment="See me")
    assert "Teacher See me" in ana.text(f"{attempt}?q=1") and school.gradebook()["Ana"][1] == "7*"
    ruling_form(school, test, attempt).send(score="1")
    ruling_form(school, test, attempt).send(comment="On second thoughts")
    assert "On second thoughts" in ana.text(f"{attempt}?q=1") and school.gradebook()["Ana"][1] == "6"
    ruling_form(school, test, attempt).send(withdraw="")
    assert "second thoughts" not in ana.text(f"{attempt}?q=1") and school.gradebook()["Ana"][1] == "7"


def test_a_comment_does_not_outlive_the_mark_that_it_explained(school, ana, test):
    attempt = school.sit(ana, test)
    ruling_form(school, test, attempt).send(score="0", comment="No units")
    assert "earlier comment is removed" in school.teacher.text(
        ruling_form(school, test, attempt).send(score="2").location
    )
    assert "No units" not in ana.text(f"{attempt}?q=1")


def test_every_query_is_kept_and_none_is_closed_unread(school, ana, test):
    attempt = school.sit(ana, test)
    ana.post(f"{attempt}/query", {"part": "answer", "note": "The first"})
    script, queue = ruling_form(school, test, attempt), school.teacher.form(f"{test}/review", "#queue")
    ana.post(f"{attempt}/query", {"part": "answer", "note": "The second"})
    assert "The second" in script.after(score="1").text
    again = queue.after({f"score-{first_answer(queue)}": "keep", f"comment-{first_answer(queue)}": "It stands"})
    assert "Student The first Student The second" in again.text and school.gradebook()["Ana"][1] == "7*"
    again.send()
    assert school.gradebook()["Ana"][1] == "7"
    assert "You The first You The second Teacher It stands Teacher The mark stays at 2 of 2." in ana.text(
        f"{attempt}?q=1"
    )


def test_a_second_marker_is_told_of_the_first_ones_mark(school, ana, test):
    school.sit(ana, test, first=DOUBTFUL)
    first, second = (school.teacher.form(f"{test}/review", "#queue") for _ in range(2))
    box = f"score-{first_answer(first)}"
    first.send({box: "full"})
    again = second.after({box: "0.5"})
    assert school.gradebook()["Ana"][1] == "7" and again.value(box) == "0.5"


def test_a_query_on_a_voided_question_reaches_the_teacher(school, ana, test):
    attempt = school.sit(ana, test)
    school.teacher.post(f"{test}/void", {"void": 1})
    ana.post(f"{attempt}/query", {"part": "answer", "note": "I had this right"})
    assert "1 new query" in school.teacher.text(school.course)
    assert "I had this right" in school.teacher.text(f"{test}/review")


def test_agreeing_is_not_asked_twice_and_a_later_phrase_still_counts(school, ana, test):
    school.sit(ana, test, first=DOUBTFUL)
    queue = school.teacher.form(f"{test}/review", "#queue")
    queue.send({f"score-{first_answer(queue)}": "keep"})
    agreed = school.gradebook()["Ana"][1]
    school.regrade(test, tolerance=1)
    assert school.gradebook()["Ana"][1] == agreed and "*" not in agreed
    school.regrade(test, NUDGE)
    assert school.gradebook()["Ana"][1].rstrip("*") != agreed


@pytest.mark.parametrize("meanwhile", ["edit", "script", "override"])
def test_apply_does_only_what_was_previewed(school, ana, test, meanwhile):
    attempt = school.sit(ana, test, second=r_slightly_out)
    previewed, edits = school.teacher.form(f"{test}/regrade").after(tolerance="5"), {}
    if meanwhile == "edit":
        edits = {"tolerance": "50"}
    elif meanwhile == "script":
        school.sit(school.new_student("ben"), test, second=r_slightly_out)
    else:
        ruling_form(school, test, attempt).send(score="2")
    again = previewed.after(edits, apply="")
    assert "nothing was applied" in again.text and school.gradebook()["Ana"][1] == "6"
    again.send(apply="")
    assert school.gradebook()["Ana"][1] == "7"


def test_a_phrase_accepted_in_another_tab_is_not_withdrawn(school, ana, test):
    school.sit(ana, test, first="Things get nudged along.", second=r_slightly_out)
    previewed = school.teacher.form(f"{test}/regrade").after(tolerance="5")
    school.regrade(test, NUDGE)
    again = previewed.after(apply="")
    assert "changed elsewhere" in again.text
    again.after().send(apply="")
    assert school.gradebook()["Ana"][1].rstrip("*") == "6"
    school.regrade(test, accepted=[])
    assert school.gradebook()["Ana"][1].rstrip("*") == "5"


def test_an_override_outlasts_the_other_method_winning(app, school, ana):
    test = school.assign()
    attempt = school.start(ana, test)
    question = question_at(app, attempt, 2)
    ana.save(attempt, q=2, **keys(question) | {"sxx": "1", "syy": "1"})
    ana.submit(attempt, {"anyway": ""})
    ruling_form(school, test, attempt, 2).send(part="sxx", score="0.25", comment="Nearly")
    kept = school.gradebook()["Ana"][1]
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 5})
    ana.save(attempt, q=2, **{part.id: part.key for part in question.other_parts})
    ana.submit(attempt, {"anyway": ""})
    form = ruling_form(school, test, attempt, 2)
    assert "Marked by your teacher. Nearly" in form.text and "would now earn more" in form.text
    assert school.gradebook()["Ana"][1] == f"{kept}*"
    queue = school.teacher.form(f"{test}/review", "#queue")
    queue.send({queue.page.find(value="withdraw")["name"]: "withdraw"})
    assert school.gradebook()["Ana"][1] == "5"


def test_what_to_teach_again_keeps_overridden_answers_and_counts_blanks(school, ana, test):
    attempt = school.sit(ana, test, first="It goes up.")
    before = school.teacher.page(f"{test}/analysis").select_one(".rows").text
    ruling_form(school, test, attempt).send(score="0.25")
    assert "missed the point" in before and school.teacher.page(f"{test}/analysis").select_one(".rows").text == before
    school.sit(school.new_student("ben"), test, first="", second=lambda right: {"pearson_r": ""})
    said = school.teacher.text(f"{test}/analysis")
    assert "1 of 2 left the question blank Q1" in said and "left “(a) Correlation coefficient, r” blank Q2" in said


def test_a_void_that_is_cut_short_is_flagged_until_a_regrade(school, ana, test, monkeypatch):
    school.sit(ana, test)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr("quizapp.attempts.marks.total", lambda *_: 1 / 0)
        school.teacher.post(f"{test}/void", {"void": 1})
    assert school.gradebook()["Ana"][1] == "7*"
    school.regrade(test)
    assert school.gradebook()["Ana"] == ["100.0%", "5"]
