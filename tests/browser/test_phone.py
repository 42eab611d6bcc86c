"""Every family on a small phone: being answered, and marked."""

import pytest
from playwright.sync_api import expect

from question_bank import built_in
from tests.browser.test_every_page import PHONE, signed_in_as
from tests.examples import keys
from tests.web.visitor import Visitor, question_at

pytestmark = pytest.mark.usefixtures("seeded")

CRAMPED = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const overflows = (each) => each.scrollWidth > each.clientWidth + 1;
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...shown("main .table-frame").filter((frame) => !frame.closest(".solution, .tools") && overflows(frame))
      .map((frame) => `hidden columns: ${frame.textContent.trim().slice(0, 20)}`),
    ...shown(".slot input").filter(overflows).map((box) => `clipped: ${box.value}`),
    ...[...document.querySelectorAll("msup, msub, mfrac, mover")].filter((each) => each.childElementCount !== 2)
      .map((each) => `malformed maths: ${each.outerHTML}`),
    ...shown(".pinned").filter((each) => each.offsetHeight > innerHeight / 5).map(() => "the data fill the screen"),
  ];
}"""
TYPE = """(answers) => document.querySelectorAll(".slot input[data-part]").forEach((box) => {
  box.value = answers[box.dataset.part];
})"""


# A new browser profile costs as much as several pages, so many families share one.
@pytest.mark.parametrize("quarter", range(4))
def test_every_family_fits_a_small_phone_and_its_feedback_starts_on_the_first_screen(app, site, new_page, quarter):
    visitor, faults = Visitor(app), []
    attempts = {each.id: visitor.start(each.id) for each in built_in().families[quarter::4]}
    page = signed_in_as(visitor, new_page, site, viewport=PHONE)
    for family, attempt in attempts.items():
        right = keys(question_at(app, attempt))
        page.goto(site + attempt)
        page.evaluate(TYPE, right)
        faults += [f"{family}: {fault}" for fault in page.evaluate(CRAMPED)]
        visitor.submit(attempt, {"anyway": "on"}, **right | dict.fromkeys(list(right)[::2], "77"))
        page.goto(site + attempt)
        faults += [f"{family}, marked: {fault}" for fault in page.evaluate(CRAMPED)]
        if page.evaluate("document.querySelector('.losses li')?.getBoundingClientRect().top ?? 9999") > 520:
            faults.append(f"{family}: the feedback is out of sight")
    assert not faults, "\n".join(faults)


@pytest.mark.chromium_only("Firefox's driver cannot tap")
def test_a_finger_removes_a_point_that_it_lands_near_and_moves_one_with_the_arrows(app, site, new_page):
    visitor = Visitor(app)
    attempt = visitor.start("draw-line")
    page = signed_in_as(visitor, new_page, site, viewport=PHONE, has_touch=True)
    page.goto(site + attempt)
    paper, box = page.locator(".plotter figure"), page.locator("#answer-line")
    for x in (90, 240):
        paper.tap(position={"x": x, "y": 90})
    point, frame = paper.locator(".point").last.bounding_box(), paper.bounding_box()
    paper.tap(position={"x": point["x"] - frame["x"] + 10, "y": point["y"] - frame["y"] + 3})
    expect(paper.locator(".point")).to_have_count(1)
    before = box.input_value()
    page.get_by_role("button", name="Move it up").tap()
    expect(box).not_to_have_value(before)
    expect(paper.locator(".point")).to_have_count(1)
