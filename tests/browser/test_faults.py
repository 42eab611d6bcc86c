import pytest
from playwright.sync_api import expect

from tests.browser.visitors import open_as
from tests.site.databases import full, locked
from tests.web.visitor import Visitor, typed_at


@pytest.mark.parametrize("fault", [locked, full])
def test_the_student_sees_not_saved_until_the_retry_works(app, site, page, fault):
    guest, long = Visitor(app), "The slope is 𝑥" + "𝑥" * 1400
    attempt = guest.start("interpret-slope")
    open_as(guest, page, site + attempt)
    state = page.locator("#save-state")
    expect(state).to_have_text("Saved")
    with fault(app):
        page.fill("#answer-answer", long)
        expect(state).to_contain_text("Not saved")
        assert typed_at(app, attempt) == {}
    expect(state).to_have_text("Saved", timeout=30_000)
    assert typed_at(app, attempt) == {"answer": long}
