from playwright.sync_api import expect

from tests.browser.test_class_test import fill, press
from tests.browser.visitors import open_as
from tests.web.school import PASSWORD


def test_a_jobs_files_appear_unasked_and_marks_are_entered_by_keyboard(school, site, page):
    ana, _ = school.new_student("ana"), school.new_student("ben")
    open_as(school.teacher, page, site + school.print_papers(kind="moodle"))
    expect(page.locator("progress")).to_be_visible()
    school.make_files(in_own_process=True)
    page.get_by_role("button", name="Enter marks").click()
    page.locator(f"#cell-{ana.id}-1").click()
    for key in ("2", "Enter", "1", "Tab", "3", "ArrowUp", "5"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Save the marks").click()
    expect(page.get_by_text("Cells saved: 4")).to_be_visible()
    assert {name: cells[1] for name, cells in school.gradebook().items()} == {"Ana": "7", "Ben": "4"}


def await_refresh(page):
    page.evaluate("document.getElementById('live').dataset.old = ''")
    expect(page.locator("#live[data-old]")).to_have_count(0)


def test_the_focus_and_a_chosen_class_outlast_a_refresh(school, site, page):
    school.new_class("Third")
    papers = school.print_papers(kind="moodle")
    school.make_files()
    school.teacher.post(papers, {"kind": "pdf"})
    open_as(school.teacher, page, site + papers)
    chosen = page.select_option("#course", label="Third")
    cancel = page.get_by_role("button", name="Cancel")
    cancel.focus()
    await_refresh(page)
    expect(cancel).to_be_focused()
    expect(page.locator("#course")).to_have_value(chosen[0])
    school.make_files()
    expect(page.locator("#live")).to_be_focused()


def test_a_page_of_marks_outlasts_a_dropped_network_and_a_new_sign_in(school, site, page):
    ana, papers = school.new_student("ana"), school.print_papers(kind="moodle")
    school.make_files(in_own_process=True)
    open_as(school.teacher, page, site + school.teacher.post(papers, {"course": school.course.split("/")[2]}).location)
    page.fill(f"#cell-{ana.id}-1", "2")
    page.context.set_offline(True)
    press(page, "Save the marks")
    expect(page.locator("#not-sent")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    other = page.context.new_page()
    other.goto(site)
    press(other, "Sign out")
    other.get_by_role("link", name="Sign in").click()
    press(page, "Save the marks")
    expect(page.locator("#not-sent")).to_contain_text("signed out")
    fill(other, username="teacher", password=PASSWORD)
    with other.expect_navigation():
        press(other, "Sign in")
    press(page, "Save the marks")
    expect(page.get_by_text("Cells saved: 1")).to_be_visible()
