"""What holds for every form: it acts once, acts on what its page showed, and asks before what cannot be undone."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path

import pytest
from sqlalchemy import func, select

import quizapp
from quizapp.database import Model, db
from quizapp.server.background import tidy_up
from tests.site.databases import sql
from tests.web.school import PASSWORD, QUESTIONS, TERMS
from tests.web.visitor import Form, Visitor, soup

# Each of these does the same however often it is sent, and its own tests show that.
REPEATABLE = {
    "attempts.save",
    "attempts.submit",
    "attempts.guide",
    "sitting.start",
    "practice.redo",
    "practice.start",
    "practice.mock",
}
REPEATABLE |= {"accounts.sign_in", "accounts.sign_out", "editor.autosave", "editor.preview"}
REPEATABLE |= {"linking.connect", "linking.choose", "linking.new", "linking.tie"}


def rows_in(app, table):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(Model.metadata.tables[table]))


def one_of_each(school):
    things = {"course": school.course, "student": school.new_student("ana").id, "test": school.assign()}
    return things | {
        "papers": school.print_papers(),
        "data": school.save_data(),
        "own": school.write_question(),
        "built": school.build_paper("pearson"),
    }


def click_twice(app, form, fields):
    """Both requests leave with the same cookie. Returns the browser as the second reply leaves it, and both replies."""
    forms = [copy(form), copy(form)]
    for each in forms:
        each.visitor = form.visitor.after_restart(app)
    with ThreadPoolExecutor(2) as pool:
        return forms[1].visitor, list(pool.map(lambda each: each.send(fields), forms))


def test_every_form_carries_a_key_and_every_view_that_is_spared_it_is_listed(app):
    assert {name for name, view in app.view_functions.items() if hasattr(view, "repeatable")} == REPEATABLE
    for template in Path(quizapp.__file__).parent.rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text("utf-8"), re.DOTALL):
            assert re.search(r"csrf\(\)|forms\.start\(", form), template


@pytest.mark.parametrize(
    ("table", "address", "selector", "fields"),
    [
        ("courses", "/classes", "main form", {"name": "Twice"}),
        (
            "assignments",
            "{course}/assignments/new?kind=exam",
            "main form",
            TERMS | QUESTIONS | {"title": "Twice", "create": ""},
        ),
        ("paper_sets", "/papers/new", "main form", QUESTIONS | {"title": "Twice", "create": ""}),
        ("courses", "{course}/copy", "main form", {}),
        ("assignments", "{test}/copy", "main form", {}),
        ("paper_sets", "{papers}/copy", "main form", {}),
        ("datasets", "{data}/copy", "main form", {}),
        ("questions", "/questions", "main form", {}),
        ("questions", "{own}/copy", "main form", {}),
        ("built_papers", "/builder/new", "main form", {}),
        ("built_papers", "{built}/copy", "main form", {}),
        ("tickets", "/account", "[action='/invitations']", {}),
    ],
)
def test_a_double_click_makes_one_and_a_fresh_page_makes_another(app, school, table, address, selector, fields):
    address, before = address.format(**one_of_each(school)), rows_in(app, table)
    _, replies = click_twice(app, school.teacher.form(address, selector), fields)
    assert [reply.status_code for reply in replies] == [303, 303] and replies[0].location == replies[1].location
    assert rows_in(app, table) == before + 1
    again = school.teacher.form(address, selector)
    school.teacher.insist(again.action, again.fields | fields)
    assert rows_in(app, table) == before + 2


def test_a_double_click_on_import_shows_cards_that_work(app, school):
    preview = school.teacher.form(f"{school.course}/students", "#roster").after(selector="#preview", pasted="Ana Silva")
    teacher, replies = click_twice(app, preview, {})
    first, second = ([code.text for code in teacher.page(reply.location).select(".ticket code")] for reply in replies)
    assert first == second and len(school.gradebook()) == 1
    assert Visitor(app).enter("/card", username=first[0], code=first[1], password=PASSWORD).status_code == 303
    assert first[1] not in teacher.text(replies[0].location)


def test_a_double_click_saves_one_dataset_and_deleting_it_asks_first(app, school):
    form = school.teacher.form("/data").after(pasted="x,y\n1,2\n2,5\n3,4\n4,8")
    _, (reply, _) = click_twice(app, form, {})
    assert "cannot be undone" in school.teacher.post(f"{reply.location}/delete").text
    assert rows_in(app, "datasets") == 1
    school.teacher.confirm(f"{reply.location}/delete")
    assert rows_in(app, "datasets") == 0


def test_a_double_click_on_register_signs_in(app):
    form = Visitor(app).form("/register")
    browser, _ = click_twice(app, form, {"name": "Ana", "username": "ana", "password": PASSWORD})
    assert "signed in as ana" in browser.text("/account")


def test_a_form_that_was_refused_can_be_mended_and_one_sent_again_later_says_so(app, school, clock):
    form = school.teacher.form("/classes")
    assert [form.send(name=name).status_code for name in ("", "", "Mended")] == [422, 422, 303]
    clock.advance(minutes=1)
    assert "already been sent" in school.teacher.text(form.send(name="Mended").location)
    assert rows_in(app, "courses") == 2
    clock.advance(days=2)
    with app.app_context():
        tidy_up(clock())
    assert rows_in(app, "receipts") == 0


def test_a_form_whose_first_sending_never_finished_is_refused_without_waiting(app, clock, monkeypatch):
    form = Visitor(app).form("/register")
    monkeypatch.setattr("quizapp.web.once.close_receipt", lambda *_: None)
    form.send(name="Ana", username="", password=PASSWORD)
    clock.advance(seconds=11)
    monkeypatch.setattr("quizapp.web.once._POLL_SECONDS", None)
    assert "already sent, and has not finished" in form.send(name="Ana", username="", password=PASSWORD).text


@pytest.mark.parametrize(
    ("address", "selector", "theirs", "mine"),
    [
        ("{course}/settings", "main form", {"name": "Renamed"}, {"best_of": "3"}),
        ("{course}/settings", "main form", {"topics": ["ranks"]}, {"best_of": "3"}),
        ("{test}/settings", "main form", {"closes_at": "2027-03-01T12:00"}, {"title": "Mine"}),
        ("{test}/settings", "main form", {"closes_practice": "y"}, {"weight": "2.5"}),
        ("{test}/students/{student}", "main form", {"extra_minutes": "20"}, {"extra_attempts": "1"}),
        ("{test}/settings", "main form", {"students": ["2"]}, {"late_days": "2"}),
        ("{test}/students/{student}", "main form", {"closes_at": "2027-03-02T12:00"}, {"extra_attempts": "1"}),
        ("{course}/students/{student}", "#details", {"extra_time": "25"}, {"name": "Anna"}),
        ("{course}/students/{student}", "#details", {"group": "B"}, {"student_number": "007"}),
    ],
)
def test_a_stale_form_says_so_keeps_what_was_typed_and_undoes_nothing(school, address, selector, theirs, mine):
    address = address.format(course=school.course, test=school.assign(), student=school.new_student("ana").id)
    stale = school.teacher.form(address, selector)
    assert school.teacher.form(address, selector).send(theirs).status_code == 303
    again = stale.after(mine)
    assert "changed elsewhere" in again.text
    assert again.send().status_code == 303
    stored = school.teacher.form(address, selector)
    for name, value in (theirs | mine).items():
        assert stored.fields[name] in (value, [value])


@pytest.mark.parametrize(
    ("thing", "table", "renaming", "field", "listing"),
    [
        ("course", "courses", "settings", "name", "/classes"),
        ("test", "assignments", "settings", "title", "{course}"),
        ("papers", "paper_sets", "rename", "title", "/papers"),
        ("data", "datasets", "rename", "title", "/data"),
    ],
)
def test_whatever_a_teacher_makes_can_be_renamed_copied_and_deleted(
    app, school, thing, table, renaming, field, listing
):
    things, teacher = one_of_each(school), school.teacher
    address, listing = things[thing], listing.format(**things)
    stale = teacher.form(f"{address}/{renaming}")
    assert teacher.form(f"{address}/{renaming}").send({field: "<b>Mended</b>"}).status_code == 303
    assert "changed elsewhere" in stale.after({field: "Mine"}).text
    copy = teacher.form(f"{address}/copy").send().location
    assert "cannot be undone" in teacher.post(f"{address}/delete").text and rows_in(app, table) == 2
    teacher.confirm(f"{address}/delete")
    assert teacher.client.get(address).status_code == 404 and rows_in(app, table) == 1
    assert "<b>Mended</b> (copy)" in teacher.text(listing) and "<b>Mended</b> (copy)" in teacher.text(copy)


def test_a_clash_in_one_field_shows_both_values(school):
    address = f"{school.course}/settings"
    stale = school.teacher.form(address)
    school.teacher.form(address).send(name="Theirs")
    again = stale.after(name="Mine")
    assert "to Theirs" in again.text and again.value("name") == "Mine"


def test_releasing_names_who_is_writing_and_asks_again_if_that_changes(school):
    test, ana, ben = school.assign(), school.new_student("ana"), school.new_student("ben")
    school.start(ana, test)
    question = Form(school.teacher, soup(school.teacher.post(f"{test}/release")), "", "#ask")
    assert "Still writing (1): Ana (ana)." in question.text and "start an attempt (1): Ben (ben)." in question.text
    school.start(ben, test)
    again = question.after()
    assert "Still writing (2)" in again.text and "are released" not in school.teacher.text(test)
    again.send()
    assert "are released" in school.teacher.text(test)


def test_an_empty_review_offers_to_release_held_marks(school):
    test = school.assign(release="by_teacher")
    school.teacher.insist(school.teacher.form(f"{test}/review", "form:has(#release)").action)
    assert "are released" in school.teacher.text(test)
    assert "Release marks" not in school.teacher.text(f"{test}/review")


def test_going_back_to_mend_new_work_asks_before_setting_it_twice(app, school):
    school.assign()
    assert "already has work called “Test”" in school.try_to_assign(minutes=30).text
    assert rows_in(app, "assignments") == 1
    assert school.try_to_assign(title="Another").status_code == 303


def test_every_class_that_would_get_the_work_twice_is_named(app, school, second):
    test, other = school.assign(), second.split("/")[2]
    school.assign(course=second, title="Quiz")
    said = "Second already has work called “Quiz”"
    assert said in school.try_to_assign(title="Quiz", also_for=other).text
    assert said in school.teacher.form(f"{test}/copy").send(title="Quiz", course=other).text
    assert rows_in(app, "assignments") == 2


def test_a_setting_that_would_release_the_marks_asks_too(school):
    test = school.assign()
    school.start(school.new_student("ana"), test)
    question = school.teacher.form(f"{test}/settings").after(selector="#ask", release="on_submit")
    assert "Still writing (1)" in question.text and "are released" not in school.teacher.text(test)


def test_namesakes_are_told_apart(school):
    test = school.assign()
    for username in ("sam", "sam2"):
        school.new_student(username, "Sam Lee")
    assert list(school.gradebook()) == ["Sam Lee (sam)", "Sam Lee (sam2)"] and "Sam Lee (sam2)" in school.teacher.text(
        test
    )


def test_a_deleted_students_forms_do_not_act_on_a_newcomer(school):
    ana = school.new_student("ana")
    address = f"{school.course}/students/{ana.id}"
    asked = (
        school.teacher.post(f"{school.course}/students/change", {"action": "delete", "who": ana.id}),
        school.teacher.post(f"{address}/reset"),
    )
    stale = [Form(school.teacher, soup(each), "", "#ask") for each in asked]
    school.change("delete", ana)
    assert school.new_student("ana").id != ana.id
    assert [form.send().status_code for form in stale] == [409, 404]


@pytest.mark.sqlite_only
def test_no_table_uses_an_id_twice(app):
    made = dict(sql(app.config["DATA_DIR"] / "quizapp.sqlite", "SELECT name, sql FROM sqlite_master"))
    with_ids = [name for name, table in Model.metadata.tables.items() if "id" in table.c and name != "heartbeat"]
    assert with_ids and [name for name in with_ids if "AUTOINCREMENT" not in made[name]] == []


def test_marks_are_written_one_way_on_a_page_and_a_persons_own_text_is_left(school):
    ana, ben, test = school.new_student("ana", "Ana 1½"), school.new_student("ben"), school.assign()
    school.teacher.form(f"{test}{school.sit(ana, test)}", "#ruling").send(score="½")
    assert school.gradebook()["Ana 1½"][1] == "5½"
    school.teacher.form(f"{test}{school.sit(ben, test)}", "#ruling").send(score="0.6")
    assert [marks[1] for marks in school.gradebook().values()] == ["5.5", "5.6"] and "Ana 1½" in school.gradebook()
