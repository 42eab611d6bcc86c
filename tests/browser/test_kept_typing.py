"""No form drops what was typed to a lost network or a change of sign-in."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_of
from tests.browser.test_class_test import fill, press
from tests.browser.test_every_page import PHONE, signed_in_as
from tests.lti.campus import Campus
from tests.web.school import PASSWORD
from tests.web.visitor import Visitor


def sign_in_elsewhere(app, page, site, username):
    """As another tab would. With no username, it signs out."""
    page.context.clear_cookies()
    if username:
        visitor = Visitor(app)
        visitor.enter("/sign-in", username=username, password=PASSWORD)
        page.context.add_cookies(
            [{"name": "quizapp", "value": visitor.client.get_cookie("quizapp").value, "url": site}]
        )


def builder(school):
    return school.teacher, "teacher", school.build_paper("pearson"), "#instructions"


def grid(school):
    school.new_student("ana")
    papers = school.print_papers(kind="moodle")
    school.make_files()
    address = school.teacher.post(papers, {"course": school.course.split("/")[2]}).location
    return school.teacher, "teacher", address, "[inputmode=decimal]"


def roster(school):
    return school.teacher, "teacher", f"{school.course}/students", "#pasted"


def settings(school):
    return school.teacher, "teacher", f"{school.assign()}/settings", "#title"


def ruling(school):
    test = school.assign()
    return school.teacher, "teacher", test + school.sit(school.new_student("ana"), test), "#comment"


def query(school):
    ana = school.new_student("ana")
    return ana, "ana", school.sit(ana, school.assign(release="on_submit")) + "?q=1", "[name=note]"


@pytest.mark.parametrize("form", [builder, roster, settings, ruling, query])
def test_a_form_waits_for_the_network_and_its_own_account(app, school, site, new_page, form):
    school.new_teacher("other")
    visitor, username, address, selector = form(school)
    page = signed_in_as(visitor, new_page, site, viewport=PHONE)
    page.goto(site + address)
    page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    box, notice = page.locator(selector).first, page.locator("#not-sent")
    button = page.locator("form", has=page.locator(selector)).locator("button").first
    box.fill("Zora Kept")
    page.context.set_offline(True)
    button.click()
    expect(notice).to_contain_text("cannot be reached")
    expect(notice).to_be_in_viewport()
    page.context.set_offline(False)
    for who, said in ((None, "signed out"), ("other", "Somebody else")):
        sign_in_elsewhere(app, page, site, who)
        button.click()
        expect(notice).to_contain_text(said)
    expect(box).to_have_value("Zora Kept")
    sign_in_elsewhere(app, page, site, username)
    with page.expect_navigation() as arrival:
        button.click()
    assert arrival.value.ok and "Zora Kept" in arrival.value.text()
    expect(notice).to_be_hidden()


def test_a_roster_that_is_carried_by_its_preview_is_kept_and_warns_before_leaving(app, school, site, new_page):
    page, warnings = signed_in_as(school.teacher, new_page, site, viewport=PHONE), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.goto(f"{site}{school.course}/students")
    fill(page, pasted="Zora Kept")
    with page.expect_navigation():
        press(page, "Preview")
    sign_in_elsewhere(app, page, site, None)
    press(page, "Import")
    expect(page.locator("#not-sent")).to_contain_text("signed out")
    assert faults_of(page) == []
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Account").click(no_wait_after=True)
    sign_in_elsewhere(app, page, site, "teacher")
    with page.expect_navigation():
        press(page, "Import")
    assert "Zora Kept" in school.teacher.text(f"{school.course}/students") and warnings == ["beforeunload"]


def test_the_editor_keeps_its_place_and_leads_to_signing_in(app, school, site, new_page):
    page = signed_in_as(school.teacher, new_page, site, viewport=PHONE)
    page.goto(site + school.write_question())
    box, state = page.locator("#a-answer1-label"), page.locator("#save-state")
    box.fill("Zora")
    box.press("Enter")
    expect(state).to_have_text("Draft saved")
    expect(box).to_be_focused()
    sign_in_elsewhere(app, page, site, None)
    box.fill("Zora Kept")
    box.press("Enter")
    with page.expect_popup() as other_tab:
        state.get_by_role("link", name="Sign in again in another tab").click()
    expect(other_tab.value.locator("h1")).to_have_text("Sign in")
    expect(box).to_have_value("Zora Kept")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_form_for_an_lms_waits_for_the_network_and_needs_no_sign_in(school, site, page, new_lms):
    campus = Campus(school, new_lms())
    campus.connect()
    page.goto(site + campus.in_a_frame().at.replace("choose", "new/exam"))
    fill(page, title="Zora Kept")
    page.context.set_offline(True)
    press(page, "Preview")
    expect(page.locator("#not-sent")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    with page.expect_navigation():
        press(page, "Preview")
    expect(page.locator("#title")).to_have_value("Zora Kept")


def test_signing_in_and_sitting_an_exam_ask_nothing_first(school, site, page):
    school.new_student("ana")
    test, asked = school.assign(room_code="owl"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}{test}/start")
    fill(page, username="ana", password=PASSWORD)
    press(page, "Sign in")
    fill(page, room_code="owl")
    press(page, "Start")
    page.locator("[data-part]").first.fill("1")
    expect(page.locator("#save-state")).to_have_text("Saved")
    attempt = page.url.split("?")[0]
    page.goto(f"{attempt}/summary")
    with page.expect_navigation():
        page.get_by_role("button", name="Hand in").click()
    assert "1 finished" in school.teacher.text(test)
    assert not [address for address in asked if address.endswith("/sender")]


@pytest.mark.chromium_only("Playwright cannot turn off the scripts of Firefox")
@pytest.mark.parametrize(("form", "typed"), [(builder, "Zora\nKept"), (grid, "1.5"), (roster, "Zora Kept")])
def test_with_scripts_off_what_was_typed_outlasts_signing_out(app, school, site, new_page, form, typed):
    visitor, username, address, selector = form(school)
    page = signed_in_as(visitor, new_page, site, java_script_enabled=False)
    page.goto(site + address)
    box = page.locator(selector).first
    box.fill(typed)
    sign_in_elsewhere(app, page, site, None)
    page.locator("form", has=page.locator(selector)).locator("button").first.click()
    expect(page.locator("main")).to_contain_text("First sign in again in another tab")
    sign_in_elsewhere(app, page, site, username)
    press(page, "Carry on")
    press(page, "Send it")
    if form is roster:
        expect(page.locator("#preview")).to_contain_text(typed)
    else:
        expect(box).to_have_value(typed)


def test_a_form_that_was_held_under_another_account_can_be_sent_by_its_own(app, school, site, new_page):
    page = signed_in_as(school.new_student("ana"), new_page, site, viewport=PHONE)
    school.new_student("ben")
    page.goto(f"{site}{school.assign(room_code='owl')}/start")
    fill(page, room_code="owl")
    for username, button in (("ben", "Start"), ("ana", "Send it")):
        sign_in_elsewhere(app, page, site, username)
        press(page, button)
        expect(page.locator("#held-form strong")).to_contain_text(username)
    press(page, "Send it")
    expect(page.locator("#answers")).to_be_visible()


def test_a_form_that_is_sent_again_with_a_renewed_token_acts_once(school, monkeypatch):
    form = school.teacher.form("/classes")
    first = form.send(name="Twice")
    later = int(time.time()) + 5
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda signer: later)
    token = school.teacher.client.get("/sender").json["token"]
    assert token != form.value("csrf_token")
    assert first.status_code == 303 and form.send(name="Twice", csrf_token=token).location == first.location


def test_a_form_from_a_sign_in_that_was_ended_elsewhere_says_that_it_was_not_done(app, school):
    form = school.teacher.form("/classes")
    school.teacher.after_restart(app).post("/sign-out")
    assert "that was not done" in school.teacher.text(form.send(name="Late").location)


def test_a_checkbox_is_described(school, site, new_page):
    papers = school.print_papers(kind="moodle")
    school.make_files()
    grid = school.teacher.post(papers, {"course": school.course.split("/")[2]}).location
    page = signed_in_as(school.teacher, new_page, site)
    page.goto(f"{site}/assignments/{grid.split('/')[2]}/settings")
    box = page.get_by_label("A student with no marks gets 0", exact=True)
    expect(box).to_have_accessible_description(
        "This applies once the marks are released. Untick it to leave the paper out of their term mark."
    )


def test_the_real_server_says_who_is_sending(school, served, new_page):
    site = f"http://127.0.0.1:{served.port}"
    page = signed_in_as(school.teacher, new_page, site)
    page.goto(f"{site}{school.course}/students")
    fill(page, pasted="Zora Kept")
    with page.expect_response("**/sender"):
        press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Zora Kept")
