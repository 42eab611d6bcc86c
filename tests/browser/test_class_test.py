import csv
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from quizapp.accounts.tickets import invite_teacher
from quizapp.attempts.services import close_overdue
from quizapp.server import worker
from tests.browser.visitors import open_as
from tests.examples import keys
from tests.web.test_grading import DOUBTFUL
from tests.web.visitor import question_at


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def fill(page, **boxes):
    for name, text in boxes.items():
        box = page.locator(f"[name='{name}']")
        # Firefox's driver would add to what a number box holds.
        box.evaluate("(box) => (box.value = '')")
        box.fill(text)


def set_up_class(teacher, link):
    """Returns each student's username and code."""
    teacher.goto(link)
    fill(teacher, name="Ms Okafor", username="okafor", password="a long password")
    press(teacher, "Make my account")
    fill(teacher, name="Statistics")
    press(teacher, "Make the class")
    fill(teacher, pasted="Name\tID\nAna Silva\t01\nBen Khan\t02")
    press(teacher, "Preview")
    press(teacher, "Import")
    expect(teacher.locator(".ticket")).to_have_count(2)
    cards = [card.locator("code").all_inner_texts() for card in teacher.locator(".ticket").all()]

    follow(teacher, "Work")
    follow(teacher, "Set work")
    follow(teacher, "Set a quiz")
    fill(teacher, title="Unit test", twos="1", fives="1", tens="0", minutes="20")
    teacher.get_by_text("Choose particular questions").click()
    teacher.locator("#families").get_by_text("Correlation and regression", exact=True).click()
    for family in ("interpret-slope", "pearson"):
        teacher.check(f"[value={family}]")
    press(teacher, "Preview")
    expect(teacher.get_by_role("heading", name="One variant: 7 marks")).to_be_visible()
    press(teacher, "Set the quiz")
    return cards


def begin(app, student, site, card):
    student.goto(f"{site}/card")
    fill(student, username=card[0], code=card[1], password="another password")
    press(student, "Set my password")
    follow(student, "Unit test")
    press(student, "Start")
    expect(student.locator("#clock")).to_be_visible()
    return [keys(question_at(app, urlsplit(student.url).path, position)) for position in (1, 2)]


def test_from_a_first_start_to_an_exported_class_test(app, site, clock, new_page):
    teacher, ana, ben = (new_page(timezone_id="Europe/London") for _ in range(3))
    with app.app_context():
        cards = set_up_class(teacher, f"{site}/invitation/{invite_teacher(clock(), first=True)}")

    _, second = begin(app, ana, site, cards[0])
    ana.fill("#answer-answer", DOUBTFUL)
    ana.check("#flag")
    press(ana, "Next question")
    fill(
        ana,
        **{
            f"answer-{part}": text
            for part, text in (second | {"pearson_r": f"{float(second['pearson_r']) * 0.955:.4f}"}).items()
        },
    )
    press(ana, "Finish…")
    expect(ana.locator(".rows li")).to_contain_text(["Flagged", "Answered"])
    press(ana, "Hand in")
    expect(ana.get_by_role("heading", name="Handed in")).to_be_visible()

    first, second = begin(app, ben, site, cards[1])
    ben.fill("#answer-answer", first["answer"])
    expect(ben.locator("#save-state")).to_have_text("Saved")
    ben.reload()
    expect(ben.locator("#answer-answer")).to_have_value(first["answer"])
    press(ben, "Question 2, not answered")
    expect(ben.locator("#answer-sxx")).to_be_visible()
    ben.context.set_offline(True)
    ben.fill("#answer-sxx", second["sxx"])
    expect(ben.locator("#save-state")).to_contain_text("Not saved")
    teacher.reload()
    expect(teacher.locator("#live .stats")).to_have_text("0 not started 1 writing 1 finished")
    clock.advance(minutes=20)
    ben.context.set_offline(False)
    expect(ben.get_by_text("Time ran out")).to_be_visible()
    with app.app_context():
        close_overdue(clock())
        worker.work()

    follow(teacher, "Review")
    teacher.bring_to_front()
    expect(teacher.locator(".waiting")).to_be_focused()
    teacher.keyboard.press("f")
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_text("Nothing is waiting")).to_be_visible()

    follow(teacher, "Students")
    follow(teacher, "2½ / 7")
    teacher.get_by_text("Change a mark").click()
    fill(teacher, score="1.5", comment="Name the units")
    press(teacher, "Save")
    expect(teacher.locator("#score")).to_have_text("2")

    follow(teacher, "Regrade")
    fill(teacher, tolerance="5")
    press(teacher, "Preview")
    expect(teacher.locator("tbody tr")).to_contain_text(["Ana Silva"])
    press(teacher, "Apply")

    follow(teacher, "Students")
    press(teacher, "Release marks now…")
    press(teacher, "Release them")
    expect(teacher.get_by_text("are released")).to_be_visible()
    ana.reload()
    expect(ana.locator("#score")).to_have_text("7")

    follow(teacher, "Statistics")
    follow(teacher, "Gradebook")
    with teacher.expect_download() as download:
        follow(teacher, "Download csv")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row[0], row[2], float(row[4])) for row in rows[1:]] == [("Ana Silva", "01", 7), ("Ben Khan", "02", 2)]


@pytest.mark.parametrize(("zone", "shown"), [("Europe/London", "09:00 GMT"), ("America/New_York", "04:00 EST")])
def test_a_time_in_the_readers_zone_is_written_as_any_other_is(school, site, new_page, zone, shown):
    school.save_data()
    assert school.teacher.page("/data").time.text == "Mon 01 Mar 2027, 09:00 UTC"
    page = new_page(timezone_id=zone, locale="en-US")
    open_as(school.teacher, page, f"{site}/data")
    expect(page.locator("time")).to_have_text(f"Mon 01 Mar 2027, {shown}")
