from playwright.sync_api import expect

from tests.examples import TOPICS

PHONE = {"width": 360, "height": 740}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_tools_work_and_leave_the_answer_alone(site, new_page):
    page = new_page(viewport=PHONE)
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(site)
    page.get_by_role("button", name="ANOVA and tests, 10 marks").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    expect(page.locator("#tool-table input")).to_have_count(0)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for summary in page.locator("#tools summary").all():
        summary.press("Enter")

    first = page.get_by_label("x deviation, row 1", exact=True)
    first.fill("-2.5")
    first.press("Enter")
    expect(page.get_by_label("x deviation, row 2", exact=True)).to_be_focused()

    page.fill("#tool-expression", "sqrt(16) + 3")
    page.press("#tool-expression", "Enter")
    expect(page.locator(".tool-result")).to_have_text("= 7")
    for key in ("Clear", "log", "1", "0", "7", "Delete", "0", "10^", "3", ")", "="):
        page.locator(".keypad").get_by_role("button", name=key, exact=True).click()
    expect(page.locator(".tool-result")).to_have_text("= 5")

    page.get_by_role("button", name="Copy the data").click()
    box = page.locator("#tool-copy textarea")
    expect(box).to_be_focused()
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)").startswith("x\ty\n")
    assert fits(page)
    assert set(posts) == {f"{site}/calculate"}

    page.reload()
    page.locator("#tool-table summary").click()
    expect(first).to_have_value("-2.5")


def test_the_reference_pages_fit_a_phone(site, new_page):
    page = new_page(viewport=PHONE)
    for path in ("/notes", "/formulas", "/tables", *(f"/notes/{topic}" for topic in TOPICS)):
        page.goto(site + path)
        page.evaluate("document.fonts.ready")
        assert fits(page), path
