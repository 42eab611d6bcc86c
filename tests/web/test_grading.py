import csv
import io

import pytest
from python_calamine import CalamineWorkbook
from sqlalchemy import event

from question_bank import built_in, list_families
from question_bank.stats.items import item_statistics
from quizapp.database import engine_of
from tests.examples import issued, keys
from tests.web.visitor import question_at, stored

DOUBTFUL = (
    "Folk who notch up a further helping of the first measure usually wind up nudged along the ladder of"
    " the second one, if the sketch is any guide."
)
RULES = {"tolerance": 0, "follow_through": "y"}


def r_slightly_out(right):
    return {"pearson_r": f"{float(right['pearson_r']) * 0.955:.4f}"}


def test_the_item_statistics_example():
    found = item_statistics([(2, 5, 9), (2, 3, 7), (1, 4, 4), (0, 1, 5), (1, 0, 2)], (2, 5, 10))
    assert found.facility == pytest.approx([0.60, 0.52, 0.54])
    assert found.discrimination == pytest.approx([0.6682, 0.7777, 0.7724], abs=5e-5)
    assert (round(found.alpha, 4), round(found.standard_error, 3)) == (0.7821, 2.366)


def test_item_statistics_that_are_undefined():
    found = item_statistics([(2, 5)], (2, 5))
    assert (found.discrimination, found.alpha) == ([None, None], None)


def test_every_slip_has_plain_words():
    slips = {
        slip.id
        for family in list_families()
        for seed in range(6)
        for step in issued(family.id, seed).steps
        for slip in step.slips
    }
    assert slips - built_in().slip_words.keys() == set()


def test_the_analysis_counts_slips_in_plain_words(school, ana):
    test = school.assign()
    for student in (ana, school.new_student("ben")):
        school.sit(student, test, second=lambda right: {"pearson_r": str(-float(right["pearson_r"]))})
    school.sit(school.new_student("cy"), test)
    assert "2 of 3 lost a sign" in school.teacher.text(f"{test}/analysis")


def test_a_doubted_answer_is_provisional_until_reviewed_with_its_name_hidden(school):
    test = school.assign()
    for name in ("zebedee", "yolanda"):
        school.sit(school.new_student(name), test, first=DOUBTFUL)
    assert school.gradebook()["Zebedee"][1].endswith("*")
    queue = school.teacher.page(f"{test}/review")
    assert DOUBTFUL in queue.text and "Zebedee" not in str(queue)
    ticks = {box["name"]: "on" for box in queue.select(".waiting [type=checkbox]")}
    school.teacher.post(queue.find(id="queue")["action"], ticks | {"bulk": "2"})
    assert [marks[1] for marks in school.gradebook().values()] == ["7", "7"]
    assert "Nothing is waiting" in school.teacher.text(f"{test}/review")


def test_a_students_query_reaches_the_queue_and_the_comment_comes_back(school, ana):
    test = school.assign(release="on_submit")
    attempt = school.sit(ana, test, second=r_slightly_out)
    ana.post(f"{attempt}/query?q=2", {"part": "pearson_r", "note": "I rounded"})
    assert "Provisional" in ana.text(attempt) and "I rounded" in school.teacher.text(f"{test}/review")
    school.teacher.post(f"{test}{attempt}?q=2", {"part": "pearson_r", "score": "½", "comment": "Nearly"})
    assert ana.page(attempt).find(id="score").text == "6½"
    assert "Marked by your teacher. Nearly" in ana.text(f"{attempt}?q=2")
    assert "Teacher (teacher) 4 4½ (a) Correlation coefficient, r: ½ of 1. Nearly" in school.teacher.text(
        f"{test}{attempt}?q=2"
    )


@pytest.mark.parametrize("score", ["3", "-1", "lots", "nan"])
def test_an_impossible_override_is_refused(school, ana, score):
    test = school.assign()
    attempt = school.sit(ana, test)
    assert school.teacher.post(f"{test}{attempt}?q=1", {"part": "answer", "score": score}).status_code == 409


def test_a_regrade_is_previewed_keeps_overrides_and_changes_nothing_twice(app, school, ana):
    test = school.assign()
    attempt = school.sit(ana, test, second=r_slightly_out)
    school.teacher.post(f"{test}{attempt}?q=2", {"part": "sxx", "score": "0"})
    wider = RULES | {"tolerance": 5}
    assert "would change: 1" in school.teacher.post(f"{test}/regrade", wider).text
    assert school.gradebook()["Ana"][1] == "5½"
    for _ in range(2):
        school.regrade(test, tolerance=5)
        assert school.gradebook()["Ana"][1] == "6½"
        assert stored(app, attempt, lambda found: [len(item.gradings) for item in found.items]) == [1, 2]


def test_an_override_lapses_into_review_when_its_answer_changes(app, school, ana):
    test = school.assign()
    attempt = school.sit(ana, test, first="no idea", second=lambda right: {"pearson_r": "0.001"})
    school.teacher.post(f"{test}{attempt}", {"part": "answer", "score": "0"})
    school.teacher.post(f"{test}{attempt}?q=2", {"part": "pearson_r", "score": "0.25"})
    kept = stored(app, attempt, lambda found: found.items[1].score)
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 5})
    ana.submit(attempt, {"anyway": ""}, **keys(question_at(app, attempt)))
    school.work()
    assert stored(app, attempt, lambda found: [item.score for item in found.items]) == [2, kept]
    assert "changed after a teacher marked it" in school.teacher.text(f"{test}/review")


def test_a_regrade_that_is_cut_short_says_so_until_it_is_finished(school, ana, monkeypatch):
    test = school.assign()
    school.sit(ana, test, second=r_slightly_out)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr("quizapp.attempts.marks.record", lambda *_: 1 / 0)
        school.regrade(test, tolerance=5)
    assert "regrade has not finished" in school.teacher.text(test)
    assert "regrade of Test has not finished" in school.teacher.text(f"{school.course}/gradebook")
    assert school.gradebook()["Ana"][1] == "6*"
    for export in (f"{school.course}/gradebook.csv", f"{test}/parts.csv"):
        assert "regrade unfinished" in school.teacher.client.get(export).text
    school.regrade(test)
    assert "regrade has not finished" not in school.teacher.text(test)
    assert school.gradebook()["Ana"][1] == "7"


def test_a_review_is_settled_even_if_it_has_left_the_first_page(school, monkeypatch):
    test = school.assign()
    for name in ("ana", "ben"):
        school.sit(school.new_student(name), test, first=DOUBTFUL)
    last = max(box["name"] for box in school.teacher.page(f"{test}/review").select("[name^=score-]"))
    monkeypatch.setattr("quizapp.grading.review.PAGE_SIZE", 1)
    school.teacher.post(f"{test}/review?q=1&part=answer", {last: "2"})
    assert school.gradebook()["Ben"][1] == "7"


def test_an_accepted_phrase_counts_for_everyone_unless_denied(school, ana):
    test = school.assign()
    school.sit(ana, test, first="Things get nudged along.")
    school.regrade(test, "?target=1 answer change&phrase=nudge along")
    school.sit(school.new_student("ben"), test, first="It nudges along.")
    school.sit(school.new_student("cy"), test, first="It does not nudge along.")
    assert [marks[1] for marks in school.gradebook().values()] == ["6", "6", "5"]


def test_every_page_and_export_shows_the_same_total_after_voiding(school, ana):
    test = school.assign(release="on_submit")
    attempt = school.sit(ana, test, second=r_slightly_out)
    school.teacher.post(f"{test}/void", {"void": 1})
    assert "At least one question" in school.teacher.post(f"{test}/void", {"void": 2}).text
    book, parts = (
        list(csv.reader(io.StringIO(school.teacher.client.get(address).text)))
        for address in (f"{school.course}/gradebook.csv", f"{test}/parts.csv")
    )
    assert (book[0][4], book[1][4], school.gradebook()["Ana"]) == ("Test (out of 5)", "4.0", ["80.0%", "4"])
    assert sum(float(row[10]) for row in parts[1:] if row[-1] == "yes") == 4
    assert (
        ana.page(attempt).find(id="score").text == school.teacher.page(f"{test}{attempt}").find(id="score").text == "4"
    )
    school.teacher.post(f"{test}/void", {"restore": 1})
    assert school.gradebook()["Ana"][1] == "6"


def test_names_and_answers_stay_text_in_a_spreadsheet(school):
    test = school.assign()
    school.sit(school.new_student("eve", "=1+1"), test, first="@SUM(A1)")
    row = list(csv.reader(io.StringIO(school.teacher.client.get(f"{test}/parts.csv").text)))[1]
    assert (row[0], row[8]) == ("'=1+1", "'@SUM(A1)")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(school.teacher.client.get(f"{test}/parts.xlsx").data))
    sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
    assert sheet.to_python()[1][0::8] == ["=1+1", "@SUM(A1)"]


def test_queries_do_not_grow_with_the_class(app, school, ana):
    test = school.assign()
    school.sit(ana, test)
    statements = []
    event.listen(engine_of(app), "before_cursor_execute", lambda *details: statements.append(details[2]))

    def queries():
        statements.clear()
        for address in (f"{school.course}/gradebook", f"{test}/analysis", test):
            school.teacher.page(address)
        return len(statements)

    few = queries()
    for name in ("ben", "cy", "di"):
        school.sit(school.new_student(name), test)
    assert queries() == few
