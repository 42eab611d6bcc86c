"""Wrong passwords are limited, without letting a classmate keep somebody out."""

from tests.web.school import PASSWORD
from tests.web.visitor import Visitor


def status(visitor, password=PASSWORD, username="ana"):
    return visitor.enter("/sign-in", username=username, password=password).status_code


def test_a_classmates_guesses_do_not_lock_a_browser_that_has_signed_in_before(app, ana, ben):
    for each in (ana, ben):
        each.enter("/sign-out")
    assert [status(ben, "guess") for _ in range(11)] == [422] * 10 + [429]
    assert (status(ben), status(Visitor(app)), status(ana, username="Ana ")) == (429, 429, 303)
    assert "signed in from before" in ben.enter("/sign-in", username="ana", password="guess").text


def test_signing_in_from_many_browsers_earns_no_more_guesses(app, ana):
    laptop = Visitor(app)
    assert status(laptop) == 303
    assert [status(each, "guess") for each in [ana, laptop] * 6] == [422] * 10 + [429] * 2


def test_the_cookie_names_nobody_and_goes_only_to_the_sign_in_page(app, school):
    reply = Visitor(app).enter("/sign-in", username="teacher", password=PASSWORD)
    (cookie,) = (each for each in reply.headers.getlist("Set-Cookie") if "_known_" in each)
    assert "Path=/sign-in" in cookie and "HttpOnly" in cookie and "teacher" not in cookie


def test_a_classmate_cannot_lock_a_card(app, school, ana, ben):
    card = school.teacher.confirm(f"{school.course}/students/{ana.id}/reset").location
    fields = {"username": "ana", "password": "a new password"}
    assert [ben.enter("/card", code="AAAA", **fields).status_code for _ in range(11)] == [422] * 10 + [429]
    code = school.teacher.page(card).select("code")[-1].text
    assert Visitor(app).enter("/card", code=code, **fields).status_code == 303
