"""Whom work is for, students' own times, lateness and resits."""

import pytest

from tests.examples import keys
from tests.web.test_homework import HOMEWORK, blank
from tests.web.visitor import question_at, stored

LATE = {"late_days": 3, "late_penalty": 10, "minutes": "", "release": "on_submit"}


def give_extra_time(school, student, percent):
    address = f"{school.course}/students/{student.id}"
    fields = school.teacher.form(address, "#details").fields | {"extra_time": percent}
    assert school.teacher.insist(f"{address}/details", fields).status_code == 303


def minutes_of(app, attempt):
    return stored(app, attempt, lambda each: (each.deadline - each.started_at).total_seconds() / 60)


def test_work_for_a_group_and_a_named_student(school, clock, ana, ben):
    cy = school.new_student("cy")
    school.change("regroup", ana, group="A")
    test = school.assign(groups="A", students=ben.id)
    school.work()
    assert ["Test" in each.text("/classes") for each in (ana, ben, cy)] == [True, True, False]
    assert cy.post(f"{test}/start").status_code == 404 and "Cy" not in school.teacher.text(test)
    clock.advance(hours=3)
    assert school.gradebook() == {"Ana": ["0.0%", "missing"], "Ben": ["0.0%", "missing"], "Cy": ["–", "not set"]}
    asked = school.teacher.form(f"{test}/settings").after(selector="#ask", groups=[], students=[])
    assert "will get 0 (1): Cy" in asked.text


def test_changing_group_keeps_marks_and_brings_no_zeros(school, clock, ana, ben):
    school.change("regroup", ana, group="A")
    school.change("regroup", ben, group="B")
    school.sit(ana, school.assign(groups="A"))
    school.assign(groups="B")
    clock.advance(hours=3)
    school.change("regroup", ana, group="B")
    assert school.gradebook()["Ana"] == ["100.0%", "7", "not set"]


def test_changing_group_keeps_a_zero_too(school, clock, ana, ben):
    school.change("regroup", ana, ben, group="Blue")
    school.assign(groups="Blue")
    clock.advance(hours=3)
    school.change("regroup", ana, group="Red")
    school.preview("Name,Group\nBen,RED").send()
    assert school.gradebook("?group=Red") == {"Ana": ["0.0%", "missing"], "Ben": ["0.0%", "missing"]}
    school.change("regroup", ana, group="red")
    assert len(school.gradebook("?group=Red")) == 2


def test_a_student_who_is_given_the_teachers_address_gets_their_own_page(school, ana):
    assert "Start" in ana.text(school.assign())


def test_a_renamed_group_keeps_its_work(school, clock, ana, ben):
    school.change("regroup", ana, ben, group="A")
    school.assign(groups="A")
    clock.advance(hours=3)
    school.change("regroup", ana, ben, group="Monday")
    assert school.gradebook()["Ana"][1] == "missing" and "for group Monday" in school.teacher.text(school.course)


def test_work_for_several_classes_has_other_data_in_each(app, school, ana):
    second = school.new_class("Second")
    ana.post("/classes/join", {"code": school.teacher.page(second).code.text})
    tests = [school.assign(also_for=second.split("/")[2]), school.teacher.page(second).select("main li a")[-1]["href"]]
    one, other = (question_at(app, school.start(ana, test), 2) for test in tests)
    assert one.family == other.family and one.dataset != other.dataset


def test_a_students_own_times(school, clock, ana, ben):
    test = school.assign()
    backwards = {"extra_minutes": 0, "extra_attempts": 0, "opens_at": "2027-03-02T09:00"}
    assert "must close after it opens" in school.teacher.post(f"{test}/students/{ana.id}", backwards).text
    school.allow(ana, test, opens_at="2027-03-02T09:00", closes_at="2027-03-02T11:00")
    assert "not opened" in ana.post(f"{test}/start").text
    handed_in = school.sit(ben, test)
    clock.advance(days=1)
    assert school.gradebook()["Ana"][1] == "–" and "once they are released" in ben.text(handed_in)
    school.sit(ana, test)
    clock.advance(hours=3)
    assert "7 out of 7" in ben.text(handed_in)


def test_standing_extra_time_is_entered_once_and_applies_everywhere(app, school, clock, ana, ben):
    second = school.new_class("Second")
    ana.post("/classes/join", {"code": school.teacher.page(second).code.text})
    under_way = school.start(ana, school.assign(minutes=40))
    give_extra_time(school, ana, 25)
    untimed = school.assign(minutes="", course=second)
    assert [minutes_of(app, each) for each in (under_way, school.start(ana, untimed))] == [50, 150]
    assert "Mon 08 Mar 2027, 09:00" in ana.text(f"{school.assign(**HOMEWORK)}/start")
    give_extra_time(school, ana, "")
    assert minutes_of(app, under_way) == 40


def test_marks_wait_for_a_student_with_standing_extra_time(school, clock, ana, ben):
    give_extra_time(school, ana, 50)
    handed_in = school.sit(ben, school.assign())
    clock.advance(hours=2, minutes=20)
    assert "once they are released" in ben.text(handed_in)
    school.change("remove", ana)
    assert "7 out of 7" in ben.text(handed_in)


def test_late_work_is_told_its_penalty_and_an_extension_waives_it(school, clock, ana):
    test = school.assign(**LATE)
    assert "loses 10% of its mark for each day" in ana.text(f"{test}/start")
    clock.advance(days=1, hours=3)
    assert "Overdue" in ana.text("/classes") and "now loses 20%" in ana.text(school.start(ana, test))
    attempt = school.sit(ana, test)
    assert "5.6 out of 7" in ana.text(attempt) and "20% of the mark has been taken off" in ana.text(attempt)
    assert school.gradebook()["Ana"] == ["80.0%", "5.6 late"]
    asked = school.teacher.form(f"{test}/settings").after(selector="#ask", late_penalty="25")
    assert "Will lose more marks for work that is already in (1)" in asked.text
    asked.send()
    assert school.gradebook()["Ana"][1] == "3½ late"
    school.allow(ana, test, closes_at="2027-03-03T09:00")
    assert school.gradebook()["Ana"][1] == "7"


def test_work_that_was_done_in_time_is_not_late_for_being_left_open(app, school, clock, ana):
    attempt = school.start(ana, school.assign(**LATE))
    ana.save(attempt, q=2, **keys(question_at(app, attempt, 2)))
    clock.advance(days=2)
    ana.save(attempt, q=2)
    clock.advance(days=2)
    school.work()
    assert school.gradebook()["Ana"][1] == "5"


def test_a_device_cannot_backdate_late_work(app, school, clock, ana):
    attempt, then = school.start(ana, school.assign(**LATE)), int(clock().timestamp() * 1000)
    clock.advance(hours=3)
    right = keys(question_at(app, attempt, 2))
    ana.save(attempt, {f"edited-{part}": then for part in right}, q=2, **right)
    ana.submit(attempt, {"anyway": ""})
    assert "4½ out of 7" in ana.text(attempt)


def test_time_that_a_teacher_gives_is_not_late(app, school, clock, ana):
    test = school.assign(**LATE | {"minutes": 50, "release": "by_teacher"})
    attempt = school.sit(ana, test, first="")
    clock.advance(hours=3)
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 10})
    ana.submit(attempt, {"anyway": ""}, **keys(question_at(app, attempt)))
    school.work()
    assert school.gradebook()["Ana"][1] == "7"


def test_a_late_try_never_lowers_homework(school, clock, ana):
    homework = school.assign(**HOMEWORK | LATE)
    school.answer(ana, homework, 1)
    clock.advance(days=7, hours=1)
    school.answer(ana, homework, 1)
    school.answer(ana, homework, 2)
    assert school.gradebook()["Ana"][1] == "6½ so far" and "6.5 out of 7" in ana.text(f"{homework}/start")
    clock.advance(days=3)
    assert "It has closed" in ana.post(f"{homework}/start", {"position": 2}).text
    assert school.gradebook()["Ana"][1] == "6½ late"


def test_a_penalty_with_no_days_is_a_mistake(school):
    assert "Say for how many days" in school.try_to_assign(late_penalty=10).text


def test_a_student_who_joins_late_gets_no_zeros(school, clock, ana):
    school.assign()
    open_still = school.assign(closes_at="2027-03-02T09:00")
    clock.advance(hours=3)
    ben = school.new_student("ben")
    school.preview("Cy Wu").send()
    assert "Before you joined" in ben.text("/classes") and school.start(ben, open_still)
    clock.advance(days=2)
    assert school.gradebook()["Ana"][1:] == ["missing", "missing"]
    assert school.gradebook()["Cy Wu"][1:] == ["not set", "missing"]


@pytest.fixture
def sat(school, clock, ana, ben):
    """Ana was absent, Ben earned 2 of 7, and Cy earned 7."""
    test = school.assign()
    school.sit(ben, test, second=blank)
    school.sit(school.new_student("cy"), test)
    clock.advance(hours=3)
    return test


def test_a_resit_picks_the_absent_and_those_under_a_mark(school, ana, ben, sat):
    form = school.teacher.form(f"{sat}/resit", "#resit")
    only_under, unseen = form.after(under="40", absent=[], cap="50", pick=""), form.after(under="40")
    ticked = [list(map(int, each.fields["students"])) for each in (form, only_under, unseen)]
    assert ticked == [[ana.id], [ben.id], [ana.id, ben.id]] and only_under.value("cap") == "50"
    assert unseen.send().status_code == 303 and "would get a second (1): Ana" in form.send().text
    assert "Tick at least one" in school.teacher.form(f"{sat}/resit", "#resit").send(students=[]).text


def test_a_resit_counts_in_the_same_column_up_to_its_cap_and_never_lowers_a_mark(school, clock, ana, ben, sat):
    resit = school.teacher.form(f"{sat}/resit", "#resit").after(under="40", pick="").send(cap="50").location
    assert "up to 50%" in ana.text(f"{resit}/start")
    school.sit(ana, resit)
    school.sit(ben, resit, first="", second=blank)
    assert school.gradebook() == {"Ana": ["50.0%", "3½ resit"], "Ben": ["28.6%", "2"], "Cy": ["100.0%", "7"]}
    assert "From your resit" not in ana.text("/classes") and "2 / 7" in ben.text("/classes")
    clock.advance(days=8)
    assert "3½ / 7 From your resit" in ana.text("/classes")
    school.teacher.form(f"{resit}/settings").send(cap="")
    assert school.gradebook()["Ana"][1] == "7 resit"
    assert "Tick who resits" in school.teacher.form(f"{resit}/settings").send(students=[]).text
    school.teacher.confirm(f"{resit}/delete")
    assert school.gradebook()["Ana"][1] == "missing"


def test_a_resit_of_own_data_or_of_a_paper_is_on_fresh_data(app, school, ana):
    papers = school.print_papers(kind="moodle", families=[], own=f"{school.save_data().split('/')[2]}:pearson")
    school.make_files()
    column = school.teacher.post(papers, {"course": school.course.split("/")[2]}).location.removesuffix("/marks")
    resit = school.teacher.form(f"{column}/resit", "#resit").send().location
    question = question_at(app, school.start(ana, resit))
    assert question.family == "pearson" and question.dataset.x.name != "Hours"
