"""Moving and removing students, together with everything else that may be going on."""

from tests.examples import keys
from tests.web.school import OWN_QUESTION
from tests.web.test_homework import HOMEWORK, blank
from tests.web.test_housekeeping import id_of
from tests.web.test_own_questions import WRONG_KEY, hand_in, publish, set_own, truly
from tests.web.test_terms import LATE
from tests.web.visitor import question_at, stored


def twin_of(a):
    return f"/assignments/{int(id_of(a)) + 1}"


def minutes_left(app, attempt, clock):
    return stored(app, attempt, lambda a: (a.deadline - clock()).total_seconds() / 60)


def test_moved_and_put_back_gets_the_data_whose_solution_was_seen(app, school, ana, second):
    hw = school.assign(**HOMEWORK, also_for=id_of(second))
    first = school.answer(ana, hw, 2, blank)
    assert "Worked solution" in ana.text(first)
    school.change("move", ana, target=id_of(second))
    school.change("put_back", ana)
    again = school.start(ana, hw, position=2)
    assert again != first
    assert question_at(app, again).dataset != question_at(app, first).dataset


def test_move_keeps_the_late_penalty(school, clock, ana, second):
    test = school.assign(**LATE, also_for=id_of(second))
    clock.advance(days=1, hours=3)
    school.sit(ana, test)
    assert school.gradebook()["Ana"][1] == "5.6 late"
    school.change("move", ana, target=id_of(second))
    assert school.gradebook(course=second)["Ana"][1] == "5.6 late"


def test_move_and_move_back_keeps_zeros(school, clock, ana, second):
    school.assign()
    clock.advance(hours=3)
    before = school.gradebook()
    school.change("move", ana, target=id_of(second))
    school.change("put_back", ana)
    assert school.gradebook() == before


def test_move_keeps_extra_minutes_of_an_attempt_under_way(app, school, clock, ana, second):
    test = school.assign(also_for=id_of(second))
    school.allow(ana, test, extra_minutes=30)
    attempt = school.start(ana, test)
    clock.advance(minutes=50)
    assert minutes_left(app, attempt, clock) == 30
    school.change("move", ana, target=id_of(second))
    assert minutes_left(app, attempt, clock) == 30


def test_move_keeps_an_extension_on_homework(app, school, clock, ana, second):
    hw = school.assign(**HOMEWORK, also_for=id_of(second))
    school.allow(ana, hw, closes_at="2027-03-15T09:00")
    school.answer(ana, hw, 1)
    clock.advance(days=8)
    assert school.gradebook()["Ana"] == ["–", "2 so far"]
    school.change("move", ana, target=id_of(second))
    assert school.gradebook(course=second)["Ana"] == ["–", "2 so far"]


def test_moved_script_is_marked_by_the_new_class_rules(app, school, clock, ana, second):
    ben = school.new_student("ben", code=school.teacher.page(second).code.text)
    test = school.assign(also_for=id_of(second))
    twin = twin_of(test)

    def only_last(right):
        return {k: "" for k in right if k not in ("r", "pearson_r")}

    school.sit(ana, test, second=only_last)
    school.sit(ben, twin, second=only_last)
    before = school.gradebook(course=second)["Ben"]
    school.regrade(twin, require_working="y")
    assert school.gradebook(course=second)["Ben"] != before
    school.change("move", ana, target=id_of(second))
    school.work()
    book = school.gradebook(course=second)
    assert book["Ana"] == book["Ben"]


def test_move_keeps_a_resit_mark(school, clock, ana, second):
    test = school.assign(also_for=id_of(second))
    school.sit(ana, test, second=blank)
    clock.advance(hours=3)
    school.sit(ana, school.teacher.form(f"{test}/resit", "#resit").send(students=[ana.id]).location)
    assert school.gradebook()["Ana"][1] == "7 resit"
    school.change("move", ana, target=id_of(second))
    assert school.gradebook(course=second)["Ana"][1] == "7 resit"


def test_marks_said_to_go_along_do(school, clock, ana, second):
    ana.post("/classes/join", {"code": school.teacher.page(second).code.text})
    test = school.assign(also_for=id_of(second))
    school.start(ana, twin_of(test))
    school.sit(ana, test)
    clock.advance(hours=3)
    school.work()
    asked = school.teacher.post(
        f"{school.course}/students/change", {"action": "move", "who": ana.id, "target": id_of(second)}
    )
    assert "go along (1): Test" in asked.text
    school.change("move", ana, target=id_of(second))
    assert school.gradebook(course=second)["Ana"][1] == "7"


def test_named_work_stays_named_when_its_students_are_removed(school, ana, ben):
    test = school.assign(students=ana.id)
    school.change("remove", ana)
    response = school.teacher.form(f"{test}/settings").send(title="Renamed")
    assert response.status_code == 303 and "Renamed" not in ben.text("/classes")


def test_a_removed_students_attempt_does_not_hold_the_release(school, clock, ana, ben):
    test = school.assign(minutes="")
    school.allow(ana, test, closes_at="2027-03-20T09:00")
    school.start(ana, test)
    done = school.sit(ben, test)
    school.change("remove", ana)
    clock.advance(days=2)
    school.work()
    assert "Ana" not in school.teacher.page(test).select_one("#live").text
    assert "7 out of 7" in ben.text(done)


def test_put_back_student_cannot_answer_after_the_close(app, school, clock, ana):
    hw = school.assign(**HOMEWORK)
    attempt = school.start(ana, hw, position=2)
    school.change("remove", ana)
    r = school.teacher.form(f"{hw}/settings").send(closes_at="2027-03-02T09:00")
    assert r.status_code == 303
    school.change("put_back", ana)
    clock.advance(days=3)
    school.work()
    assert ana.save(attempt, q=2, **keys(question_at(app, attempt))).status_code == 409


def test_removed_student_cannot_query_into_the_void(school, ana):
    test = school.assign(release="on_submit")
    attempt = school.sit(ana, test)
    school.change("remove", ana)
    assert ana.post(f"{attempt}/query?q=1", {"part": "answer", "note": "?"}).status_code == 404


def test_renamed_group_takes_removed_students_along(school, ana, ben):
    school.change("regroup", ana, ben, group="A")
    school.assign(groups="A")
    school.change("remove", ben)
    school.change("regroup", ana, group="Monday")
    school.change("put_back", ben)
    assert "Test" in ben.text("/classes")


def test_a_class_with_a_later_close_does_not_waive_the_penalty(school, clock, ana, second):
    test = school.assign(**LATE)
    times = {"opens_at": "2027-03-01T09:00", "closes_at": "2027-03-04T09:00"}
    school.teacher.form(f"{test}/copy").send(times, course=id_of(second))
    clock.advance(days=1, hours=3)
    school.sit(ana, test)
    clock.advance(days=9)
    school.change("move", ana, target=id_of(second))
    assert school.gradebook(course=second)["Ana"][1] == "5.6 late"
    school.change("move", ana, course=second, target=id_of(school.course))
    assert school.gradebook()["Ana"][1] == "5.6 late"
    school.teacher.form(f"{test}/settings").send(closes_at="2027-03-20T11:00")
    assert school.gradebook()["Ana"][1] == "7"


def test_work_begun_before_a_move_is_still_late_after_it(school, clock, ana, second):
    hw = school.assign(**HOMEWORK, late_days=3, late_penalty=10, also_for=id_of(second))
    school.answer(ana, hw, 1)
    clock.advance(days=7, hours=1)
    school.change("move", ana, target=id_of(second))
    clock.advance(hours=1)
    assert "now loses 10%" in ana.text(f"{twin_of(hw)}/start")
    school.answer(ana, twin_of(hw), 2)
    assert school.gradebook(course=second)["Ana"][1] == "6½ so far"


def test_a_move_brings_no_penalty_to_one_who_joined_after_the_close(school, clock, second):
    test = school.assign(**LATE, also_for=id_of(second))
    clock.advance(days=1)
    ana = school.new_student("ana")
    clock.advance(hours=1)
    school.sit(ana, test)
    assert school.gradebook()["Ana"][1] == "7"
    clock.advance(days=9)
    school.change("move", ana, target=id_of(second))
    assert school.gradebook(course=second)["Ana"][1] == "7"


def test_a_second_change_of_group_brings_no_penalty_either(school, clock, ana, ben):
    school.change("regroup", ben, group="Monday")
    test = school.assign(**LATE, groups="Monday")
    clock.advance(days=1)
    school.change("regroup", ana, group="Monday")
    clock.advance(hours=1)
    school.sit(ana, test)
    clock.advance(hours=1)
    school.change("regroup", ana, group="Friday")
    school.change("remove", ana)
    school.change("put_back", ana)
    assert school.gradebook()["Ana"][1] == "7"


def test_moved_script_is_marked_by_the_new_class_corrected_key(school, ana, second):
    question, test = set_own(school, WRONG_KEY, also_for=id_of(second))
    hand_in(school, ana, test, truly)
    publish(school, question, OWN_QUESTION)
    school.regrade(twin_of(test), corrected="1")
    assert school.gradebook()["Ana"][1] == "2"
    school.change("move", ana, target=id_of(second))
    school.work()
    assert school.gradebook(course=second)["Ana"][1] == "3"
