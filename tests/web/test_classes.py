import pytest
from sqlalchemy import func, select

from quizapp.database import Model, db
from tests.web.school import TERMS


def test_a_co_teacher(school):
    other = school.new_teacher("other")
    school.teacher.post(f"{school.course}/teachers", {"username": "other"})
    assert other.post(f"{school.course}/teachers", {"remove": school.teacher.id}).status_code == 303
    assert school.teacher.client.get(school.course).status_code == 404
    assert "at least one teacher" in other.post(f"{school.course}/teachers", {"remove": other.id}).text


def test_an_archived_class_keeps_its_marks_and_takes_no_new_work(school):
    ana, ben, test = school.new_student("ana"), school.new_student("ben"), school.assign()
    school.sit(ana, test)
    school.teacher.post(f"{school.course}/settings", {"name": "Stats", "time_zone": "UTC", "archived": "y"})
    assert "archived" in ben.post(f"{test}/start").text
    assert school.gradebook()["Ana"] == ["100.0%", "7"]


def test_deleting_a_student_needs_confirming_and_leaves_nothing(app, school):
    ana = school.new_student("ana")
    school.sit(ana, school.assign(), first="It is strong or weak, whatever the slope might be, I am not at all sure.")
    ana.start()
    asked = school.teacher.post(f"{school.course}/students/change", {"action": "delete", "who": ana.id})
    assert "cannot be undone" in asked.text and school.gradebook()
    school.change("delete", ana)
    with app.app_context():
        rows = {
            name: db.session.scalar(select(func.count()).select_from(table))
            for name, table in Model.metadata.tables.items()
        }
    assert {name: count for name, count in rows.items() if count} == {
        "users": 1,
        "sign_ins": 1,
        "receipts": 1,
        "courses": 1,
        "members": 1,
        "assignments": 1,
    }


def test_deleting_a_student_spares_their_other_class(school):
    ana, other = school.new_student("ana"), school.new_teacher("other")
    ana.post(
        "/classes/join",
        {"code": other.page(other.post("/classes", {"name": "Biology", "time_zone": "UTC"}).location).code.text},
    )
    school.change("delete", ana)
    assert "Biology" in ana.text("/classes") and "Stats" not in ana.text("/classes")


def test_the_term_mark(school, clock):
    ana, ben = school.new_student("ana"), school.new_student("ben")
    light, heavy = school.assign(), school.assign(weight=3)
    for student in (ana, ben):
        school.sit(student, light)
    school.allow(ben, heavy, excused="y")
    assert school.gradebook()["Ana"] == ["100.0%", "7", "–"]
    clock.advance(hours=3)
    assert school.gradebook("?sort=-term") == {"Ben": ["100.0%", "7", "excused"], "Ana": ["25.0%", "7", "missing"]}
    assert list(school.gradebook("?sort=-term")) == ["Ben", "Ana"]
    school.teacher.post(f"{school.course}/settings", {"name": "Stats", "time_zone": "UTC", "best_of": 1})
    assert school.gradebook()["Ana"][0] == "100.0%"


@pytest.mark.parametrize(("counts", "mark"), [("best", "7"), ("first", "5"), ("last", "2")])
def test_which_attempt_counts(school, counts, mark):
    ana, test = school.new_student("ana"), school.assign()
    school.teacher.post(f"{test}/settings", TERMS | {"attempts": 3, "counts": counts})
    school.sit(ana, test, first="")
    school.sit(ana, test)
    school.sit(ana, test, second=lambda right: dict.fromkeys(right, ""))
    assert school.gradebook()["Ana"][1] == mark
    school.teacher.confirm(f"{test}/release")
    assert f"{mark} / 7 The {counts} of 3 attempts counts" in ana.text("/classes")
    assert "used all your attempts" in ana.post(f"{test}/start").text


def test_a_new_class_opens_where_its_students_are_added(school):
    made = school.teacher.post("/classes", {"name": "New", "time_zone": "UTC"})
    assert school.teacher.page(made.location).select("#roster")
