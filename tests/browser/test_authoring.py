"""The three ways of editing, and the builder."""

from urllib.parse import unquote_plus

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_of
from tests.browser.test_every_page import signed_in_as
from tests.web.school import PASSWORD
from tests.web.test_own_questions import FIXED, set_own


def press(page, name, within="body"):
    with page.expect_navigation():
        page.locator(within).get_by_role("button", name=name, exact=True).first.click()


def type_in(page, group, boxes):
    for label, text in boxes.items():
        page.locator(f"#{group}").get_by_label(label, exact=True).first.fill(text)


def use(page):
    press(page, "Check and use")
    expect(page.get_by_role("status")).to_contain_text("Version 1 is ready to use")
    page.get_by_role("link", name="Preview").click()


def sign_in_again(page):
    page.get_by_role("link", name="Sign in").click()
    page.fill("[name=username]", "teacher")
    page.fill("[name=password]", PASSWORD)
    press(page, "Sign in")


def copy_of(page, site, words, title):
    page.goto(f"{site}/bank?words={words}")
    press(page, f"Make my own copy of {title}")


def test_a_built_in_question_is_reworded(school, site, new_page):
    page = signed_in_as(school.teacher, new_page, site)
    copy_of(page, site, "pearson", "Pearson's correlation coefficient")
    type_in(page, "a", {"What to do": "Work out <r> when $5 is at stake and "})
    page.get_by_text("Symbols", exact=True).click()
    page.get_by_role("button", name="ρ").click()
    expect(page.locator("#save-state")).to_have_text("Draft saved")
    page.reload()
    use(page)
    expect(page.locator("#trial")).to_contain_text("Work out <r> when $5 is at stake and ρ")


def test_a_built_in_question_takes_a_saved_dataset_and_a_story(school, site, new_page):
    school.save_data()
    page = signed_in_as(school.teacher, new_page, site)
    copy_of(page, site, "regression+line", "The regression line")
    press(page, "Use Score against Hours (no. 1)")
    type_in(page, "about", {"Opening text": "Our class timed {n} revisers."})
    page.get_by_label("For each student").select_option("nudge")
    use(page)
    expect(page.locator("#trial")).to_contain_text("Our class timed 6 revisers.")
    tables = set()
    for _ in range(3):
        tables.add(page.locator("#trial table").first.inner_text())
        with page.expect_navigation():
            page.get_by_role("link", name="Another variant").click()
    assert len(tables) > 1 and all("2.5" in table for table in tables)


def test_a_new_question_is_written_and_answered_wrongly(school, site, new_page):
    page = signed_in_as(school.teacher, new_page, site)
    page.goto(f"{site}/questions")
    press(page, "Write a new question")
    type_in(page, "about", {"Opening text": "{n} eggs have a standard deviation of {sd} g."})
    for name, value in (("n", "16"), ("sd", "12")):
        # By keyboard alone: what is added takes the focus.
        with page.expect_navigation():
            page.get_by_role("button", name="Add a figure").press("Enter")
        expect(page.locator("input:focus")).to_have_value("")
        page.keyboard.type(name)
        page.keyboard.press("Tab")
        page.keyboard.type(value)
    type_in(page, "a", {"What to do": "Find the margin of error."})
    press(page, "Add a number")
    type_in(page, "a-answer1", {"Formula": "sd / √m", "Name": "se"})
    expect(page.locator("#a-answer1-formula-note")).to_contain_text("“m”")
    type_in(page, "a-answer1", {"Formula": "sd / √n"})
    expect(page.locator("#a-answer1-formula-note math").last).to_contain_text("3")
    press(page, "Add a likely slip")
    type_in(page, "a-answer1-slip1", {"Wrong formula": "sd / n", "What to tell the student": "Use the root of n."})
    press(page, "Add a number")
    type_in(page, "a-answer2", {"Formula": "1.96se", "Name": "margin"})
    press(page, "Add a written answer")
    point = {"The point": "More data", "Phrases that earn it": "larger sample"}
    type_in(page, "a-answer3", {"Model answer": "Take a larger sample.", **point, "Try an answer": "A biger sampel"})
    expect(page.locator("#a-answer3-trial .note")).to_contain_text("1 of 1")
    use(page)
    page.locator("#answer-se").fill("0.75")
    page.locator("#answer-margin").fill("1.47")
    press(page, "Mark these answers")
    expect(page.locator("#score")).to_have_text("1")
    expect(page.locator("#part-se")).to_contain_text("Use the root of n.")


def test_a_draft_that_cannot_be_sent_says_so_and_is_sent_later(school, site, new_page):
    question, page = school.write_question(), signed_in_as(school.teacher, new_page, site)
    page.goto(site + question)
    page.context.set_offline(True)
    type_in(page, "about", {"Title": "Typed offline"})
    expect(page.locator("#save-state")).to_contain_text("Not saved")
    page.context.set_offline(False)
    page.get_by_role("link", name="Preview").click()
    expect(page.locator("h1")).to_have_text("Typed offline")


@pytest.mark.parametrize(("tab", "box", "text"), [("", "#about-title", "Kept"), ("/file", "#source", 'title = "Kept"')])
def test_a_button_loses_nothing_to_a_dropped_network_or_a_new_sign_in(school, site, new_page, tab, box, text):
    question, page = school.write_question(), signed_in_as(school.teacher, new_page, site)
    page.goto(site + question + tab)
    save, state = page.get_by_role("button", name="Save", exact=True), page.locator("#save-state")
    page.context.set_offline(True)
    page.fill(box, text)
    save.click()
    expect(state).to_contain_text("cannot be reached")
    other = page.context.new_page()
    page.context.set_offline(False)
    other.goto(site)
    press(other, "Sign out")
    page.fill(box, text.replace("Kept", "Still kept"))
    save.click()
    expect(state).to_contain_text("signed out")
    sign_in_again(other)
    press(page, "Save")
    expect(page.locator("h1")).to_have_text("Still kept")


def test_saving_as_you_type_carries_on_after_a_new_sign_in(school, site, new_page):
    question, page = school.write_question(), signed_in_as(school.teacher, new_page, site)
    page.goto(site + question)
    other = page.context.new_page()
    other.goto(site)
    press(other, "Sign out")
    sign_in_again(other)
    type_in(page, "about", {"Title": "Kept"})
    expect(page.locator("#save-state")).to_have_text("Draft saved")
    page.reload()
    expect(page.locator("h1")).to_have_text("Kept")


def test_a_paper_is_built_and_set(school, site, new_page):
    page = signed_in_as(school.teacher, new_page, site)
    page.goto(f"{site}/builder/new")
    press(page, "Draw this mix")
    expect(page.locator("#totals")).to_contain_text("8 questions, 30 marks")
    page.get_by_label("Instructions").fill("Answer every question.")
    press(page, "Remove : question 8")
    press(page, "Replace : question 4")
    page.get_by_label("Words").fill("confidence mean")
    press(page, "Search")
    page.get_by_text("A sample, with its solution").first.click()
    expect(page.locator("#found .solution").first).to_be_visible()
    press(page, "Use A confidence interval for a mean")
    expect(page.locator("#question-4")).to_contain_text("A confidence interval for a mean")
    expect(page.locator("#totals")).to_contain_text("7 questions, 23 marks")
    press(page, "Set it online")
    press(page, "Set the homework")
    assert "Answer every question." in school.new_student("ana").text("/assignments/1/start")


@pytest.mark.chromium_only("Firefox's driver cannot read a request's body")
def test_a_sketch_is_drawn_kept_and_marked_by_hand(school, site, new_page):
    _, work = set_own(school, FIXED + '[[section.part]]\nname = "s"\nmarks = 2\nsketch = true\nanswer = "A bell."\n')
    attempt = school.start(ana := school.new_student("ana"), work)
    page = signed_in_as(ana, new_page, site)
    page.goto(site + attempt)
    for height in (50, 100, 150):
        page.locator(".pad svg").drag_to(
            page.locator(".pad svg"), source_position={"x": 20, "y": height}, target_position={"x": 300, "y": 20}
        )
    page.get_by_role("button", name="Undo the last line").click()
    with page.expect_response(lambda reply: "<mean>" in unquote_plus(reply.request.post_data or "")):
        page.get_by_label("Labels or a description").fill("The <mean> is 0")
    page.reload()
    expect(page.locator(".pad polyline")).to_have_count(2)
    assert faults_of(page) == []
    ana.submit(attempt, {"anyway": ""})
    school.work()
    for address in (f"{work}/review", work + attempt):
        shown = school.teacher.page(address)
        assert len(shown.select(".sketch polyline")) == 2 and "The <mean> is 0 (a drawing)" in shown.text
    assert school.teacher.client.get("/questions/1/page.png").data.startswith(b"\x89PNG")


def test_a_line_can_be_drawn_in_the_preview(school, site, new_page):
    page = signed_in_as(school.teacher, new_page, site)
    copy_of(page, site, "drawing+line", "Drawing the line")
    use(page)
    for x in (100, 300):
        page.locator(".plotter figure").click(position={"x": x, "y": 100})
    expect(page.locator(".plotter line.curve")).to_have_count(1)
