"""A student who is in the classes of two teachers."""

import pytest

from quizapp.accounts.services import find_account
from quizapp.accounts.tickets import card_code
from quizapp.classes.locks import make_cards
from tests.web.school import PASSWORD, QUESTIONS, TERMS
from tests.web.test_held_forms import FROM_OUR_PAGE
from tests.web.test_terms import LATE, minutes_of
from tests.web.visitor import Form, Visitor, soup, stored, typed_at


@pytest.fixture
def other(school, ana):
    """A teacher whose class Ana joins later."""
    teacher = school.new_teacher("other")
    teacher.course = school.new_class("Club", teacher)
    teacher.code, teacher.ana = teacher.page(teacher.course).code.text, f"{teacher.course}/students/{ana.id}"
    school.clock.advance(minutes=1)
    ana.post("/classes/join", {"code": teacher.code})
    return teacher


def details(school, student):
    return school.teacher.form(f"{school.course}/students/{student.id}", "#details")


@pytest.mark.parametrize("change", [{"name": "Anna"}, {"username": "anna"}])
def test_only_the_first_classes_teachers_change_what_applies_in_every_class(school, ana, other, change):
    (field, value), form = *change.items(), other.form(other.ana, "#details")
    refusal = form.send(change)
    assert refusal.status_code == 409 and "only Teacher (teacher) can change" in refusal.text
    assert details(school, ana).value(field) != value and form.page.find(id=field).has_attr("readonly")
    assert details(school, ana).send(change).status_code == 303 and details(school, ana).value(field) == value


def test_a_later_teacher_still_changes_what_is_their_own(school, ana, other):
    assert other.form(other.ana, "#details").send(group="B", extra_time="25").status_code == 303
    address = f"{other.course}/students/change"
    for change, status in (({f"name-{ana.id}": "Anna"}, 409), ({f"group-{ana.id}": "C"}, 303)):
        many = Form(other, soup(other.post(address, {"action": "edit", "who": ana.id})), address, "main form")
        assert many.send(change).status_code == status
    form = other.form(other.ana, "#details")
    assert [form.value(each) for each in ("name", "group", "extra_time")] == ["Ana", "C", "25"]


@pytest.mark.parametrize("ending", ["removed", "archived"])
def test_the_account_passes_on_when_the_first_class_ends(school, ana, other, ending):
    if ending == "removed":
        school.change("remove", ana)
    else:
        school.teacher.form(f"{school.course}/settings").send(archived="y")
    assert other.form(other.ana, "#details").send(name="Anna").status_code == 303


def extra_time_for(other):
    return other.form(other.ana, "#details").value("extra_time")


def test_extra_time_changes_only_the_work_of_the_teacher_who_gives_it(app, school, ana, other):
    fields = TERMS | QUESTIONS | {"tolerance": 0, "create": "", "minutes": 40}
    theirs = school.start(ana, other.post(f"{other.course}/assignments/new?kind=exam", fields).location)
    ours = school.start(ana, school.assign(minutes=40))
    said = school.teacher.text(details(school, ana).send(extra_time="50").location)
    assert "do not teach, which have these teachers (1): Other (other)" in said and extra_time_for(other) == ""
    assert [minutes_of(app, each) for each in (ours, theirs)] == [60, 40]
    other.form(other.ana, "#details").send(extra_time="25")
    assert [minutes_of(app, each) for each in (ours, theirs)] == [60, 50]
    assert [each.text for each in ana.page("/classes").select("h2 .badge")] == ["25% extra time", "50% extra time"]


@pytest.mark.parametrize("way", ["code", "roster", "move"])
def test_extra_time_follows_a_student_into_the_same_teachers_next_class(school, ana, way):
    details(school, ana).send(extra_time="25", student_number="17")
    second = school.new_class("Second")
    if way == "code":
        ana.post("/classes/join", {"code": school.teacher.page(second).code.text})
    elif way == "roster":
        school.preview("Name,ID\nAna,17", second).send()
    else:
        school.change("move", ana, target=second.split("/")[2])
    assert school.teacher.form(f"{second}/students/{ana.id}", "#details").value("extra_time") == "25"


def test_a_merge_brings_no_extra_time_into_another_teachers_class(school, ana, other):
    double = school.new_student("ana2", code=other.code)
    other.form(f"{other.course}/students/{double.id}", "#details").send(extra_time="300")
    assert other.insist(f"{other.ana}/merge", {"other": double.id}).status_code == 303
    assert (extra_time_for(other), details(school, ana).value("extra_time")) == ("300", "")


def test_any_of_their_teachers_resets_a_password_but_not_during_anothers_test(school, ana, other):
    attempt = school.start(ana, school.assign())
    refusal = other.insist(f"{other.ana}/reset")
    assert refusal.status_code == 409 and ana.client.get(attempt).status_code == 200
    assert soup(school.teacher.post(f"{school.course}/students/{ana.id}/reset")).select("#ask")
    ana.submit(attempt, {"anyway": ""})
    assert "unlock them (1): Teacher (teacher)." in other.post(f"{other.ana}/reset").text
    assert "/cards/" in other.confirm(f"{other.ana}/reset").location


def new_card(teacher, address):
    return teacher.page(teacher.confirm(address).location).select(".ticket code")[1].text


def holder_of(app, card):
    holder = Visitor(app)
    assert holder.enter("/card", username="ana", code=card, password=PASSWORD).status_code == 303
    return holder


def unlocking(school):
    return school.teacher.form(f"{school.course}/students", "#locked form")


@pytest.mark.parametrize("first_class", ["running", "archived", "left"])
def test_a_card_opens_no_work_for_another_teacher_until_they_unlock_it(app, school, ana, other, first_class):
    test = school.assign(title="Private", release="on_submit")
    attempt = school.sit(ana, test)
    if first_class == "archived":
        school.teacher.form(f"{school.course}/settings").send(archived="y")
    elif first_class == "left":
        school.change("remove", ana)
    holder = holder_of(app, new_card(other, f"{other.ana}/reset"))
    newcomer = school.new_student("ben", code=other.code)
    newcomer.page("/classes")
    for address in ("/", "/history"):
        page = holder.page(address)
        notices = [each.extract().text for each in page.select(".locked")]
        assert ("Stats is locked" in "".join(notices)) == (address == "/" and first_class == "running")
        assert page.main.text.split() == newcomer.page(address).main.text.split()
    assert "Private" not in holder.text("/classes")
    for address in (attempt, f"{attempt}?q=1", f"{attempt}/summary"):
        refusal = holder.client.get(address)
        assert refusal.status_code == 423 and "Other (other) reset your password" in refusal.text
    assert holder.post(f"{test}/start").status_code == (404 if first_class == "left" else 423)
    form = unlocking(school)
    assert "reset by Other (other) on Mon 01 Mar 2027" in form.text
    assert all(school.teacher.page(link["href"]) for link in form.page.select("#locked a"))
    assert other.post(form.action.replace(school.course, other.course)).status_code == 303
    assert holder.client.get(attempt).status_code == 423
    form.send()
    assert "7 out of 7" in holder.text(attempt) and "Private" in holder.text("/history")


def test_a_class_is_unlocked_only_for_the_card_that_its_teacher_asked_about(app, school, ana, other):
    test, card = school.assign(), new_card(other, f"{other.ana}/reset")
    assert "1 locked out" in school.teacher.text("/classes")
    for address in (school.course, test):
        assert "has not been used" in (notice := school.teacher.page(address).find(id="locked")).text
        assert not notice.form
    holder_of(app, card)
    stale = school.teacher.form(test, "#locked form")
    school.clock.advance(minutes=1)
    other.confirm(f"{other.ana}/reset")
    holder = holder_of(app, new_card(other, f"{other.course}/students/cards"))
    assert stale.send().status_code == 409 and holder.post(f"{test}/start").status_code == 423
    assert school.teacher.form(test, "#locked form").send().location == test
    assert holder.post(f"{test}/start").status_code == 303


def test_each_card_opens_its_own_teachers_classes_and_an_administrators_opens_all(app, school, ana, other):
    test = school.assign()
    other.confirm(f"{other.ana}/reset")
    holder = holder_of(app, new_card(school.teacher, f"{school.course}/students/{ana.id}/reset"))
    assert holder.page(f"{test}/start") and other.page(other.course).select("#locked")
    with app.app_context():
        card = card_code(make_cards(None, [ana.id], school.clock()), ana.id)
    holder = holder_of(app, card)
    assert "locked" not in holder.text("/classes") and not other.page(other.course).select("#locked")


def test_one_teachers_card_locks_nothing(app, school, ana):
    ana.post("/classes/join", {"code": school.teacher.page(school.new_class("Second")).code.text})
    holder = holder_of(app, new_card(school.teacher, f"{school.course}/students/{ana.id}/reset"))
    assert "locked" not in holder.text("/classes") + school.teacher.text("/classes")


@pytest.fixture
def joint(school, other):
    """A class that both teach."""
    course = school.new_class("Joint")
    school.teacher.post(f"{course}/teachers", {"username": "other"})
    return course


def join(school, student, course):
    assert student.post("/classes/join", {"code": school.teacher.page(course).code.text}).status_code == 303


def is_locked(school, course):
    return bool(school.teacher.page(course).select("#locked"))


def test_a_later_class_is_locked_unless_the_maker_of_the_card_teaches_it(app, school, ana, other, joint, second):
    holder = holder_of(app, new_card(other, f"{other.ana}/reset"))
    for course in (joint, second):
        join(school, holder, course)
    assert [is_locked(school, each) for each in (school.course, joint, second)] == [True, False, True]


def test_a_move_from_a_joint_class_does_not_get_round_a_lock(app, school, ana, other, joint, second):
    join(school, ana, joint)
    holder_of(app, new_card(other, f"{other.ana}/reset"))
    school.change("move", ana, course=joint, target=second.split("/")[2])
    assert is_locked(school, second)


def test_marks_that_are_moved_back_to_a_joint_class_stay_locked(app, school, ana, other, joint):
    join(school, ana, joint)
    school.change("remove", ana, course=joint)
    holder_of(app, new_card(other, f"{other.ana}/reset"))
    school.change("move", ana, target=joint.split("/")[2])
    assert is_locked(school, joint)


def test_marks_that_are_moved_to_a_class_that_they_are_in_stay_locked(app, school, ana, other, joint):
    join(school, ana, joint)
    holder_of(app, new_card(other, f"{other.ana}/reset"))
    school.change("move", ana, target=joint.split("/")[2])
    assert is_locked(school, joint)


def test_extra_time_goes_along_to_a_class_that_they_are_in(school, ana, other, joint):
    join(school, ana, joint)
    other.form(other.ana, "#details").send(extra_time="50")
    school.change("move", ana, course=joint, target=school.course.split("/")[2])
    assert details(school, ana).value("extra_time") == "50"


@pytest.mark.parametrize("way", ["button", "roster", "move"])
def test_extra_time_given_while_they_were_away_lifts_a_late_penalty_on_their_return(school, ana, second, way):
    join(school, ana, second)
    details(school, ana).send(student_number="17")
    test = school.assign(**LATE)
    school.clock.advance(minutes=150)
    school.sit(ana, test)
    assert school.gradebook()["Ana"][0] == "90.0%"
    school.change("remove", ana)
    school.teacher.form(f"{second}/students/{ana.id}", "#details").send(extra_time="50")
    if way == "button":
        school.change("put_back", ana)
    elif way == "roster":
        school.preview("Name,ID\nAna,17").send()
    else:
        school.change("move", ana, course=second, target=school.course.split("/")[2])
    assert school.gradebook()["Ana"][0] == "100.0%"


def test_a_co_teachers_extra_time_is_pointed_out_and_goes_along_when_moved_back(school, ana, other, joint):
    join(school, ana, joint)
    other.form(other.ana, "#details").send(extra_time="50")
    assert "In Joint , which you also teach, they have 50% extra time" in details(school, ana).text
    assert "they have no extra time" in school.teacher.text(f"{joint}/students/{ana.id}")
    assert "also teach" not in other.text(other.ana)
    school.change("remove", ana)
    school.change("move", ana, course=joint, target=school.course.split("/")[2])
    assert details(school, ana).value("extra_time") == "50"


def test_a_card_neither_changes_reads_nor_hands_in_locked_work(app, school, ana, other):
    attempt = school.start(ana, school.assign(kind="homework"), position=1)
    ana.save(attempt, answer="Her own.")
    holder = holder_of(app, new_card(other, f"{other.ana}/reset"))
    for path in ("/save", "/guide", ""):
        # An old edit would be answered with the text that stands.
        for fields in ({}, {"edited-answer": 1}):
            refusal = holder.submit(f"{attempt}{path}?q=1", fields | {"anyway": ""}, answer="Another's.")
            assert refusal.status_code == 423 and "Her own" not in refusal.text
    assert typed_at(app, attempt) == {"answer": "Her own."} and not stored(app, attempt, lambda each: each.finished_at)
    assert holder.save(holder.start("interpret-slope"), answer="Practice.").status_code == 200


def test_a_card_leaves_no_late_text_for_a_reopening_to_take_in(app, school, ana, other):
    attempt = school.sit(ana, test := school.assign(), first="Her own.")
    holder_of(app, new_card(other, f"{other.ana}/reset")).save(attempt, answer="Another's.")
    assert school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 20}).status_code == 303
    assert typed_at(app, attempt) == {"answer": "Her own."}


@pytest.mark.parametrize("hours", [0, 3])
def test_without_scripts_an_answer_is_held_until_its_class_is_unlocked(app, school, ana, other, hours):
    attempt = school.start(ana, school.assign(kind="homework"), position=1)
    form, card = ana.form(attempt, "#answers"), new_card(other, f"{other.ana}/reset")
    ana.client.environ_base |= FROM_OUR_PAGE
    held = form.after({"answer-answer": "It rises."}, "#held-form")
    ana.enter("/card", username="ana", code=card, password=PASSWORD)
    held = held.after().after()
    assert "This class is locked" in held.text and typed_at(app, attempt) == {}
    school.clock.advance(hours=hours)
    unlocking(school).send()
    assert "It rises." in ana.text(held.send().location)
    assert typed_at(app, attempt) == ({} if hours else {"answer": "It rises."})


def test_a_test_that_is_reopened_in_a_locked_class_keeps_its_address_secret(app, school, ana, other):
    attempt = school.sit(ana, test := school.assign())
    holder = holder_of(app, new_card(other, f"{other.ana}/reset"))
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 20})
    closed = holder.client.get("/").text
    assert "in a class that is locked" in closed and attempt not in closed
    unlocking(school).send()
    assert attempt in holder.client.get("/").text


def test_a_stale_unlock_does_not_say_that_an_open_class_is_locked(app, school, ana, other):
    holder_of(app, new_card(other, f"{other.ana}/reset"))
    stale = unlocking(school)
    school.teacher.confirm(f"{school.course}/students/{ana.id}/reset")
    assert stale.send().status_code == 303 and other.page(other.course).select("#locked")


def test_deleting_the_only_locked_class_clears_the_account(app, school, ana, other):
    other.confirm(f"{other.ana}/reset")
    school.teacher.confirm(f"{school.course}/delete")
    with app.app_context():
        assert find_account("ana").locked_at is None
