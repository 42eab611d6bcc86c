"""The real server, ended by kill -9 at the worst moments."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPException
from itertools import count

import pytest
from sqlalchemy import func, select, update
from werkzeug.test import create_environ

from quizapp.attempts.models import Attempt, Grading, Item
from quizapp.database import db, writing
from quizapp.server.answer_process import AnswerProcess
from tests.examples import keys
from tests.servers import wait_until
from tests.site.remote import Remote
from tests.web.visitor import question_at, stored, typed_at


def counted(app, *only):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(Attempt).where(*only))


@pytest.mark.parametrize("children_too", [True, False], ids=["every process", "the first process"])
def test_no_acknowledged_answer_is_lost(app, school, todays_exam, served, children_too):
    students = [school.new_student(f"student{number}") for number in range(8)]
    seats = {school.start(student, todays_exam): Remote(student, served) for student in students}
    acknowledged = dict.fromkeys(seats, 0)

    def type_until_cut_off(attempt):
        with suppress(OSError, HTTPException):
            for draft in count(1):
                if seats[attempt].save(attempt, answer=draft) != 200:
                    break
                acknowledged[attempt] = draft

    with ThreadPoolExecutor(len(seats)) as typists:
        for attempt in seats:
            typists.submit(type_until_cut_off, attempt)
        try:
            wait_until(lambda: min(acknowledged.values()) >= 15)
        finally:
            served.kill(children_too)
    served.start()
    for attempt, draft in acknowledged.items():
        # One more may have been stored just before its reply could be sent.
        assert int(typed_at(app, attempt)["answer"]) in (draft, draft + 1)
        assert seats[attempt].save(attempt, answer="after") == 200


def test_no_attempt_is_marked_twice_or_left_unmarked(app, school, todays_exam, serve):
    size = 60
    for number in range(size):
        student = school.new_student(f"student{number}")
        attempt = school.start(student, todays_exam)
        student.save(attempt, q=2, **keys(question_at(app, attempt, 2)))
        student.submit(attempt, {"anyway": ""})
    served, is_marked = serve(), Attempt.marked_at.is_not(None)
    wait_until(lambda: counted(app, is_marked))
    served.kill()
    assert counted(app, is_marked) < size
    served.start()
    serve()
    wait_until(lambda: counted(app, is_marked) == size)
    assert counted(app, Attempt.score == 5) == size
    with app.app_context():
        each = select(func.count(Grading.id)).select_from(Item).outerjoin(Grading).group_by(Item.id)
        assert db.session.scalars(each).all() == [1] * 2 * size


def test_the_answer_process_is_replaced(app, school, todays_exam, serve):
    ana = school.new_student("ana")
    attempt, served = school.start(ana, todays_exam), serve()
    remote = Remote(ana, served)
    assert remote.save(attempt, answer="before") == 200
    (process,) = served.children()
    process.kill()
    wait_until(lambda: remote.save(attempt, answer="after") == 200)
    assert typed_at(app, attempt) == {"answer": "after"}


def test_an_answer_process_that_hangs_is_noticed_and_replaced(app, monkeypatch):
    async def hang_once():
        answers = AnswerProcess(app)

        async def ask():
            return (await answers.respond(create_environ("/healthz"))).status, answers.is_saving

        before = await ask()
        (await answers.running()).process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patched:
            patched.setattr("quizapp.server.answer_process._HUNG_SECONDS", 0.2)
            during = await asyncio.gather(ask(), ask())
        after = await ask()
        await answers.stop()
        return [before, *during, after]

    # In a thread, because the browser tests keep an event loop in this one.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, hang_once()).result() == [
            (200, True),
            (503, False),
            (503, False),
            (200, True),
        ]


def test_a_server_that_was_down_over_the_deadline_offers_the_time_back(app, school, todays_exam, serve, clock):
    ana = school.new_student("ana")
    attempt = school.start(ana, todays_exam)
    with app.app_context(), writing() as session:
        earlier = {"started_at": clock() - timedelta(minutes=51), "deadline": clock() - timedelta(minutes=1)}
        session.execute(update(Attempt).values(earlier))
    remote = Remote(ana, serve())
    assert remote.save(attempt, answer="late") == 409
    wait_until(lambda: stored(app, attempt, lambda attempt: attempt.marked_at))
    assert "Attempts affected: 1" in school.teacher.text(todays_exam)
    school.teacher.post(f"{todays_exam}/interruption", {"minutes": 10})
    assert remote.save(attempt, answer="in time") == 200
