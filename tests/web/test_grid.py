"""Marks from paper."""

from types import SimpleNamespace

import pytest

from tests.web.test_papers import printed
from tests.web.visitor import Form, soup


@pytest.fixture
def paper(school):
    ana, ben = school.new_student("ana"), school.new_student("ben")
    address, variants = printed(school, kind="moodle")
    school.clock.advance(minutes=1)
    grid = school.teacher.post(address, {"course": school.course.split("/")[2]}).location
    return SimpleNamespace(
        ana=ana,
        a=ana.id,
        b=ben.id,
        variants=variants,
        grid=grid,
        test=grid.removesuffix("/marks"),
        open=lambda query="": school.teacher.form(grid + query, "#marks"),
    )


def test_a_bad_cell_is_kept_for_mending_and_the_rest_are_saved(school, paper):
    again = paper.open().after(
        {f"{paper.a}-1": "1,5", f"{paper.a}-2": "40", f"{paper.b}-1": "2/2", f"{paper.b}-2": "4/5"}
    )
    assert "typed as “40”: 40 is too many" in again.text and again.value(f"{paper.a}-2") == "40"
    assert [marks[1] for marks in school.gradebook().values()] == ["1½*", "6"]
    again.send({f"{paper.a}-2": "4"})
    assert school.gradebook()["Ana"] == ["78.6%", "5½"]
    assert "5½" not in paper.ana.text("/") + paper.ana.text("/classes") + paper.ana.text("/history")


def test_an_empty_cell_is_not_a_zero(school, paper):
    paper.open().send({f"{paper.a}-1": "2"})
    assert paper.open().value(f"{paper.a}-2") == "" and school.gradebook()["Ana"][1] == "2*"
    assert "once the first script is marked" in school.teacher.text(f"{paper.test}/analysis")
    paper.open().send({f"{paper.a}-2": "0"})
    assert school.gradebook()["Ana"][1] == "2"
    paper.open().send({f"{paper.a}-1": ""})
    assert school.gradebook()["Ana"][1] == "0*"


def test_a_variant_code_is_kept_with_no_marks_and_gives_the_student_their_solutions(school, paper):
    variant = paper.variants[1]
    paper.open().send({f"{paper.a}-code": variant.code.lower()})
    assert paper.open().value(f"{paper.a}-code") == variant.code and school.gradebook()["Ana"][1] == "–"
    paper.open().send({f"{paper.a}-1": "1"})
    school.teacher.confirm(f"{paper.test}/release")
    script = paper.ana.page(f"{paper.test}/start").find("a", string="See your result")["href"]
    assert variant.questions[0].parts[0].key in paper.ana.text(f"{script}?q=1")
    assert "has not been entered yet" in paper.ana.text(f"{script}?q=2") and "– / 5" in paper.ana.text(script)
    paper.open().send({f"{paper.a}-1": ""})
    assert paper.open().value(f"{paper.a}-code") == variant.code and school.gradebook()["Ana"][1] == "missing"


def test_a_stale_tab_overwrites_nobody_until_it_is_sent_again(school, paper):
    stale = paper.open()
    paper.open().send({f"{paper.a}-1": "1", f"{paper.a}-2": "3", f"{paper.b}-1": "2"})
    again = stale.after({f"{paper.a}-1": "2", f"{paper.a}-2": "3", f"{paper.b}-2": "5"})
    assert "Cells not saved: 1" in again.text and "Somebody else has entered 1" in again.text
    assert [marks[1] for marks in school.gradebook().values()] == ["4", "7"]
    again.send()
    assert school.gradebook()["Ana"][1] == "5"


def test_a_deleted_students_row_goes_to_nobody(school, paper):
    stale = paper.open()
    school.teacher.confirm(f"{school.course}/students/change", {"action": "delete", "who": paper.b})
    school.new_student("cy")
    assert "no longer in the class" in stale.after({f"{paper.b}-1": "2"}).text
    assert school.gradebook()["Cy"][1] == "–"


def test_a_large_class_comes_in_pages_and_turning_one_saves_it(school, paper):
    roster = "\n".join(f"Student {number:03}" for number in range(150))
    school.teacher.form(f"{school.course}/students", "#roster").after(selector="main form", pasted=roster).send()
    onward = paper.open().send({f"{paper.a}-1": "2", "page": "2"}).location
    second = Form(school.teacher, soup(school.teacher.client.get(onward)), onward, "#marks")
    assert len(second.page.select("tbody tr")) == 52 and school.gradebook()["Ana"][1] == "2*"


def test_the_settings_of_a_paper_can_be_saved(school, paper):
    assert school.teacher.form(f"{paper.test}/settings").send(title="Final", weight="3").status_code == 303
    assert "Final (7) weight 3" in school.teacher.text(f"{school.course}/gradebook")
