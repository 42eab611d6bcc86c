"""Many things at once, in threads and in several servers."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import pytest
import redis

from quizapp.attempts import marks
from quizapp.attempts.marking import mark_attempts
from quizapp.clock import ARRIVAL
from tests.examples import keys
from tests.servers import Served, running_redis
from tests.site.remote import Remote
from tests.web.school import PASSWORD
from tests.web.visitor import Visitor, answer_fields, question_at, stored, typed_at


def together(task, inputs):
    gate = threading.Barrier(len(inputs))

    def when_all_are_ready(each):
        gate.wait()
        return task(each)

    with ThreadPoolExecutor(len(inputs)) as threads:
        return list(threads.map(when_all_are_ready, inputs))


def mark_now(app, attempt):
    attempt_id = stored(app, attempt, lambda found: found.id)
    with app.app_context():
        mark_attempts([attempt_id], app.config["CLOCK"]())


def test_servers_that_start_together_share_one_key_and_one_set_of_tables(new_app, database_url, tmp_path):
    settings = {"DATA_DIR": tmp_path / "data", "DATABASE_URL": database_url, "PUBLIC_URL": "", "REDIS_URL": ""}
    with ExitStack() as running:

        def start(number):
            running.callback((served := Served(settings, tmp_path / f"{number}.log")).kill)
            return served

        servers, guest = together(start, range(3)), Visitor(new_app())
        assert [Remote(guest, served).post("/practice", {"pick": "pearson"}).status for served in servers] == [303] * 3


def test_two_servers_serve_one_student(app, school, todays_exam, serve):
    ana = school.new_student("ana")
    tabs = [Remote(ana, served) for served in (serve(), serve())] * 4
    (attempt,) = set(together(lambda tab: tab.post(f"{todays_exam}/start").getheader("Location"), tabs))
    right = keys(question_at(app, attempt, 2))
    parts = list(zip(tabs, right.items(), strict=False))
    assert set(together(lambda each: each[0].save(attempt, q=2, **dict([each[1]])), parts)) == {200}
    assert typed_at(app, attempt, 2) == dict(part for _, part in parts)

    def save_draft(number):
        fields = {"answer-answer": number, "edited-answer": 1_000_000 + number}
        return tabs[number].post(f"{attempt}/save", fields).status

    assert set(together(save_draft, range(8))) == {200}
    assert typed_at(app, attempt) == {"answer": "7"}


def test_markers_that_race_store_one_grading(app, school):
    ana = school.new_student("ana")
    attempt = school.start(ana, school.assign())
    ana.submit(attempt, {"anyway": ""})
    together(lambda _: mark_now(app, attempt), range(4))
    assert stored(app, attempt, lambda found: [len(item.gradings) for item in found.items]) == [1, 1]


def test_a_regrade_during_marking_is_not_missed(app, school, monkeypatch):
    ana, exam = school.new_student("ana"), school.assign()
    attempt = school.start(ana, exam)
    right = keys(question_at(app, attempt, 2))
    ana.save(attempt, q=2, mean_x=f"{float(right['mean_x']) * 1.04:.3f}")
    ana.submit(attempt, {"anyway": ""})
    graded = marks.graded

    def graded_while_the_teacher_regrades(*arguments):
        monkeypatch.setattr(marks, "graded", graded)
        assert together(lambda _: school.regrade(exam, tolerance=5).status_code, [0]) == [303]
        return graded(*arguments)

    monkeypatch.setattr(marks, "graded", graded_while_the_teacher_regrades)
    school.work()
    assert stored(app, attempt, lambda found: found.score) > 0


@pytest.mark.parametrize("arrives", ["before marking", "during marking", "after marking"])
def test_a_save_within_the_grace_counts_though_another_tab_has_handed_in(app, school, monkeypatch, arrives):
    ana = school.new_student("ana")
    attempt, graded = school.start(ana, school.assign()), marks.graded
    school.clock.advance(minutes=50, seconds=1)
    ana.submit(attempt, {"anyway": ""})

    def last_save(*arguments):
        monkeypatch.setattr(marks, "graded", graded)
        right = keys(question_at(app, attempt))
        assert together(lambda _: ana.save(attempt, **right).status_code, [0]) == [200]
        return arguments and graded(*arguments)

    if arrives == "after marking":
        school.work()
    monkeypatch.setattr(marks, "graded", last_save) if arrives == "during marking" else last_save()
    school.work()
    assert stored(app, attempt, lambda found: found.score) == 2
    school.clock.advance(seconds=10)
    assert ana.save(attempt, answer="too late").status_code == 409


def test_the_grace_ends_once_a_mark_could_have_been_seen(school):
    ana = school.new_student("ana")
    attempt = school.start(ana, school.assign(release="on_submit"))
    school.clock.advance(minutes=50, seconds=1)
    ana.submit(attempt, {"anyway": ""})
    school.work()
    assert ana.save(attempt, answer="copied").status_code == 409


def test_a_practice_answer_that_queued_past_its_marking_still_counts(app, school):
    guest = Visitor(app)
    attempt = guest.start("interpret-slope", timed="y")
    right = keys(question_at(app, attempt))
    school.clock.time = stored(app, attempt, lambda found: found.deadline) + timedelta(seconds=12)
    school.work()
    fields = {"csrf_token": guest.token, **answer_fields(right)}
    queued = {ARRIVAL: time.monotonic() - 11}
    assert guest.client.post(f"{attempt}/save", data=fields, environ_overrides=queued).status_code == 200
    assert guest.page(attempt).find(id="score").text == "2"


@pytest.mark.postgresql_only
def test_servers_share_their_limits_through_redis_and_outlast_it(app, school, serve):
    with running_redis() as (url, process):
        tabs = [Remote(Visitor(app), serve(REDIS_URL=url)) for _ in range(2)]
        guesses = [tab.post("/sign-in", {"username": "my secret", "password": "guess"}).status for tab in tabs * 6]
        assert guesses == [422] * 10 + [429] * 2
        with redis.from_url(url) as client:
            assert client.keys() and not client.keys("*secret*")
        process.kill()
        assert tabs[0].post("/sign-in", {"username": "teacher", "password": PASSWORD}).status == 303
        guesses = [tabs[1].post("/sign-in", {"username": "other", "password": "guess"}).status for _ in range(11)]
        assert guesses == [422] * 10 + [429]
