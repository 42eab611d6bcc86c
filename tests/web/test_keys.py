"""No model answer is on show while it could earn marks, and no visitor can fill the disk."""

import pytest

from quizapp.quick_lane import quick_lane
from quizapp.server.background import tidy_up
from quizapp.web.lanes import WRONG_LANE
from tests.web.school import PASSWORD
from tests.web.test_habits import rows_in
from tests.web.visitor import Visitor, stored, typed_at


@pytest.fixture
def own(school):
    return {
        "families": ["interpret-slope"],
        "own": f"{school.save_data().split('/')[2]}:pearson",
        "release": "on_submit",
    }


def shows_solution(student, address):
    return "Worked solution" in student.client.get(address).text


def test_a_timed_attempt_closes_practice_notes_and_earlier_solutions(school, ana):
    earlier = f"{school.sit(ana, school.assign(release='on_submit'))}?q=1"
    marked, guided = ana.start(), ana.start(guided="on")
    ana.submit(marked)
    attempt = school.start(ana, school.assign())
    pages = ["/", "/notes/regression", earlier, marked, guided]
    assert {ana.client.get(page).status_code for page in pages} == {423}
    posts = {"/practice": {"pick": "pearson"}, "/mock": {"marks": 20}, f"{guided}/guide": {"hint": "3 pearson_r"}}
    assert {ana.post(address, fields).status_code for address, fields in posts.items()} == {423}
    assert {ana.client.get(page).status_code for page in (attempt, "/formulas", "/tables", "/classes")} == {200}
    ana.submit(attempt, {"anyway": ""})
    assert {ana.client.get(page).status_code for page in pages} == {200}


def test_homework_with_no_clock_leaves_practice_open(school, ana):
    school.start(ana, school.assign(minutes="", closes_at="2027-03-08T09:00"))
    assert ana.start()


def test_a_teacher_can_close_practice_to_guests_and_second_accounts(app, school, ana, clock):
    other = school.new_class("Other", time_zone="UTC")
    spare = Visitor(app)
    spare.enter("/register", name="Spare", username="spare", password=PASSWORD)
    elsewhere = school.new_student("cy", code=school.teacher.page(other).code.text)
    people = [Visitor(app), spare, school.new_student("ben"), elsewhere, school.teacher]

    def may_practise():
        return [bool(person.start()) for person in people]

    test = school.assign(closes_practice="y")
    assert may_practise() == [True] * 5
    school.start(ana, test)
    assert may_practise() == [False, False, False, True, True]
    clock.advance(minutes=51)
    assert may_practise() == [True] * 5


def test_a_student_who_finishes_first_is_told_that_the_work_is_in(school, ana):
    test = school.assign(closes_practice="y", release="on_submit", title="Midterm")
    school.start(school.new_student("ben"), test)
    page = ana.client.get(f"{school.sit(ana, test)}?q=1")
    assert page.status_code == 423 and "Midterm is handed in" in page.text and "Worked solution" not in page.text
    assert "handed in" not in ana.client.get("/").text


@pytest.mark.parametrize(("changed", "is_open"), [({}, False), ({"closes_practice": ""}, True)])
def test_a_resit_closes_practice_as_its_test_did_unless_that_is_unticked(app, school, ana, clock, changed, is_open):
    test = school.assign(closes_practice="y")
    clock.advance(days=1)
    school.start(ana, school.teacher.form(f"{test}/resit", "#resit").send(changed, students=[ana.id]).location)
    assert bool(Visitor(app).start()) == is_open


def test_solutions_on_own_data_wait_until_it_can_earn_nothing_anywhere(school, ana, own, clock):
    attempt = school.sit(ana, school.assign(**own, attempts=2))
    school.assign(**own, opens_at="2027-03-02T09:00", closes_at="2027-03-02T11:00")

    def on_show():
        return [shows_solution(ana, f"{attempt}?q={position}") for position in (1, 2)]

    assert on_show() == [True, False] and "can still earn marks" in ana.text(f"{attempt}?q=2")
    clock.advance(hours=3)
    assert on_show() == [True, False]
    clock.advance(days=1)
    assert on_show() == [True, True]


def test_a_teacher_is_asked_before_data_whose_solutions_are_out_earns_marks_again(school, ana, own, clock):
    test = school.assign(**own)
    attempt = school.sit(ana, test)
    clock.advance(hours=3)
    assert shows_solution(ana, f"{attempt}?q=2")
    later = {"closes_at": "2027-03-05T09:00"}
    for reply in (
        school.try_to_assign(**own | later),
        school.teacher.form("/papers/new").send(title="Final", create="", twos=0, fives=0, tens=0, own=own["own"]),
        school.teacher.form(f"{test}/settings").send(later),
        school.teacher.form(f"{test}/students/{ana.id}").send(extra_minutes=600, extra_attempts=1),
    ):
        assert "already been able to see solutions" in reply.text


def test_a_teacher_is_asked_before_printed_and_online_work_share_data(school, own):
    school.assign(**own, title="Homework")
    question = school.teacher.form("/papers/new").after(selector="#ask", title="Final", create="", own=own["own"])
    assert "still to be sat (1): Homework." in question.text
    question.send()
    assert "use the same data (1): Final." in school.try_to_assign(**own).text


def test_only_an_open_exam_page_is_served_by_the_answer_process(school, ana):
    guided, handed_in, test = ana.start(guided="on"), ana.start(), school.assign()
    ana.submit(handed_in)
    pages = (guided, handed_in, school.start(ana, test))
    with quick_lane():
        statuses = [ana.client.get(page).status_code for page in pages]
    assert statuses == [WRONG_LANE, WRONG_LANE, 200]
    assert not stored(school.app, handed_in, lambda attempt: attempt.marked_at)
    assert not hasattr(school.app.view_functions["attempts.guide"], "lane")


def test_a_guest_cannot_store_without_end_and_a_student_in_an_exam_is_not_rationed(app, school, ana):
    guest, test = Visitor(app), school.assign()
    practice, attempt = guest.start("interpret-slope"), school.start(ana, test)
    texts = ["x" * 20_000, ""] * 13
    assert [guest.save(practice, answer=text).status_code for text in texts][-4:] == [200, 200, 429, 200]
    assert {ana.save(attempt, answer=text).status_code for text in texts} == {200}
    assert guest.save(practice, answer="A real answer.").status_code == 200
    assert typed_at(app, practice) == {"answer": "A real answer."}


def test_an_idle_guest_is_forgotten_and_an_active_one_or_an_account_is_not(app, school, ana, clock):
    idle, active = Visitor(app), Visitor(app)
    addresses = {person: person.start() for person in (idle, active, ana)}
    clock.advance(days=100)
    active.start()
    clock.advance(days=81)
    with app.app_context():
        tidy_up(clock())
    assert [person.client.get(address).status_code for person, address in addresses.items()] == [404, 200, 200]
    assert (rows_in(app, "users"), rows_in(app, "attempts")) == (3, 3)


def test_a_teacher_is_told_when_a_question_moves_to_fresh_data_to_keep_a_key(school):
    dataset = school.save_data().split("/")[2]
    test = school.assign(families=[], own=[f"{dataset}:pearson", f"{dataset}:interpret-correlation"])
    assert "fresh data" in school.teacher.page(test).select_one(".notice").text
