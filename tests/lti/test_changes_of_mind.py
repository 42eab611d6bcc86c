"""The LMS's gradebook stays true when work, links and people are changed."""

import pytest

from quizapp.database import writing
from tests.lti.campus import Campus
from tests.lti.platform import CLAIM, ROLE
from tests.lti.test_classes import students
from tests.lti.test_scores import void
from tests.web.school import PASSWORD
from tests.web.visitor import soup, stored


@pytest.fixture
def teacher(campus):
    """At an exam whose marks are out. Ada has 7 of 7, and Ben missed it."""
    course = campus.connect().at
    teacher = campus.launch("tess", link=campus.set_work())
    campus.sit("ada")
    campus.turn(hours=3)
    teacher.course = course
    teacher.ada, teacher.ben = (box["value"] for box in teacher.page(f"{course}/students").select("[name=who]"))
    assert grades(campus) == [(7, 7), (0, 7)]
    return teacher


@pytest.fixture
def old_class(campus):
    """A class from before is connected, with its test. Ada has not yet linked her account."""
    school = campus.school
    school.ada, school.test = school.new_student("ada"), school.assign(release="on_submit")
    link(campus, "tess", "teacher")
    campus.connect(use=f"own {school.course.split('/')[2]}")
    frame = campus.in_a_frame()
    campus.hand_back(soup(frame.client.post(frame.at, data={"link": school.test.split("/")[2]})))
    return school


def grades(campus):
    return [campus.lms.grade(who) for who in ("ada", "ben")]


def link(campus, who, username):
    return campus.launch(who).post("/account/link", {"username": username, "password": PASSWORD})


def allow(teacher, student, **terms):
    teacher.insist(f"{teacher.at}/students/{student}", {"extra_minutes": 0, "extra_attempts": 0, **terms})


def test_other_work_that_is_chosen_for_a_link_takes_over_its_column(campus):
    campus.connect()
    campus.launch("tess", link=campus.set_work(title="Wrong", release="on_submit", closes_at="2027-03-01T12:00"))
    campus.set_work(title="Right", release="on_submit")
    campus.lms.links[0] = campus.lms.links.pop()
    campus.sit("ada")
    for _ in range(2):
        campus.turn(hours=7)
    assert campus.lms.grade("ada") == (7, 7)


def test_deleted_works_marks_stay_until_its_link_is_given_other_work(campus, teacher):
    campus.set_work(title="Other", release="by_teacher", closes_at="2027-03-09T12:00")
    teacher.confirm(f"{teacher.at}/delete")
    campus.turn(hours=7)
    assert grades(campus) == [(7, 7), (0, 7)]
    asked = campus.launch("tess", link=0)
    asked.form(asked.at).send(link=soup(asked.landed).select_one("[name=link]")["value"])
    campus.turn()
    assert grades(campus) == [None, None]


def test_an_extension_takes_back_the_zero_and_leaves_the_other_marks(campus, teacher):
    allow(teacher, teacher.ben, closes_at="2027-03-20T11:00")
    campus.turn()
    assert grades(campus) == [(7, 7), None]


def test_a_waiting_mark_is_not_sent_once_it_is_hidden_again(campus):
    campus.connect()
    teacher = campus.launch("tess", link=campus.set_work(release="on_submit"))
    campus.sit("ada")
    campus.lms.refusal = lambda path: ("", 503) if "scores" in path else None
    campus.turn(minutes=1)
    settings = teacher.page(teacher.at).find("a", string="Settings")["href"]
    assert teacher.form(settings).send(release="by_teacher").status_code == 303
    campus.lms.refusal = None
    campus.turn(minutes=5)
    assert not any("scoreGiven" in each for each in campus.lms.scores)


def test_an_interrupted_script_waits_for_its_ruling(campus):
    def interrupt(attempt):
        with writing(fresh=False):
            attempt.interrupted = True

    campus.connect()
    campus.set_work(release="on_submit")
    stored(campus.app, campus.sit("ada"), interrupt)
    campus.turn(minutes=1)
    assert campus.lms.scores == []


def test_a_student_who_leaves_and_returns_has_their_zero_taken_back(campus, teacher):
    del campus.lms.courses["stats"]["ben"]
    campus.turn(hours=7)
    campus.lms.courses["stats"]["ben"] = "Learner"
    teacher.insist(f"{teacher.course}/students/change", {"action": "put_back", "who": teacher.ben})
    allow(teacher, teacher.ben, excused="y")
    campus.turn()
    assert grades(campus) == [(7, 7), None]


def test_a_change_just_before_archiving_still_goes(campus, teacher):
    void(teacher, 1)
    teacher.form(f"{teacher.course}/settings").send(archived="y")
    campus.turn()
    assert campus.lms.grade("ada") == (5, 5)


@pytest.mark.parametrize("action", ["move", "remove", "delete"])
def test_a_listed_student_is_taken_out_in_the_lms(campus, teacher, action):
    refused = teacher.post(f"{teacher.course}/students/change", {"action": action, "who": teacher.ada})
    assert "in the LMS first" in refused.text


def test_a_page_that_was_left_open_brings_nobody_back(campus):
    members = campus.lms.courses["stats"]
    members["tariq"] = "Instructor"
    teacher, frame, ben = campus.connect(), campus.in_a_frame("tariq"), campus.launch("ben")
    del members["tariq"], members["ben"]
    teacher.post(f"{teacher.at}/lms/read")
    campus.turn(minutes=1)
    assert frame.client.get(frame.at).status_code == ben.client.get(ben.landed.history[0].location).status_code == 400
    assert students(teacher) == ["Ada"] and "Tariq" not in teacher.text(f"{teacher.at}/settings")


def test_no_zero_goes_while_it_may_belong_to_somebody_with_two_accounts(campus, old_class):
    old_class.sit(old_class.ada, old_class.test)
    campus.turn(hours=3)
    assert grades(campus) == [None, None]
    link(campus, "ada", "ada")
    campus.turn(hours=1)
    assert grades(campus) == [(7, 7), (0, 7)]


def test_linking_gives_no_second_attempt(campus, old_class):
    old_class.sit(old_class.ada, old_class.test, first="No idea.")
    campus.sit("ada")
    assert "only your teacher can merge" in link(campus, "ada", "ada").text


def test_two_people_cannot_link_one_account(campus, old_class):
    assert link(campus, "ada", "ada").status_code == 303
    assert "cannot be linked again" in link(campus, "ben", "ada").text


def test_a_co_teachers_account_does_not_let_another_platform_in(campus, teacher, new_lms):
    colleague = campus.school.new_teacher("colleague")
    teacher.post(f"{teacher.course}/teachers", {"username": "colleague"})
    assert "Ada" in colleague.text(teacher.at)
    other = Campus(campus.school, new_lms(client_id="other"))
    link(other, "tess", "colleague")
    for address in (teacher.at, f"{teacher.course}/gradebook"):
        assert "belongs to another LMS" in other.launch("tess").client.get(address).text


def test_a_teacher_who_is_listed_as_a_student_loses_the_class_on_leaving(campus, teacher):
    campus.lms.courses["stats"]["tariq"] = "Learner"
    helper = campus.launch("tariq", claims={f"{CLAIM}roles": [f"{ROLE}Instructor"]})
    campus.turn(hours=7)
    assert helper.client.get(teacher.at).status_code == 200
    del campus.lms.courses["stats"]["tariq"]
    campus.turn(hours=7)
    assert helper.client.get(teacher.at).status_code == 404


def test_a_teacher_who_is_listed_as_a_student_is_whichever_they_last_launched_as(campus):
    teacher = campus.connect()
    campus.lms.courses["stats"]["tariq"] = "Learner"
    campus.turn(hours=7)
    helper = campus.launch("tariq", claims={f"{CLAIM}roles": [f"{ROLE}Instructor"]})
    for hours in (0, 7):
        campus.turn(hours=hours)
        assert students(teacher) == ["Ada", "Ben"] and students(helper) == ["Ada", "Ben"]
    assert campus.launch("tariq").at == "/classes"
    campus.turn(hours=7)
    assert students(teacher) == ["Ada", "Ben", "Tariq"] and helper.client.get(teacher.at).status_code == 404


def test_no_mark_goes_to_a_column_that_has_just_been_given_to_other_work(campus):
    campus.connect()
    teacher = campus.launch("tess", link=campus.set_work(release="by_teacher"))
    campus.sit("ada")
    campus.set_work(title="Other")
    campus.lms.links[0] = campus.lms.links.pop()
    teacher.insist(f"{teacher.at}/release")
    campus.turn()
    assert not any("scoreGiven" in each for each in campus.lms.scores)


def test_a_second_column_for_the_same_work_is_pointed_out(campus, teacher):
    assert "more than one column" not in teacher.text(f"{teacher.course}/lms")
    campus.lms.links.append(campus.lms.links[0])
    campus.turn(hours=7)
    assert "more than one column" in teacher.text(f"{teacher.course}/lms")


def test_a_teacher_who_switches_role_is_no_student_until_the_roster_says_so(campus):
    teacher = campus.connect()
    switched = campus.launch("tess", claims={f"{CLAIM}roles": [f"{ROLE}Learner"]})
    assert "Try it as a student" in switched.landed.text and students(teacher) == ["Ada", "Ben"]
    campus.lms.courses["stats"] |= {"tess": "Learner", "tariq": "Instructor"}
    campus.turn()
    assert campus.launch("tess").at == "/classes"
