"""What releasing a printed paper does to empty rows, unfinished rows and solutions."""

import csv

import pytest

from tests.web.test_papers import printed
from tests.web.visitor import Form, soup


def column(school, address, course=None):
    """Puts the set in a class's gradebook, once its students have joined."""
    school.clock.advance(minutes=1)
    return school.teacher.post(address, {"course": (course or school.course).split("/")[2]}).location.removesuffix(
        "/marks"
    )


def enter(teacher, test, student_id, *marks, **others):
    cells = dict(enumerate(marks, 1)) | others
    typed = {f"{student_id}-{place}": text for place, text in cells.items()}
    assert teacher.form(f"{test}/marks", "#marks").send(typed).status_code == 303


def asking(school, test):
    return Form(school.teacher, soup(school.teacher.post(f"{test}/release")), f"{test}/release", "#ask")


def for_lms(school, lms="canvas"):
    text = school.teacher.client.get(f"{school.course}/gradebook-for-{lms}.csv").data.decode("utf-8-sig")
    return {row[0]: row[-1] for row in csv.reader(text.splitlines())}


@pytest.fixture
def test(school, ana, ben):
    return column(school, printed(school, kind="moodle")[0])


def test_an_empty_row_counts_as_0_once_the_marks_are_released(school, test, ana, ben):
    enter(school.teacher, test, ana.id, "2", "5")
    assert school.gradebook()["Ben"] == ["–", "–"] and "Missed" not in ben.text("/classes")
    question = asking(school, test)
    assert "will get 0 unless you excuse them (1): Ben (ben)." in question.text
    question.send()
    assert school.gradebook() == {"Ana": ["100.0%", "7"], "Ben": ["0.0%", "missing"]}
    assert float(for_lms(school)["Ben"]) == 0 and "Missed: counts as 0" in ben.text("/classes")
    assert "Ben" in school.teacher.text(f"{school.course}/help")
    enter(school.teacher, test, ben.id, "2", "5")
    assert school.gradebook()["Ben"] == ["100.0%", "7"]


def test_changing_what_an_empty_row_counts_as_says_whom_it_affects(school, test, ana, ben):
    def said_after(**changes):
        return school.teacher.text(
            school.teacher.form(f"{test}/settings", "form:has([name=weight])").send(changes).location
        )

    enter(school.teacher, test, ana.id, "2", "5")
    assert "left out of their term mark (1): Ben (ben)." in said_after(zero_if_absent=[])
    assert "will get 0 once the marks are released (1): Ben (ben)." in said_after(zero_if_absent="y")
    asking(school, test).send()
    assert "left out of their term mark (1): Ben (ben)." in said_after(zero_if_absent=[])
    assert school.gradebook()["Ben"] == ["–", "–"] and for_lms(school)["Ben"] == ""
    assert "left out of their term mark" in school.teacher.text(f"{test}/marks")
    assert "now get 0 (1): Ben (ben)." in said_after(zero_if_absent="y")
    assert school.gradebook()["Ben"] == ["0.0%", "missing"] and float(for_lms(school)["Ben"]) == 0
    assert "Students with no marks" not in said_after(title="Renamed")


def test_the_excused_and_those_who_joined_later_owe_no_paper(school, test, ben):
    school.clock.advance(days=1)
    cy = school.new_student("cy")
    school.allow(ben, test, excused="y")
    question = asking(school, test)
    assert "excuse them (1): Ana (ana)." in question.text and "will not count for them (1): Cy (cy)." in question.text
    question.send()
    assert school.gradebook() == {"Ana": ["0.0%", "missing"], "Ben": ["–", "excused"], "Cy": ["–", "not set"]}
    assert for_lms(school)["Ben"] == "EX" and "Before you joined" in cy.text("/classes")


def test_an_unfinished_row_is_in_no_term_mark_and_no_file_for_an_lms(school, test, ana):
    school.teacher.form(f"{school.course}/students/{ana.id}", "#details").send(student_number="1001")
    enter(school.teacher, test, ana.id, "2")
    question = asking(school, test)
    assert "until every question has a mark (1): Ana (ana)." in question.text
    question.send()
    assert school.gradebook()["Ana"] == ["–", "2*"]
    assert "unfinished (1): Ana." in school.teacher.text(f"{school.course}/gradebook")
    assert (for_lms(school)["Ana"], for_lms(school, "moodle")["Ana"]) == ("", "-")
    assert "Test (unfinished)" in school.teacher.client.get(f"{school.course}/gradebook.csv").text
    assert "1 with no marks 1 unfinished 0 finished" in school.teacher.text(test)
    assert "Still being marked" in ana.text("/classes") and "2 / 7" not in ana.text("/classes")
    enter(school.teacher, test, ana.id, "2", "0")
    assert school.gradebook()["Ana"] == ["28.6%", "2"] and float(for_lms(school)["Ana"]) == 2


def test_a_term_mark_that_lacks_an_unfinished_row_is_provisional(school, ana):
    school.sit(ana, school.assign(title="Online"))
    enter(school.teacher, column(school, printed(school, kind="moodle")[0]), ana.id, "0")
    assert school.gradebook()["Ana"] == ["100.0%*", "7", "0*"]


def test_a_resit_is_offered_to_the_absent_and_not_for_half_a_mark(school, test, ana, ben):
    enter(school.teacher, test, ana.id, "0")
    form = school.teacher.form(f"{test}/resit").after(pick="", absent="y", under="40")
    assert form.fields["students"] == [str(ben.id)] and "Ana: unfinished" in form.text


def test_the_question_before_release_names_provisional_online_marks(school, ana):
    test = school.assign(release="by_teacher")
    attempt = school.sit(ana, test)
    assert "provisional" not in asking(school, test).text
    school.clock.advance(seconds=1)
    ana.save(attempt, answer="An afterthought")
    assert school.gradebook()["Ana"][1] == "7*" and "go out as they stand (1): Ana (ana)." in asking(school, test).text


def released_script(school, test, student, variant):
    enter(school.teacher, test, student.id, *["1"] * len(variant.questions), code=variant.code)
    school.teacher.confirm(f"{test}/release")
    return student.page(f"{test}/start").find("a", string="See your result")["href"] + "?q=1"


def is_held(student, script):
    return bool(student.page(script).select("#held"))


@pytest.mark.parametrize("ending", ["released", "archived"])
def test_solutions_wait_for_another_class_with_the_same_set(school, ana, second, ending):
    address, (variant, _) = printed(school, kind="moodle")
    first, later = column(school, address), column(school, address, second)
    assert "are released too (1): Test, in Second." in asking(school, first).text
    script, key = released_script(school, first, ana, variant), variant.questions[0].parts[0].key
    assert is_held(ana, script) and key not in ana.text(script) and "2 / 7" in ana.text("/classes")
    assert "Test, in Second" in school.teacher.text(first)
    if ending == "released":
        school.teacher.confirm(f"{later}/release")
    else:
        school.teacher.form(f"{second}/settings").send(archived="y")
    assert key in ana.text(script) and "Test, in Second" not in school.teacher.text(first)


def test_a_teacher_is_told_how_to_hold_solutions_for_a_class_that_the_site_does_not_know_of(school, test):
    assert "first add the set to its gradebook" in asking(school, test).text


@pytest.fixture
def own(school):
    school.save_data()
    offered = school.teacher.page("/papers/new").select("[name=own]")
    return {"families": [], "own": next(each["value"] for each in offered if "pearson" in each["value"])}


def print_on(school, own, title):
    fields = {"title": title, "kind": "moodle", "size": 2, "course": 0, "page_size": "a4", "create": ""}
    address = school.teacher.insist("/papers/new", fields | {"twos": 0, "fives": 0, "tens": 0} | own).location
    school.make_files()
    return address


def test_solutions_on_own_data_wait_for_another_printed_paper(school, ana, second, own):
    address, (variant, _) = printed(school, kind="moodle", **own)
    first, other = column(school, address), print_on(school, own, "Final")
    assert "are in no gradebook (1): Final." in asking(school, first).text
    later = column(school, other, second)
    script = released_script(school, first, ana, variant)
    assert is_held(ana, script)
    school.teacher.confirm(f"{later}/release")
    assert not is_held(ana, script)


def test_online_solutions_on_own_data_wait_for_a_printed_paper(school, ana, second, own):
    online = school.assign(**own)
    attempt = school.start(ana, online)
    ana.submit(attempt, {"anyway": ""})
    later = column(school, print_on(school, own, "Final"), second)
    school.clock.advance(hours=3)
    school.work()
    assert is_held(ana, f"{attempt}?q=1") and "Final, in Second" in school.teacher.text(online)
    school.teacher.confirm(f"{later}/release")
    assert not is_held(ana, f"{attempt}?q=1")
