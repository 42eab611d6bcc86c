"""What practice offers after a mistake: the step again, another go at the wording, and the class's own conventions."""

import pytest

from question_bank import built_in, generate, list_families, mark
from question_bank.papers.one_step import redone, stands_alone
from quizapp.attempts import guidance
from tests.examples import issued, keys
from tests.web.visitor import question_at, stored

pytestmark = pytest.mark.usefixtures("seeded")
VAGUE = "It goes along nicely by a bit whenever the other thing nudges along, which is what we would all hope to see."
SETTLED = {
    "divisor": "n",
    "weak_below": 0.3,
    "strong_above": 0.6,
    "ties": "correction",
    "alpha": "0.01",
    "line": "b0 + b1x",
}


@pytest.mark.parametrize("family", list_families(), ids=lambda family: family.id)
def test_any_step_that_is_offered_again_can_be_asked_alone_and_answered(family):
    question = issued(family.id, 1)
    for step in {part.step_name for part in question.parts if stands_alone(question, part)}:
        alone = redone(family, step, "", range(2, 62))
        assert {part.step_name for part in alone.parts} == {step}
        assert mark(alone, keys(alone)).score == pytest.approx(alone.marks)


def test_a_redone_step_keeps_what_earlier_instructions_gave():
    alone = redone(built_in().family("test-spearman"), "critical", "", [4])
    whole = generate("test-spearman", 4)
    assert whole.sections[0].prompt in alone.prompt and whole.sections[1].exhibits[0] in alone.exhibits


def test_a_redone_cell_of_a_table_is_given_the_cells_that_it_needs():
    alone = redone(built_in().family("anova-table"), "ms_residual", "", range(9))
    assert [row[0] for row in alone.sections[0].exhibits[0].rows] == [r"$SS_{\text{res}}$", r"$df_{\text{res}}$"]


def test_a_step_that_was_left_blank_is_offered_again_too(app, ana):
    attempt = ana.start("regression-line")
    ana.submit(attempt, {"anyway": ""}, intercept="77")
    assert [each["value"] for each in ana.page(attempt).select("#losses button")][:2] == ["intercept", "mean_x"]


def test_checking_a_second_column_of_ranks_leaves_the_first_as_right(app, ana):
    attempt = ana.start("spearman", guided="on")
    question = question_at(app, attempt)
    ranks = {name: key for name, key in keys(question).items() if name.startswith("rank_")}
    for flipped in ("rank_x", "rank_y"):
        top = question.dataset.n + 1
        typed = {name: str(top - int(key)) if name.startswith(flipped) else key for name, key in ranks.items()}
        ana.save(attempt, **typed)
        wrong = stored(app, attempt, lambda each: guidance.check(each.items[0], next(iter(ranks))).wrong)
        assert wrong and all(name.startswith("rank_y") for name in wrong)


def slipped(app, student):
    attempt = student.start("regression-line")
    right = keys(question_at(app, attempt))
    student.submit(attempt, **right | {"slope": f"1 / {right['slope']}"})
    return attempt


def test_a_slip_can_be_redone_on_fresh_figures_once_for_each_press(app, ana):
    attempt = slipped(app, ana)
    form = ana.form(attempt, "#losses")
    again = form.send(part="slope").location
    assert form.send(part="slope").location == again
    question = question_at(app, again)
    assert [part.id for part in question.parts] == ["slope"]
    assert question.dataset != question_at(app, attempt).dataset
    ana.submit(again, **keys(question))
    assert "1 out of 1" in ana.text(again)


def test_a_step_of_an_exam_is_not_redone_before_its_marks_are_out(school, ana, ben):
    attempt = school.sit(ana, school.assign(), second=lambda right: {"pearson_r": "0.1"})
    assert ana.post(f"{attempt}/redo?q=2", {"part": "pearson_r"}).status_code >= 400
    assert ben.post(f"{attempt}/redo?q=2", {"part": "pearson_r"}).status_code == 404


def score_of(app, attempt):
    return stored(app, attempt, lambda each: (each.items[0].score, each.items[0].is_self_marked))


def test_a_student_marks_an_unsure_answer_is_shown_to_have_and_can_take_it_back(app, school, ana):
    attempt = ana.start("interpret-slope")
    ana.submit(attempt, answer=VAGUE)
    ana.page(attempt)
    for _ in range(2):
        ana.post(f"{attempt}/self-mark", {"part": "answer", "point": ["change", "made-up"]})
    assert score_of(app, attempt) == (1, True)
    for visitor, page in ((ana, attempt), (ana, "/history"), (school.teacher, f"{school.course}/students/{ana.id}")):
        assert "self-marked" in visitor.text(page).lower()
    ana.post(f"{attempt}/self-mark", {"part": "answer", "withdraw": ""})
    assert score_of(app, attempt) == (0, False)


def test_a_rewording_is_marked_and_the_first_answer_is_kept(app, ana):
    attempt = ana.start("interpret-slope")
    ana.submit(attempt, answer=VAGUE)
    ana.page(attempt)
    ana.post(
        f"{attempt}/self-mark", {"part": "answer", "reword": "", "text": keys(question_at(app, attempt))["answer"]}
    )
    assert score_of(app, attempt) == (2, True)
    assert VAGUE in ana.text(attempt)
    assert stored(app, attempt, lambda each: each.items[0].unaided_score) == 0


def test_set_work_cannot_be_self_marked_and_nor_can_a_number(app, school, ana):
    homework = school.answer(ana, school.assign(kind="homework"), 1, lambda right: {"answer": VAGUE})
    practice = ana.start("pearson")
    ana.submit(practice, {"anyway": ""}, pearson_r="0.001")
    ana.page(practice)
    for attempt, part in ((homework, "answer"), (practice, "pearson_r")):
        assert ana.post(f"{attempt}/self-mark?q=1", {"part": part, "point": ["change", "whole"]}).status_code >= 400
        assert score_of(app, attempt) == (0, False)


def test_a_class_s_conventions_reach_practice_notes_and_new_work_only(app, school, ana):
    earlier = school.assign(families=["regression-line"], title="Earlier", kind="homework")
    assert school.teacher.post(f"{school.course}/conventions", SETTLED).status_code == 303
    later = school.assign(families=["regression-line"], kind="homework")
    attempts = [
        school.start(ana, earlier, position=1),
        school.start(ana, later, position=1),
        ana.start("regression-line"),
    ]
    assert [question_at(app, each).step("slope").symbol for each in attempts] == ["b", "b_1", "b_1"]
    assert "b 1" in ana.text("/notes/regression") and "0.6" in ana.text("/notes/correlation")


def test_bands_that_overlap_are_refused_and_the_form_keeps_them(school):
    form = school.teacher.form(f"{school.course}/conventions").after(weak_below="0.6", strong_above="0.65")
    assert "at least 0.15" in form.text and form.value("weak_below") == "0.6"
