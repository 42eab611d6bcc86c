"""Scripts that are marked in one batch do not affect each other."""

import pytest

from quizapp.attempts import marks
from quizapp.attempts.marking import in_batches, mark_attempts, unmarked
from tests.examples import keys
from tests.site.test_concurrency import together
from tests.web.visitor import question_at, stored


@pytest.fixture
def scripts(app, school):
    """Handed in at the deadline, and worth 0, 2 and 7."""
    exam, handed_in = school.assign(), {}
    for name, answered in (("ana", ()), ("ben", (1,)), ("cy", (1, 2))):
        student = school.new_student(name)
        handed_in[attempt := school.start(student, exam)] = student
        for position in answered:
            student.save(attempt, q=position, **keys(question_at(app, attempt, position)))
    school.clock.advance(minutes=50, seconds=1)
    for attempt, student in handed_in.items():
        student.submit(attempt, {"anyway": ""})
    return handed_in


def mark_one_batch(app):
    with app.app_context():
        (batch,) = in_batches(unmarked())
        mark_attempts(batch, app.config["CLOCK"]())


def totals(app, scripts):
    return [stored(app, attempt, lambda found: (found.score, found.provisional)) for attempt in scripts]


def test_each_gets_its_own_total(app, scripts):
    mark_one_batch(app)
    assert totals(app, scripts) == [(0, False), (2, False), (7, False)]


def test_only_the_script_that_fails_goes_to_the_teacher(app, scripts, monkeypatch):
    bens, record = stored(app, list(scripts)[1], lambda found: found.id), marks.record
    monkeypatch.setattr(marks, "record", lambda item, *rest: 1 / 0 if item.attempt_id == bens else record(item, *rest))
    mark_one_batch(app)
    assert totals(app, scripts) == [(0, False), (0, True), (7, False)]
    assert stored(app, list(scripts)[2], lambda found: [len(item.gradings) for item in found.items]) == [1, 1]


def test_only_the_script_that_gets_a_last_save_is_marked_again(app, scripts, monkeypatch):
    (attempt, ana), graded = next(iter(scripts.items())), marks.graded

    def graded_after_a_save(*arguments):
        monkeypatch.setattr(marks, "graded", graded)
        assert together(lambda _: ana.save(attempt, **keys(question_at(app, attempt))).status_code, [0]) == [200]
        return graded(*arguments)

    monkeypatch.setattr(marks, "graded", graded_after_a_save)
    mark_one_batch(app)
    assert totals(app, scripts) == [(None, False), (2, False), (7, False)]
    mark_one_batch(app)
    assert totals(app, scripts)[0] == (2, False)


@pytest.mark.parametrize(("most_marks", "sizes"), [(14, [2, 1]), (13, [1, 1, 1]), (1, [1, 1, 1])])
def test_a_batch_is_limited_by_its_marks_but_always_holds_a_script(app, scripts, monkeypatch, most_marks, sizes):
    monkeypatch.setattr("quizapp.attempts.marking._MARKS_IN_A_BATCH", most_marks)
    with app.app_context():
        assert [len(batch) for batch in in_batches(unmarked())] == sizes
