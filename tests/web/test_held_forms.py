"""With scripts off, a form that is sent after signing out keeps what was typed."""

import io

import pytest

from tests.web.school import PASSWORD
from tests.web.visitor import Form, soup, typed_at

FROM_OUR_PAGE = {"HTTP_ORIGIN": "http://localhost", "HTTP_ACCEPT": "text/html,*/*;q=0.8"}


def sign_out(app, visitor, *, elsewhere):
    (visitor.after_restart(app) if elsewhere else visitor).enter("/sign-out")
    visitor.client.environ_base |= FROM_OUR_PAGE
    visitor.token = None


def sent_once_signed_in(held, username):
    held.visitor.enter("/sign-in", username=username, password=PASSWORD)
    ready = held.after()
    assert f"signed in as {username.title()} ({username})" in ready.text
    return ready


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_teachers_form_waits_for_them_and_then_acts_once(app, school, elsewhere):
    form = school.teacher.form("/classes")
    sign_out(app, school.teacher, elsewhere=elsewhere)
    held = form.after({"name": 'Kept <"&>'}, "#held-form").after()
    assert "You are signed out" in held.text
    ready = sent_once_signed_in(held, "teacher")
    assert ready.send().location == ready.send().location
    assert school.teacher.text("/classes").count('Kept <"&>') == 1


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_students_answer_waits_too(app, school, ana, elsewhere):
    attempt = school.start(ana, school.assign())
    form = ana.form(attempt, "#answers")
    sign_out(app, ana, elsewhere=elsewhere)
    sent_once_signed_in(form.after({"answer-answer": "It rises.", "goto": "2"}, "#held-form"), "ana").send()
    assert typed_at(app, attempt) == {"answer": "It rises."}


def test_an_answer_that_a_classmate_sends_is_held_again_for_its_owner(app, school, ana, ben):
    attempt = school.start(ana, school.assign())
    form = ana.form(attempt, "#answers")
    sign_out(app, ana, elsewhere=False)
    refused = sent_once_signed_in(form.after({"answer-answer": "It rises.", "goto": "2"}, "#held-form"), "ben").after()
    assert "That account cannot send it" in refused.text and typed_at(app, attempt) == {}
    sent_once_signed_in(refused, "ana").send()
    assert typed_at(app, attempt) == {"answer": "It rises."}


@pytest.mark.parametrize("sender", ["ana", "other"])
def test_a_question_that_somebody_else_sends_is_held_again_and_not_made_theirs(app, school, ana, sender):
    other, question = school.new_teacher("other"), school.write_question()
    form = school.teacher.form(question, "#editor")
    sign_out(app, school.teacher, elsewhere=False)
    refused = sent_once_signed_in(form.after({"about-title": "Zora"}, "#held-form"), sender).after()
    assert "That account cannot send it" in refused.text and "Zora" not in other.text("/questions")
    assert sent_once_signed_in(refused, "teacher").send().location == question
    assert "Zora" in school.teacher.text("/questions")


@pytest.mark.parametrize("public", ["https://quiz.example.org", "https://quiz.example.org:8443"])
def test_a_form_is_held_behind_a_proxy(new_app, data_folder, public):
    environ = FROM_OUR_PAGE | {"HTTP_ORIGIN": public}
    client = new_app(PUBLIC_URL=public).test_client()
    reply = client.post("http://quiz.example.org/classes", data={"name": "Zora"}, environ_overrides=environ)
    assert soup(reply).select_one("#held-form [name=name]")["value"] == "Zora"


def test_a_file_is_asked_for_again(app, school):
    form = school.teacher.form(f"{school.course}/students", "#roster")
    sign_out(app, school.teacher, elsewhere=False)
    held = Form(school.teacher, soup(form.send(file=(io.BytesIO(b"Zora"), "list.csv"))), "", "#held-form")
    assert "choose list.csv again" in held.text and held.page.select("[type=file][name=file][required]")


@pytest.mark.parametrize("meanwhile", [None, "ana"])
def test_a_table_that_only_a_teacher_may_send_waits_for_a_reload(app, school, ana, meanwhile):
    form, table = school.teacher.form("/data"), "x,y\n" + f"1,2{' ' * 1000}\n" * 1000
    sign_out(app, school.teacher, elsewhere=False)
    if meanwhile:
        school.teacher.enter("/sign-in", username=meanwhile, password=PASSWORD)
    reply = form.send(pasted=table)
    assert reply.status_code == 413 and "reload this page" in soup(reply).find(id="unread").text
    school.teacher.enter("/sign-in", username="teacher", password=PASSWORD)
    assert form.after({"pasted": table}, "#held-form").value("pasted") == table


@pytest.mark.parametrize(("address", "status"), [("/classes", 413), ("/nowhere", 404)])
def test_a_form_that_nobody_may_send_is_not_held(school, address, status):
    reply = school.teacher.client.post(address, data={"name": "a" * 1_000_000}, environ_overrides=FROM_OUR_PAGE)
    assert reply.status_code == status and "Not sent yet" not in reply.text


@pytest.mark.parametrize(
    ("address", "field", "origin"),
    [
        ("/account", "password", "http://localhost"),
        ("/account/link", "password", "http://localhost"),
        ("/classes", "name", "http://other.invalid"),
        ("/classes", "name", "null"),
    ],
)
def test_no_password_is_held_and_no_form_from_another_site(school, address, field, origin):
    environ = FROM_OUR_PAGE | {"HTTP_ORIGIN": origin}
    reply = school.teacher.client.post(address, data={field: "Secret"}, environ_overrides=environ)
    assert reply.status_code == 400 and "Secret" not in reply.text
