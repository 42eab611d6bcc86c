from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select

from quizapp.attempts.models import Attempt
from quizapp.database import db
from tests.examples import keys
from tests.web.school import TERMS
from tests.web.visitor import question_at, stored, typed_at


def time_left(student, attempt):
    return student.page(attempt).find(id="clock").text


def test_papers_are_issued_ahead_with_the_same_families_and_different_data(app, school, ana):
    school.new_student("ben")
    test = school.assign()
    school.work()
    with app.app_context():
        first, second = db.session.scalars(select(Attempt).order_by(Attempt.user_id))
        assert [item.family for item in first.items] == [item.family for item in second.items]
        assert first.items[1].question.dataset != second.items[1].question.dataset
        address = f"/attempts/{first.code}"
    assert ana.client.get(address).status_code == 404
    assert school.start(ana, test) == address


def test_a_preview_stores_nothing_and_keeps_its_families(school):
    fields = {"twos": 3, "fives": 0, "tens": 0, "pick": "5", "tolerance": 0} | TERMS
    previews = [school.teacher.post(f"{school.course}/assignments/new?kind=quiz", fields).text for _ in range(2)]
    titles = [[line for line in page.splitlines() if "marks)</summary>" in line] for page in previews]
    assert titles[0] == titles[1] and len(titles[0]) == 3
    assert "Nothing has been set" in school.teacher.text(school.course)


def test_an_impossible_mix_is_explained(school):
    assert "no 10-mark question" in school.try_to_assign(tens=1, topics=["scatter"]).text


def test_it_cannot_be_started_early_late_or_without_the_room_code(school, ana, clock):
    test = school.assign(opens_at="2027-03-01T10:00", room_code="Blue 7")
    assert "not opened yet" in ana.post(f"{test}/start", {"room_code": "blue7"}).text
    clock.advance(hours=1)
    assert "not the room code" in ana.post(f"{test}/start", {"room_code": "red"}).text
    assert school.start(school.new_student("ben"), test, room_code="blue7")
    clock.advance(hours=1)
    assert "has closed" in ana.post(f"{test}/start", {"room_code": "blue7"}).text


def test_a_late_start_is_cut_short_and_extra_time_moves_the_close(school, ana, clock):
    test = school.assign()
    clock.advance(minutes=90)
    assert "you will have 30:00" in ana.text(f"{test}/start")
    attempt = school.start(ana, test)
    assert time_left(ana, attempt) == "30:00"
    school.allow(ana, test, extra_minutes=10)
    assert time_left(ana, attempt) == "40:00"


def test_an_hour_is_an_hour_when_the_clocks_go_back(school, ana, clock):
    test = school.assign(opens_at="2027-10-31T01:30", closes_at="2027-10-31T09:00", minutes=60)
    clock.time = clock.time.replace(month=10, day=31, hour=0, minute=30)
    assert time_left(ana, school.start(ana, test)) == "1:00:00"


def test_a_time_that_does_not_exist_is_refused(school):
    assert "does not exist" in school.try_to_assign(closes_at="2027-03-28T01:30").text


def test_start_pressed_twice_makes_one_attempt(app, school, ana):
    test = school.assign(attempts=2)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda tab: school.start(tab, test), [ana.after_restart(app) for _ in range(4)]))) == 1


def test_two_tabs_on_two_questions(app, school, ana):
    attempt = school.start(ana, school.assign())
    ana.save(attempt, answer="first")
    ana.after_restart(app).post(f"{attempt}?q=2", {"answer-sxx": "9", "flagged": ["no", "yes"], "goto": "1"})
    assert (typed_at(app, attempt, 1), typed_at(app, attempt, 2)) == ({"answer": "first"}, {"sxx": "9"})
    assert ana.page(attempt).select(".navigator button")[1]["aria-label"] == "Question 2, started, flagged"


def test_the_worker_marks_saved_work_when_the_browser_has_gone(app, school, ana, clock):
    attempt = school.start(ana, school.assign())
    ana.save(attempt, **keys(question_at(app, attempt)))
    clock.advance(minutes=51)
    school.work()
    assert stored(app, attempt, lambda found: (found.score, found.finished_at == found.deadline)) == (2, True)


def test_nothing_gives_away_marks_keys_or_seeds_until_everyone_has_closed(app, school, ana, clock):
    ben, test = school.new_student("ben"), school.assign()
    school.allow(ben, test, extra_minutes=30)
    attempt = school.sit(ana, test, first="")
    question = question_at(app, attempt)
    secrets = (
        question.parts[0].key,
        str(question.seed),
        stored(app, attempt, lambda found: found.assignment.seed),
        "<meter",
        "out of",
        "/ 7",
    )
    pages = [
        rule.rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.arguments and "font" not in rule.rule
    ]
    pages += [f"{test}/start", attempt, f"{attempt}?q=1", f"{attempt}/summary"]

    def leaks():
        responses = {page: ana.client.get(page, follow_redirects=True).text for page in pages}
        return {page for page, text in responses.items() if any(secret in text for secret in secrets)}

    clock.advance(hours=2, minutes=20)
    assert leaks() == set()
    assert ana.post(f"{attempt}/query", {"part": "answer"}).status_code == 404
    clock.advance(minutes=11)
    assert {"/history", "/classes", attempt, f"{attempt}?q=1"} <= leaks()


def test_a_reopened_attempt_keeps_its_answers_and_holds_up_the_release(app, school, ana, clock):
    ben, test = school.new_student("ben"), school.assign()
    attempt, bens = school.sit(ana, test, first=""), school.sit(ben, test)
    clock.advance(minutes=119)
    school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 20})
    clock.advance(minutes=5)
    assert "Handed in" in ben.text(bens) and time_left(ana, attempt) == "15:00"
    ana.submit(attempt, **keys(question_at(app, attempt)))
    assert ana.page(attempt).find(id="score").text == "7"


def test_a_hall_that_hands_in_together_waits_for_the_workers(school, ana, monkeypatch):
    monkeypatch.setattr("quizapp.attempts.marking._MANY", 1)
    test, ben = school.assign(release="on_submit"), school.new_student("ben")
    attempts = [student.submit(school.start(student, test), {"anyway": ""}).location for student in (ana, ben)]
    assert "in the queue" in ana.text(attempts[0])
    school.work()
    assert "in the queue" not in ana.text(attempts[0])


def test_no_reopening_after_a_reveal(school, ana):
    test = school.assign(release="on_submit")
    attempt = school.sit(ana, test)
    ana.page(attempt)
    assert school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 20}).status_code == 303
    ana.submit(attempt, {"anyway": ""})
    ana.page(f"{attempt}?q=1")
    assert "has seen the solutions" in school.teacher.post(f"{test}{attempt}/reopen", {"minutes": 20}).text


def test_an_issued_question_does_not_change_with_the_assignment(app, school, ana):
    test = school.assign()
    attempt = school.start(ana, test)
    before = question_at(app, attempt)
    school.teacher.post(f"{test}/settings", TERMS | {"title": "Renamed", "minutes": 70})
    assert (question_at(app, attempt), time_left(ana, attempt)) == (before, "1:10:00")


def test_the_live_view(school, ana):
    test, ben = school.assign(), school.new_student("ben")
    school.new_student("cy")
    school.sit(ana, test)
    school.start(ben, test)
    assert "1 not started 1 writing 1 finished" in school.teacher.text(test)


def test_the_list_of_work_leads_straight_to_an_only_result(school, ana):
    def links():
        return [link["href"] for link in ana.page("/classes").select(".rows a")]

    once, twice = school.assign(release="on_submit"), school.assign(release="on_submit", attempts=2)
    assert links() == [f"{twice}/start", f"{once}/start"]
    result, _ = school.sit(ana, once), school.sit(ana, twice)
    assert links() == [f"{twice}/start", result]
    assert "Attempt 1" in ana.text(f"{twice}/start")
    assert ana.page(f"{once}/start").find("a", string="See your result")["href"] == result
