"""A student who is in the classes of two teachers."""

import pytest

from tests.web.visitor import Form, soup


@pytest.fixture
def other(school, ana):
    """A teacher whose class Ana joins later."""
    teacher = school.new_teacher("other")
    teacher.course = school.new_class("Club", teacher)
    teacher.code, teacher.ana = teacher.page(teacher.course).code.text, f"{teacher.course}/students/{ana.id}"
    school.clock.advance(minutes=1)
    ana.post("/classes/join", {"code": teacher.code})
    return teacher


def details(school, student):
    return school.teacher.form(f"{school.course}/students/{student.id}", "#details")


@pytest.mark.parametrize("change", [{"name": "Anna"}, {"username": "anna"}, {"extra_time": "300"}])
def test_only_the_first_classes_teachers_change_what_applies_in_every_class(school, ana, other, change):
    (field, value), form = *change.items(), other.form(other.ana, "#details")
    refusal = form.send(change)
    assert refusal.status_code == 409 and "only Teacher (teacher) can change" in refusal.text
    assert details(school, ana).value(field) != value and form.page.find(id=field).has_attr("readonly")
    assert details(school, ana).send(change).status_code == 303 and details(school, ana).value(field) == value


def test_a_later_teacher_still_changes_what_is_their_own(school, ana, other):
    details(school, ana).send(extra_time="25")
    assert other.form(other.ana, "#details").send(group="B").status_code == 303
    address = f"{other.course}/students/change"
    for change, status in (({f"name-{ana.id}": "Anna"}, 409), ({f"group-{ana.id}": "C"}, 303)):
        many = Form(other, soup(other.post(address, {"action": "edit", "who": ana.id})), address, "main form")
        assert many.send(change).status_code == status
    form = other.form(other.ana, "#details")
    assert [form.value(each) for each in ("name", "group", "extra_time")] == ["Ana", "C", "25"]


@pytest.mark.parametrize("ending", ["removed", "archived"])
def test_the_account_passes_on_when_the_first_class_ends(school, ana, other, ending):
    if ending == "removed":
        school.change("remove", ana)
    else:
        school.teacher.form(f"{school.course}/settings").send(archived="y")
    assert other.form(other.ana, "#details").send(extra_time="25").status_code == 303


def test_a_merge_brings_no_extra_time_into_another_teachers_class(school, ana, other):
    double = school.new_student("ana2", code=other.code)
    other.form(f"{other.course}/students/{double.id}", "#details").send(extra_time="300")
    assert other.insist(f"{other.ana}/merge", {"other": double.id}).status_code == 409
    address = f"{other.course}/students/{double.id}"
    Form(other, soup(other.form(address, "#details").send(extra_time="0")), f"{address}/details", "#ask").send()
    assert other.insist(f"{other.ana}/merge", {"other": double.id}).status_code == 303


def test_any_of_their_teachers_resets_a_password_but_not_during_anothers_test(school, ana, other):
    attempt = school.start(ana, school.assign())
    refusal = other.insist(f"{other.ana}/reset")
    assert refusal.status_code == 409 and ana.client.get(attempt).status_code == 200
    assert soup(school.teacher.post(f"{school.course}/students/{ana.id}/reset")).select("#ask")
    ana.submit(attempt, {"anyway": ""})
    assert "their work for these teachers (1): Teacher (teacher)." in other.post(f"{other.ana}/reset").text
    assert "/cards/" in other.confirm(f"{other.ana}/reset").location
