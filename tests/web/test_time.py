"""Changing a student's time, letting them in, and text that comes late."""

import pytest

from tests.examples import keys
from tests.web.test_exams import time_left
from tests.web.visitor import Visitor, question_at, typed_at


def arrange(school, test, student, **changes):
    """Returns what the teacher is told."""
    return school.teacher.text(school.teacher.form(f"{test}/students/{student.id}").send(changes).location)


def test_a_reopened_attempt_keeps_its_time_and_takes_extra_minutes(school, ana):
    test = school.assign()
    attempt = school.sit(ana, test)
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 5})
    arrange(school, test, ana)
    school.teacher.form(f"{test}/settings").send(title="Renamed", closes_at="2027-03-02T11:00")
    assert time_left(ana, attempt) == "5:00"
    assert "with 15:00 left" in arrange(school, test, ana, extra_minutes=10)
    question = school.teacher.form(f"{test}/students/{ana.id}").after(selector="#ask", extra_minutes=4)
    assert "will lose up to 6 minutes" in question.text and time_left(ana, attempt) == "15:00"
    question.send()
    assert time_left(ana, attempt) == "9:00"


def test_extra_minutes_just_after_expiry_let_the_student_carry_on(app, school, ana, clock):
    test = school.assign()
    attempt = school.start(ana, test)
    ana.save(attempt, answer="kept")
    clock.advance(minutes=52)
    school.work()
    assert "extra minutes do nothing for it" in arrange(school, test, ana, extra_minutes=1)
    assert "with 8:00 left" in arrange(school, test, ana, extra_minutes=10)
    assert (time_left(ana, attempt), typed_at(app, attempt)) == ("8:00", {"answer": "kept"})


def test_a_longer_limit_resumes_those_who_ran_out_and_not_those_who_handed_in(school, ana, clock):
    test, ben = school.assign(), school.new_student("ben")
    attempt, handed_in = school.start(ana, test), school.sit(ben, test)
    clock.advance(minutes=52)
    question = school.teacher.form(f"{test}/settings").after(selector="#ask", minutes=600)
    assert "carry on at once, with any text of theirs that arrived late (1): Ana (ana)" in question.text
    assert question.after(selector="main form", reconsider="").value("minutes") == "600"
    question.send()
    school.teacher.form(f"{test}/settings").after(selector="#ask", minutes=60).send()
    assert time_left(ana, attempt) == "8:00" and "Handed in" in ben.text(handed_in)


def test_a_mistyped_reopening_can_be_corrected_and_an_earlier_close_ends_it(school, ana):
    test = school.assign()
    attempt = school.sit(ana, test)
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 1500})
    form = school.teacher.form(f"{test}/students/{ana.id}", "[action$=time-left]")
    form.after(selector="#ask", minutes=15).send()
    assert time_left(ana, attempt) == "15:00" and "has been changed" in form.send(minutes=30).text
    school.teacher.form(f"{test}/settings").after(selector="#ask", closes_at="2027-03-01T09:10").send()
    assert time_left(ana, attempt) == "10:00"


def test_a_stale_reopen_cuts_no_running_attempt(school, ana):
    test = school.assign(attempts=2)
    attempt = school.sit(ana, test)
    stale = school.teacher.form(f"{test}/students/{ana.id}", "[action$=reopen]")
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 55})
    assert "writing now" in stale.send().text and time_left(ana, attempt) == "55:00"
    ana.submit(attempt, {"anyway": ""})
    school.sit(ana, test)
    assert "later attempt" in stale.send().text


def test_a_close_in_the_past_is_refused_and_closing_now_asks_first(school, ana, clock):
    test = school.assign()
    school.start(school.new_student("ben"), test)
    clock.advance(minutes=30, seconds=20)
    assert "has passed" in school.try_to_assign(closes_at="2027-03-01T09:20").text
    assert "has passed" in school.teacher.form(f"{test}/settings").after(closes_at="2027-03-01T09:20").text
    question = school.teacher.form(f"{test}/settings").after(selector="#ask", closes_at="2027-03-01T09:30")
    assert "less time (1): Ben (ben)" in question.text and "will get 0 (1): Ana (ana)" in question.text
    question.send()
    clock.advance(hours=5)
    assert school.teacher.form(f"{test}/settings").send(weight=2).status_code == 303


def test_pressing_start_early_locks_nobody_out(school, ana, clock):
    test = school.assign(opens_at="2027-03-01T09:01", room_code="blue")
    for _ in range(12):
        ana.post(f"{test}/start", {"room_code": "guess"})
    clock.advance(minutes=1)
    assert school.start(ana, test, room_code="blue")


@pytest.mark.parametrize("way_in", ["the teacher", "waiting"])
def test_wrong_room_codes_lock_one_assignment(school, ana, clock, way_in):
    test, other = school.assign(room_code="blue"), school.assign(room_code="red")
    for _ in range(10):
        ana.post(f"{test}/start", {"room_code": "guess"})
    assert "too many wrong codes" in ana.post(f"{test}/start", {"room_code": "blue"}).text
    assert school.start(ana, other, room_code="red")
    if way_in == "waiting":
        clock.advance(minutes=10)
    else:
        school.teacher.form(test, "[action$=admit]").send()
    assert school.start(ana, test, room_code="blue" if way_in == "waiting" else "")


def type_offline_and_arrive_late(app, school, ana, test):
    attempt = school.start(ana, test)
    ana.save(attempt, answer="A start.")
    school.clock.advance(minutes=49)
    typed_at_ms = int(school.clock().timestamp() * 1000)
    school.clock.advance(seconds=76)
    school.work()
    late = keys(question_at(app, attempt))
    assert ana.save(attempt, {"edited-answer": typed_at_ms}, **late).status_code == 409
    return attempt, late


def test_late_text_is_kept_until_the_teacher_declines_or_accepts_it(app, school, ana):
    test = school.assign()
    attempt, late = type_offline_and_arrive_late(app, school, ana, test)
    assert "your teacher will decide" in ana.text(attempt) and school.gradebook()["Ana"][1] == "0*"
    assert "Late text" in school.teacher.text(school.course) and "Accept or decline" in school.teacher.text(test)
    form = school.teacher.form(f"{test}/late")
    assert "60 seconds before it closed" in form.text and "16 seconds after it closed" in form.text
    form.send()
    ana.save(attempt, **late)
    assert school.gradebook()["Ana"][1] == "0" and "does not count" in ana.text(attempt)
    school.teacher.form(f"{test}/late").send(accept="")
    assert (school.gradebook()["Ana"][1], typed_at(app, attempt)) == ("2", late)
    assert "in place of “A start.”" in school.teacher.text(f"{test}{attempt}")


def test_only_the_late_text_that_was_read_is_accepted_and_a_sight_of_the_key_is_told(app, school, ana, clock):
    test = school.assign(release="on_submit")
    attempt, _ = type_offline_and_arrive_late(app, school, ana, test)
    stale = school.teacher.form(f"{test}/late")
    ana.page(f"{attempt}?q=2")
    clock.advance(seconds=30)
    ana.save(attempt, q=2, **keys(question_at(app, attempt, 2)))
    said = school.teacher.text(stale.send(accept="").location)
    assert "Nothing was done" in said and "had opened a solution 30 seconds before" in said


def test_reopening_takes_in_the_late_text(app, school, ana):
    test = school.assign()
    attempt, late = type_offline_and_arrive_late(app, school, ana, test)
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 5})
    assert typed_at(app, attempt) == late and "Accept or decline" not in school.teacher.text(test)
    ana.submit(attempt, {"anyway": ""})
    assert "the reopening 0 0 Accepted late text" in school.teacher.text(f"{test}{attempt}")


def test_declined_text_never_replaces_a_newer_answer(app, school, ana, clock):
    test = school.assign()
    attempt, _ = type_offline_and_arrive_late(app, school, ana, test)
    school.teacher.form(f"{test}/late").send()
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 5})
    ana.save(attempt, answer="Newer, and in time.")
    clock.advance(minutes=6)
    assert "No late text" in school.teacher.text(f"{test}/late")
    ana.save(attempt, q=2, sxx="1")
    school.teacher.form(f"{test}/late").send(accept="")
    assert (typed_at(app, attempt), typed_at(app, attempt, 2)) == ({"answer": "Newer, and in time."}, {"sxx": "1"})


def test_late_text_that_goes_back_to_the_answer_needs_no_ruling(app, school, ana):
    test = school.assign()
    attempt, _ = type_offline_and_arrive_late(app, school, ana, test)
    ana.save(attempt, answer="A start.")
    assert school.gradebook()["Ana"][1] == "0"


def test_late_practice_is_shown_though_it_is_not_marked(app, clock):
    guest = Visitor(app)
    attempt = guest.start("interpret-slope", timed="on")
    clock.advance(hours=1)
    guest.submit(attempt, answer="Too slow.")
    assert "It was not marked. Question 1, What the slope means: Too slow." in guest.text(attempt)


def test_newer_text_wins_after_the_servers_clock_is_set_back(app, clock):
    guest = Visitor(app)
    attempt = guest.start("interpret-slope")
    guest.save(attempt, answer="older")
    clock.advance(seconds=-30)
    guest.save(attempt, answer="newer")
    assert typed_at(app, attempt) == {"answer": "newer"}


@pytest.mark.parametrize("change", [{"closes_at": "2027-03-01T09:10"}, {"minutes": 5}])
def test_an_earlier_end_leaves_two_minutes_and_never_adds_time(school, ana, clock, change):
    test = school.assign()
    attempt = school.start(ana, test)
    clock.advance(minutes=10)
    school.teacher.form(f"{test}/settings").after(change, "#ask").send()
    assert time_left(ana, attempt) == "2:00"
    clock.advance(seconds=30)
    assert school.teacher.form(f"{test}/settings").send(minutes=1).status_code == 303
    assert time_left(ana, attempt) == "1:30"
