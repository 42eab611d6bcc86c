from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.test_class_test import follow, press
from tests.browser.test_every_page import PHONE, signed_in_as
from tests.examples import keys
from tests.web.test_homework import HOMEWORK
from tests.web.visitor import question_at


def test_homework_is_done_by_keyboard_on_a_phone(app, school, site, new_page):
    school.assign(**HOMEWORK)
    page = signed_in_as(school.new_student("ana"), new_page, site, viewport=PHONE)
    page.goto(f"{site}/classes")
    follow(page, "Sheet")
    page.get_by_role("button", name="Start question 2").press("Enter")
    expect(page.locator("#save-state")).to_have_text("Saved")
    page.get_by_role("button", name="Hint").first.press("Enter")
    expect(page.get_by_text("The idea")).to_be_visible()
    expect(page.locator("#save-state")).to_have_text("Saved")
    right = keys(question_at(app, urlsplit(page.url).path))
    boxes = page.locator("[data-part]:visible")
    boxes.first.focus()
    for part in boxes.evaluate_all("(all) => all.map((box) => box.dataset.part)"):
        page.keyboard.type(right[part])
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Mark my answer").press("Enter")
    expect(page.locator("#score")).to_have_text("5")
    press(page, "Start question 1")
    expect(page.get_by_role("heading", name="Question 1")).to_be_visible()


def test_a_comment_that_is_not_saved_warns_before_the_next_script(school, site, new_page):
    test = school.assign()
    first, _ = (school.sit(school.new_student(name), test) for name in ("ana", "ben"))
    page, warnings = signed_in_as(school.teacher, new_page, site), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.goto(site + test + first)
    page.get_by_text("Comment on the whole script").click()
    page.fill("#overall", "Well done.")
    page.get_by_role("link", name="Next script").click(no_wait_after=True)
    press(page, "Save the comment")
    expect(page.get_by_text("Your comment is saved")).to_be_visible()
    assert warnings == ["beforeunload"]


def test_all_students_are_ticked_and_regrouped_at_once(school, site, new_page):
    school.preview("Ana Silva\nBen Khan").send()
    page = signed_in_as(school.teacher, new_page, site)
    page.goto(f"{site}{school.course}/students")
    page.get_by_label("Tick all").check()
    page.get_by_text("Change the students whom you tick").click()
    page.get_by_label("Put them in the group").fill("Blue")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Now in the group Blue (2)")).to_be_visible()
