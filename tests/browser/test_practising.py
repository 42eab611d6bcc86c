from urllib.parse import urlsplit

from playwright.sync_api import expect

from question_bank.model.rounding import typed
from tests.browser.visitors import open_as
from tests.examples import keys
from tests.web.visitor import Visitor, question_at, typed_at


def path_of(page):
    return urlsplit(page.url).path


def start(page, address, button, timed=False):
    page.goto(address)
    page.get_by_label("Against the clock").set_checked(timed)
    page.get_by_role("button", name=button).click()
    expect(page.locator("#clock")).to_be_visible()


def test_the_whole_journey_on_a_ten_mark_question(app, served, page):
    start(page, served.address, "ANOVA and tests, 10 marks", timed=True)
    expect(page.get_by_role("img", name="Scatter plot")).to_be_visible()
    expect(page.locator("#clock")).to_contain_text("24:")
    question = question_at(app, path_of(page))
    values = question.values()
    wrong_intercept = values["mean_y"] + values["slope"] * values["mean_x"]
    answers = keys(question) | {
        "intercept": typed(wrong_intercept, 4),
        "prediction": typed(wrong_intercept + values["slope"] * values["at"], 4),
    }

    page.fill("#answer-r_squared", "81.5")
    expect(page.locator("#echo-r_squared")).to_have_text("Read as 81.5. Did you mean 81.5%?")
    for part, text in (answers | {"sxx": "no idea"}).items():
        page.fill(f"#answer-{part}", text)
    expect(page.locator("#echo-sxx")).to_contain_text("could not be read")
    expect(page.locator("#save-state")).to_have_text("Saved")
    expect(page.locator(".pinned")).to_be_in_viewport()

    served.kill()
    served.start()
    page.reload()
    expect(page.locator("#answer-slope")).to_have_value(answers["slope"])

    page.get_by_role("button", name="Mark my answer").click()
    expect(page.locator("#errors")).to_be_focused()
    page.fill("#answer-sxx", answers["sxx"])
    page.get_by_role("button", name="Mark my answer").click()

    expect(page.locator("#score")).to_have_text("9½")
    expect(page.locator("#part-intercept")).to_contain_text("You added")
    expect(page.locator("#part-prediction")).to_contain_text("follows from your earlier figure")
    expect(page.get_by_role("heading", name="Worked solution")).to_have_count(5)
    expect(page.get_by_role("img", name="Residuals against fitted values")).to_be_visible()

    page.get_by_role("button", name="Another like this").first.click()
    expect(page.locator("#answer-slope")).to_be_empty()
    assert question_at(app, path_of(page)).dataset != question.dataset
    page.get_by_role("link", name="History").click()
    expect(page.locator(".rows li")).to_contain_text(["Not finished", "9½ / 10"])


def test_a_dropped_network_loses_nothing(app, site, page):
    start(page, site, "ANOVA and tests, 10 marks")
    page.route("**/save", lambda route: route.abort())
    page.fill("#answer-sxx", "-12")
    expect(page.locator("#save-state")).to_contain_text("Not saved")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#answer-sxx")).to_have_value("-12")
    page.unroute("**/save")
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert typed_at(app, path_of(page)) == {"sxx": "-12"}


def test_the_page_hands_in_when_time_runs_out(app, site, page, clock):
    start(page, site, "ANOVA and tests, 10 marks", timed=True)
    clock.advance(minutes=25)
    page.fill("#answer-slope", keys(question_at(app, path_of(page)))["slope"])
    expect(page.locator("#score")).to_have_text("¾")
    expect(page.get_by_text("Time ran out")).to_be_visible()


def test_on_a_phone(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    start(page, site, "ANOVA and tests, 10 marks")
    page.get_by_label("Raw sums").check()
    expect(page.locator("#answer-sxx")).to_be_hidden()
    page.locator("#answer-sum_x").press("Enter")
    expect(page.locator("#answer-sum_y")).to_be_focused()
    page.locator("#answer-ss_regression").press("ArrowDown")
    expect(page.locator("#answer-ss_residual")).to_be_focused()
    expect(page.locator(".pinned")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Mark my answer").click()
    expect(page.locator("#score")).to_have_text("0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_plotting_by_pointer_and_keyboard(app, site, page):
    start(page, site, "Scatter plots, 5 marks")
    parts = {part.id: part for part in question_at(app, path_of(page)).parts}
    axes, points = parts["axes"], parts["points"]
    expect(page.locator(".plotter figure:visible")).to_have_count(0)
    page.locator(f"[name=answer-axes][value={axes.key}]").check()
    paper = page.locator(".plotter figure:visible")

    (x, y), *others = points.points
    paper.focus()
    for key, scale, value in (("ArrowRight", points.across, x), ("ArrowUp", points.up, y)):
        for _ in range(round((value - scale.low) / scale.step)):
            paper.press(key)
    paper.press("Space")

    paper.scroll_into_view_if_needed()
    area = paper.locator(".paper").bounding_box()
    stray = (points.across.high, points.up.high)
    for x, y in (stray, *others, stray):
        across = (x - points.across.low) / (points.across.high - points.across.low)
        up = (y - points.up.low) / (points.up.high - points.up.low)
        page.mouse.click(area["x"] + across * area["width"], area["y"] + (1 - up) * area["height"])
    expect(paper.locator(".point")).to_have_count(7)

    page.fill("#answer-pattern", parts["pattern"].key)
    page.check(f"[name=answer-strength][value={parts['strength'].key}]")
    page.get_by_role("button", name="Mark my answer").click()
    expect(page.locator("#score")).to_have_text("5")


def test_checking_a_step_and_asking_for_hints(app, site, page):
    guest = Visitor(app)
    attempt = guest.start("pearson", guided="y")
    open_as(guest, page, site + attempt)
    guide = page.locator("#guide-pearson_r")
    page.fill("#answer-pearson_r", "0.001")
    guide.get_by_text("Check", exact=True).click()
    expect(guide.locator("#verdict")).to_contain_text("Not right yet")
    guide.get_by_text("Hint", exact=True).click()
    guide.get_by_text("Next hint").click()
    expect(guide.locator(".hint")).to_have_count(2)
    page.fill("#answer-pearson_r", keys(question_at(app, attempt))["pearson_r"])
    guide.get_by_text("Check", exact=True).click()
    expect(guide.locator("#verdict")).to_have_text("✓ Right.")


def test_the_line_under_a_box_does_not_move_its_buttons_from_under_the_pointer(app, site, page):
    guest = Visitor(app)
    open_as(guest, page, site + guest.start("pearson", guided="y"))
    check = page.locator("#guide-pearson_r").get_by_text("Check", exact=True)

    def gap():
        return check.bounding_box()["y"] - page.locator("#answer-pearson_r").bounding_box()["y"]

    before = gap()
    page.fill("#answer-pearson_r", "0.001")
    expect(page.locator("#echo-pearson_r")).to_contain_text("give more figures")
    assert abs(gap() - before) < 1
