"""Text that is typed with no network, and pages that lose it."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_autosave import expect_saved
from tests.browser.test_class_test import press
from tests.browser.visitors import open_as
from tests.web.test_shared_students import holder_of, new_card, unlocking
from tests.web.visitor import Visitor, stored, typed_at


@pytest.fixture
def ana(school):
    return school.new_student("ana")


def type_offline_and_close(page, box, text):
    """Returns a new tab of the same browser, which is online again."""
    expect_saved(page)
    context = page.context
    context.set_offline(True)
    page.fill(box, text)
    expect(page.locator("#save-state")).to_have_text("Not saved")
    page.close()
    context.set_offline(False)
    return context.new_page()


def test_text_that_a_lock_refuses_is_sent_once_the_class_is_unlocked(app, school, site, page, ana):
    other = school.new_teacher("other")
    club = school.new_class("Club", other)
    ana.post("/classes/join", {"code": other.page(club).code.text})
    attempt = school.start(ana, school.assign(kind="homework"), position=1)
    open_as(ana, page, site + attempt)
    page = type_offline_and_close(page, "#answer-answer", "It rises.")
    with page.expect_response("**/save?q=1") as refused:
        open_as(holder_of(app, new_card(other, f"{club}/students/{ana.id}/reset")), page, site + attempt)
    assert refused.value.status == 423 and typed_at(app, attempt) == {}
    unlocking(school).send()
    with page.expect_response("**/save?q=1"):
        page.goto(f"{site}/classes")
    assert typed_at(app, attempt) == {"answer": "It rises."}


@pytest.mark.parametrize("returns_to", ["?q=1", "/summary"])
def test_text_left_in_another_question_is_sent_before_handing_in(app, school, site, page, ana, returns_to):
    attempt = school.start(ana, school.assign())
    open_as(ana, page, f"{site}{attempt}?q=2")
    page = type_offline_and_close(page, "#answer-sxx", "12.5")
    page.goto(site + attempt + returns_to)
    if returns_to == "?q=1":
        press(page, "Finish…")
    expect(page.locator(".rows li").nth(1)).to_contain_text("left blank")
    press(page, "Hand in")
    expect(page.get_by_role("heading", name="Handed in")).to_be_visible()
    assert typed_at(app, attempt, 2) == {"sxx": "12.5"}


def test_no_page_says_saved_while_another_question_is_not(school, site, page, ana):
    attempt = school.start(ana, school.assign())
    open_as(ana, page, f"{site}{attempt}?q=2")
    page = type_offline_and_close(page, "#answer-sxx", "12.5")
    page.route("**/save?q=2", lambda route: route.abort())
    page.goto(site + attempt)
    expect(page.locator("#save-state")).to_have_text("Not saved")
    page.unroute("**/save?q=2")
    expect_saved(page)


def test_text_left_until_after_the_close_reaches_the_teacher(app, school, site, page, ana, clock):
    test = school.assign()
    attempt = school.start(ana, test)
    open_as(ana, page, site + attempt)
    page = type_offline_and_close(page, "#answer-answer", "Typed on the train.")
    clock.advance(hours=1)
    page.goto(site + attempt)
    expect(page.locator("#late-text")).to_contain_text("Typed on the train.")
    assert "Typed on the train." in school.teacher.text(f"{test}/late")
    assert page.evaluate("localStorage.length") == 0


def test_newer_text_wins_after_the_devices_clock_is_set_back(app, site, page):
    app.config["CLOCK"] = lambda: datetime.now(UTC)
    guest = Visitor(app)
    attempt = guest.start("interpret-slope")
    page.clock.install()
    open_as(guest, page, site + attempt)
    expect_saved(page)
    guest.save(attempt, answer="older, from the phone")
    saved_at = stored(app, attempt, lambda found: found.items[0].answers["answer"].edited_at)
    page.clock.set_system_time(datetime.now(UTC) - timedelta(hours=1))
    # The page's idea of the time trails the server's by as long as it took to load.
    page.clock.run_for(round((time.time() - saved_at.timestamp() + 30) * 1000))
    page.fill("#answer-answer", "newer")
    expect_saved(page)
    assert typed_at(app, attempt) == {"answer": "newer"}


def test_a_failure_to_save_does_not_cover_the_data_on_a_phone(app, site, new_page):
    guest, page = Visitor(app), new_page(viewport={"width": 360, "height": 640})
    open_as(guest, page, site + guest.start("pearson", timed="on"))
    page.route("**/save*", lambda route: route.fulfill(status=404))
    page.fill("#answer-pearson_r", "0.5")
    expect(page.locator("#save-advice")).to_contain_text("signed out")
    bar, data, advice = (page.locator(each).bounding_box() for each in (".status-bar", ".pinned", "#save-advice"))
    assert bar["y"] + bar["height"] <= data["y"] + 1 and data["y"] + data["height"] <= advice["y"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_live_view_updates_around_the_focus_and_says_when_it_cannot(school, site, page, ana):
    test = school.assign()
    page.clock.install()
    open_as(school.teacher, page, site + test)
    link = page.get_by_role("link", name="Change")
    link.focus()
    school.start(ana, test)
    page.clock.run_for(5000)
    expect(page.locator("#live .stats")).to_contain_text("1 writing")
    expect(link).to_be_focused()
    page.context.set_offline(True)
    page.clock.run_for(5000)
    expect(page.locator("#live-trouble")).to_contain_text("Not updating")
    page.context.set_offline(False)
    page.clock.run_for(5000)
    expect(page.locator("#live-trouble")).to_be_empty()
