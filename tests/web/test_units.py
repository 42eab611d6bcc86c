"""A student or a class takes some of the course's units."""

from tests.web.visitor import Visitor, question_at, soup

FIRST = "Correlation and regression"


def units_shown(visitor):
    return [heading.text for heading in visitor.page("/").select(".unit h2")]


def topics_picked(visitor, pick, times=6):
    return {question_at(visitor.app, visitor.start(pick, form_key=f"{pick}{key}")).topic for key in range(times)}


def test_a_guest_stays_on_the_first_unit_until_they_choose(app):
    guest = Visitor(app)
    assert units_shown(guest) == [FIRST]
    assert "Tick at least one" in soup(guest.form("/units").send(units=[])).text
    assert guest.form("/units").send(units=["tests", "probability"]).status_code == 303
    assert units_shown(guest) == ["Probability", "Tests"]
    assert topics_picked(guest, "probability") <= {"probability-rules", "conditions"}
    assert not topics_picked(guest, "need") & {"scatter", "correlation", "regression"}
    assert guest.page("/notes").select_one(".unit").text == "Probability"


def test_a_guests_units_come_with_them_to_an_account(app):
    guest = Visitor(app)
    guest.form("/units").send(units=["intervals"])
    guest.enter("/register", name="Ada", username="ada", password="correct horse")
    assert units_shown(guest) == ["Intervals"]


def test_a_mock_exam_can_be_made_of_a_unit_with_few_sizes_of_question(app):
    guest = Visitor(app)
    guest.form("/units").send(units=["index-numbers-and-time-series"])
    assert question_at(app, guest.post("/mock", {"marks": 20}).location).topic in ("price-indices", "time-series")


def test_a_student_takes_their_classs_units_and_may_add_to_them_unless_topics_are_limited(school):
    student = school.new_student("ada")
    assert units_shown(student) == [FIRST]
    school.teacher.form(f"{school.course}/settings").send(units=["probability"])
    assert units_shown(student) == units_shown(school.teacher) == ["Probability"]
    student.form("/units").send(units=["tests"])
    assert units_shown(student) == ["Probability", "Tests"]
    school.teacher.form(f"{school.course}/settings").send(topics=["averages"])
    assert units_shown(student) == ["Describing one variable"]
    assert topics_picked(student, "need") == {"averages"}
    assert student.post("/practice", {"pick": "tests"}).status_code == 400


def test_new_work_is_drawn_from_the_classs_units_or_from_those_that_are_ticked(school):
    course = school.new_class("P", time_zone="UTC", units=["probability"])
    assert school.teacher.form(f"{course}/assignments/new?kind=exam").value("tens") == "0"
    student, mix = school.new_student("ada", code=school.teacher.page(course).code.text), {"families": [], "fives": 1}
    for ticked, topics in (([], {"conditions"}), (["intervals"], {"confidence-intervals"})):
        attempt = school.start(student, school.assign(course=course, topics=ticked, title=str(ticked), **mix))
        assert question_at(school.app, attempt).topic in topics
        student.submit(attempt, {"anyway": ""})
    assert "no 10-mark question" in school.try_to_assign(course=course, tens=1).text
