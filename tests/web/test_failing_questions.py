"""A question that cannot be made stops work from being set, and is explained wherever else it turns up."""

import pytest

from question_bank import InputError
from quizapp.web.access import anyone
from tests.web.school import OWN_QUESTION
from tests.web.test_habits import rows_in
from tests.web.test_housekeeping import id_of

# It passes its check, which cannot try every convention.
FRAGILE = OWN_QUESTION.replace('"whole(10, 30)"', '"round(1 / (course.weak_below - 0.25))"')
SAID = "“Ice creams and temperature” cannot be made"


@pytest.fixture
def paper(school):
    return school.build_paper("pearson", f"own-{id_of(school.write_question(FRAGILE))}")


@pytest.fixture
def unsuited(school, second):
    assert school.teacher.form(f"{second}/conventions").send(weak_below=0.25).status_code == 303
    return second


def test_it_is_not_set_or_previewed_for_a_class_that_it_fails_for(app, school, paper, unsuited):
    kind = f"exam&paper={id_of(paper)}"
    assert SAID in school.try_to_assign(kind, unsuited).text
    assert SAID in school.try_to_assign(kind, unsuited, create=[]).text
    assert SAID in school.try_to_assign(kind, also_for=id_of(unsuited)).text
    assert rows_in(app, "assignments") == 0


def test_it_does_not_get_in_by_a_copy_or_a_change_of_questions(app, school, paper, unsuited):
    exam, other = school.set_paper(paper), school.assign(course=unsuited)
    assert SAID in school.teacher.form(f"{exam}/copy").send(course=id_of(unsuited)).text
    assert SAID in school.teacher.form(f"{other}/questions?paper={id_of(paper)}").after(selector="#ask").send().text
    school.teacher.form(f"{school.course}/conventions").send(weak_below=0.25)
    assert SAID in school.teacher.form(f"{school.course}/copy").send().text
    assert (rows_in(app, "assignments"), rows_in(app, "courses")) == (2, 2)


@pytest.mark.parametrize(("kind", "position"), [("exam", 0), ("homework", 1)])
def test_if_it_fails_once_it_is_set_only_the_teacher_is_told_why(app, school, ana, monkeypatch, kind, position):
    def failing(*_):
        raise InputError("The formula of the key is at fault.")

    work = school.assign(kind=kind)
    monkeypatch.setattr("question_bank.bank.family.write_question", failing)
    refused = ana.post(f"{work}/start", {"position": position})
    assert refused.status_code == 422 and "Tell your teacher" in refused.text and "of the key" not in refused.text
    assert "of the key" in school.teacher.client.get(f"{work}/sample").text
    assert rows_in(app, "attempts") == 0


def test_the_page_for_a_fault_does_not_ask_somebody_to_sign_in_again(app, ana, monkeypatch):
    app.testing = False
    monkeypatch.setitem(app.view_functions, "classes.index", anyone(lambda: 1 / 0))
    fault = ana.client.get("/classes")
    assert fault.status_code == 500 and "on our side" in fault.text and "Sign in" not in fault.text
