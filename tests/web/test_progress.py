"""The home page, guided practice and mock exams."""

import pytest

from question_bank import list_families, mark
from tests.examples import TOPICS, issued, keys
from tests.web.visitor import Visitor, question_at, stored, typed_at

pytestmark = pytest.mark.usefixtures("seeded")


def mastery(visitor):
    return {row.button["value"]: row.span.text.strip() for row in visitor.page().select("#mastery li")}


def test_the_pick_says_why_and_moves_mastery(app):
    visitor = Visitor(app)
    attempt = visitor.start("need")
    assert "You have not tried" in visitor.page(attempt).find(id="reason").text
    question = question_at(app, attempt)
    visitor.submit(attempt, **keys(question))
    assert f"/notes/{question.topic}" in str(visitor.page(attempt))
    assert mastery(visitor) == dict.fromkeys(TOPICS, "Not tried") | {question.topic: "100%"}


def test_a_repeated_slip_links_to_a_fresh_question(app):
    visitor = Visitor(app)
    for _ in range(2):
        attempt = visitor.start("pearson")
        right = keys(question_at(app, attempt))
        visitor.submit(attempt, **right | {"pearson_r": str(-float(right["pearson_r"]))})
        visitor.page(attempt)
    habit = visitor.page().select_one("#habits li")
    assert "sign" in habit.text
    assert habit.button["value"] == "pearson"


def test_home_shows_what_is_due_and_no_unreleased_mark(school):
    ana, assignment = school.new_student("ana"), school.assign(release="by_teacher")
    assert "To do" in ana.text("/")
    school.sit(ana, assignment)
    assert "To do" not in ana.text("/")
    assert mastery(ana) == {}


@pytest.mark.parametrize("topic", TOPICS)
def test_a_class_keeps_to_the_topics_taught(school, topic):
    ana = school.new_student("ana")
    school.teacher.post(f"{school.course}/settings", {"name": "Stats", "time_zone": "UTC", "topics": topic})
    other = next(name for name in TOPICS if name != topic)
    assert ana.post("/practice", {"pick": other}).status_code == 400
    assert question_at(school.app, ana.start("need")).topic == topic
    mock = ana.post("/mock", {"marks": 50}).location
    assert stored(school.app, mock, lambda a: (a.marks, {item.topic for item in a.items})) == (50, {topic})


def test_a_mock_exam_can_hide_the_working_and_reports_by_topic_and_time(app, clock):
    visitor = Visitor(app)
    mock = visitor.post("/mock", {"marks": 20, "hide_working": "on"}).location
    for position in range(1, 8):
        question = question_at(app, mock, position)
        boxes = {box["data-part"] for box in visitor.page(f"{mock}?q={position}").select("[data-part]")}
        assert boxes == {part.id for part in question.all_parts if not question.can_hide(part)}
        visitor.save(mock, q=position, **{name: key for name, key in keys(question).items() if name in boxes})
    visitor.submit(mock)
    report = visitor.page(mock)
    assert report.find(id="score").text == "20"
    assert report.select("#by-topic li")
    assert len(report.select("#by-time tbody tr")) == 7


def test_hiding_the_working_never_puts_full_marks_out_of_reach():
    for question in (issued(family.id, 1) for family in list_families()):
        shown = {part.id: part.key for part in question.parts if not question.can_hide(part)}
        assert mark(question, shown).score == question.marks, question.family
        assert not {"sxx", "sxy"} & set(shown) or question.family != "pearson"


def test_a_check_names_the_slip_but_not_the_key(app):
    visitor = Visitor(app)
    attempt = visitor.start("pearson", guided="on")
    right = keys(question_at(app, attempt))["pearson_r"]
    visitor.submit(f"{attempt}/guide", {"check": "pearson_r"}, pearson_r=str(-float(right)))
    verdict = visitor.page(attempt).find(id="verdict").text
    assert "sign" in verdict
    assert right.lstrip("-")[:4] not in verdict
    visitor.submit(f"{attempt}/guide", {"check": "pearson_r"}, pearson_r=right)
    assert visitor.page(attempt).find(id="verdict").text == "✓ Right."
    assert typed_at(app, attempt) == {"pearson_r": right}
    assert stored(app, attempt, lambda a: (a.finished_at, a.items[0].helped)) == (None, {"pearson_r": 0})


def test_helped_steps_earn_marks_but_not_mastery(app):
    visitor = Visitor(app)
    attempt = visitor.start("pearson", guided="on")
    question = question_at(app, attempt)
    for stage in (1, 2, 3):
        visitor.submit(f"{attempt}/guide", {"hint": f"{stage} pearson_r"})
        assert len(visitor.page(attempt).select(".hint")) == stage
    visitor.submit(attempt, **keys(question))
    assert visitor.page(attempt).find(id="score").text == "5"
    # The last hint showed the three sums as well.
    unaided = sum(part.marks for part in question.parts if part.id not in ("pearson_r", "sxx", "syy", "sxy"))
    assert mastery(visitor)["correlation"] == f"{unaided / 5:.0%}"


def test_an_exam_gives_no_hint(school):
    ana = school.new_student("ana")
    attempt = school.start(ana, school.assign())
    assert not ana.page(f"{attempt}?q=2").select(".guide")
    ana.post(f"{attempt}/guide?q=2", {"hint": "3 pearson_r"})
    assert stored(school.app, attempt, lambda a: a.items[1].helped) == {}
