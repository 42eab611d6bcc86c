from concurrent.futures import ThreadPoolExecutor

import pytest

from question_bank import list_families
from tests.examples import keys
from tests.web.visitor import Visitor, question_at, stored, typed_at


@pytest.fixture
def student(app):
    return Visitor(app)


@pytest.mark.parametrize("family", list_families(), ids=lambda family: family.id)
def test_every_family_can_be_answered(app, student, family):
    address = student.start(family.id)
    question = question_at(app, address)
    boxes = {box["data-part"] for box in student.page(address).select("[data-part]")}
    assert boxes == {part.id for part in question.all_parts}
    student.submit(address, **keys(question))
    assert student.page(address).find(id="score").text == str(family.marks)


def test_no_key_reaches_the_browser_before_submission(app, student):
    address = student.start("full-analysis")
    question = question_at(app, address)
    page = student.page(address)
    for picture in page.find_all("svg"):
        picture.decompose()
    sent = str(page) + student.save(address, slope="1").text
    assert str(question.seed) not in sent
    assert "Model answer" not in sent
    # One key may happen to equal a datum or a critical value, but not all.
    assert sum(keys(question)[name].lstrip("-") in sent for name in ("pearson_r", "ss_residual", "f", "r_squared")) <= 1


def test_an_attempt_survives_a_restart(new_app, student):
    address = student.start(timed="on")
    student.save(address, sxx="12,5 ")
    before = student.page(address)
    after = student.after_restart(new_app()).page(address)
    assert after.find(id="answer-sxx")["value"] == "12,5 "
    assert after.find(class_="pinned").text == before.find(class_="pinned").text
    assert after.form["data-deadline"] == before.form["data-deadline"]


def test_unreadable_input_is_pointed_out_and_costs_nothing(app, student):
    address = student.start()
    right = keys(question_at(app, address))
    refused = student.page(student.submit(address, **right | {"sxx": "twelve?"}).location)
    assert "could not be read" in refused.find(id="errors").text and refused.find(value="twelve?")
    student.submit(address, sxx=right["sxx"])
    assert student.page(address).find(id="score").text == "5"


def test_an_over_long_answer_is_refused_and_kept(app, student):
    address = student.start("interpret-slope")
    refused = student.submit(address, answer="word " * 500)
    assert "over 2,000 characters" in student.page(refused.location).find(id="errors").text
    assert typed_at(app, address) == {"answer": "word " * 500}


def test_the_server_enforces_the_deadline(app, student, clock):
    address = student.start(timed="on")
    clock.advance(minutes=10, seconds=5)
    assert student.save(address, sxx="1").status_code == 200
    clock.advance(seconds=6)
    assert student.save(address, sxx="2").status_code == 409
    student.submit(address, syy="3")
    assert typed_at(app, address) == {"sxx": "1"}
    assert stored(app, address, lambda attempt: attempt.finished_at == attempt.deadline)


def test_saved_work_is_marked_after_the_browser_has_gone(app, student, clock):
    address = student.start(timed="on")
    student.save(address, **keys(question_at(app, address)))
    clock.advance(days=2)
    assert "took 10:00 5 / 5" in student.text("/history")


def test_the_newer_text_wins_whatever_the_order_of_arrival(app, student, clock):
    address = student.start()
    typed_first = round(clock().timestamp() * 1000)
    clock.advance(seconds=5)
    student.save(address, {"edited-sxx": typed_first + 1000}, sxx="new")
    student.save(address, {"edited-sxx": typed_first}, sxx="old", syy="other")
    assert typed_at(app, address) == {"sxx": "new", "syy": "other"}


def test_a_stale_tab_undoes_nothing(app, student):
    address = student.start()
    student.save(address, sxx="10")
    student.submit(address, {"seen-sxx": "", "seen-syy": ""}, sxx="", syy="6")
    assert typed_at(app, address) == {"sxx": "10", "syy": "6"}


def test_no_credit_after_the_solution_is_shown(app, student):
    address = student.start()
    student.submit(address)
    student.submit(address, **keys(question_at(app, address)))
    assert student.page(address).find(id="score").text == "0"


def test_pressing_twice_makes_one_attempt_and_one_grading(app, student):
    student.page()
    tabs = [student.after_restart(app) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        (address,) = set(pool.map(lambda tab: tab.start(form_key="same"), tabs))
        assert set(pool.map(lambda tab: tab.submit(address).status_code, tabs)) == {303}
        list(pool.map(lambda tab: tab.page(address), tabs))
    assert stored(app, address, lambda attempt: len(attempt.items[0].gradings)) == 1


def test_concurrent_saves_are_all_kept(app, student):
    address = student.start("full-analysis")
    parts = list(keys(question_at(app, address)))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda part: student.after_restart(app).save(address, **{part: part}), parts))
    assert typed_at(app, address) == {part: part for part in parts}


def test_an_attempt_is_private(app, student):
    address, other = student.start(), Visitor(app)
    other.start()
    assert {
        other.client.get(address).status_code,
        other.save(address).status_code,
        other.submit(address).status_code,
    } == {404}


def test_an_answer_stays_text(student):
    address, text = student.start(), '</textarea><script>alert("strong")</script>'
    student.save(address, interpretation=text, sxx=text)
    assert len(student.page(address).find_all("script", src=False)) == 0
    student.submit(address, {"anyway": ""})
    assert student.page(address).find(class_="written").text == text


def test_a_kind_of_question_that_does_not_exist(student):
    assert student.post("/practice", {"pick": "ranks:3"}).status_code == 400


def test_the_line_under_a_box_warns_of_too_few_figures_before_marking(student):
    address = student.start()
    assert student.save(address, pearson_r="0.8").json["echoes"]["pearson_r"]["warning"]
    assert "give more figures" in student.page(address).select_one("#echo-pearson_r.warning").text
