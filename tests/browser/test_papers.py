from playwright.sync_api import expect

from tests.browser.visitors import open_as


def test_a_jobs_files_appear_unasked_and_marks_are_entered_by_keyboard(school, site, page):
    ana, _ = school.new_student("ana"), school.new_student("ben")
    open_as(school.teacher, page, site + school.print_papers(kind="moodle"))
    expect(page.locator("progress")).to_be_visible()
    school.make_files()
    page.get_by_role("button", name="Enter marks").click()
    page.locator(f"#cell-{ana.id}-1").click()
    for key in ("2", "Enter", "1", "Tab", "3", "ArrowUp", "5"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Save the marks").click()
    expect(page.get_by_text("Cells saved: 4")).to_be_visible()
    assert {name: cells[1] for name, cells in school.gradebook().items()} == {"Ana": "7", "Ben": "4"}
