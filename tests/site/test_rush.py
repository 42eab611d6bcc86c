"""The order in which the gateway serves a hall that arrives all at once."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from werkzeug.test import create_environ

from quizapp.clock import ARRIVAL
from quizapp.server.answer_process import AnswerProcess
from quizapp.server.gateway import Gateway
from tests.site.databases import locked
from tests.site.remote import Remote
from tests.site.test_batches import Seat
from tests.web.visitor import typed_at


def run(coroutine):
    # In a thread, because the browser tests keep an event loop in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


def test_a_timed_page_overtakes_a_queue_for_the_start_button(app, school, monkeypatch):
    monkeypatch.setattr(AnswerProcess, "has_time_for_a_page", False)
    exam, ana = school.assign(), school.new_student("ana")
    attempt, cookie = school.start(ana, exam), Remote(ana, None).headers["Cookie"]
    gateway, served = Gateway(app, AnswerProcess(app)), []

    async def get(path):
        async def receive():
            return {"type": "http.request"}

        async def send(message):
            if "status" in message:
                served.append((path, message["status"]))

        request = {"type": "http", "http_version": "1.1", "method": "GET", "path": path, "query_string": b""}
        await gateway(request | {"root_path": "", "headers": [(b"cookie", cookie.encode())]}, receive, send)

    async def rush():
        await asyncio.gather(*map(get, [f"{exam}/start"] * 30 + [attempt]))

    run(rush())
    assert [status for _, status in served] == [200] * 31
    assert served.index((attempt, 200)) < 10


def test_a_page_that_is_asked_for_with_a_form_writes_nothing(app, school):
    """The gateway's own thread draws it, and every save would wait while it waited for the write lock."""
    ana = school.new_student("ana")
    attempt = school.start(ana, school.assign())
    with locked(app):
        assert ana.client.get(attempt, data={"form_key": "left over"}).status_code == 200


def test_pages_that_fail_or_are_given_up_give_back_their_places_in_the_queue(app, school, monkeypatch):
    monkeypatch.setattr(AnswerProcess, "has_time_for_a_page", False)
    exam, ana = school.assign(), school.new_student("ana")
    gateway, cookie = Gateway(app, AnswerProcess(app)), Remote(ana, None).headers["Cookie"]

    def ask():
        environ = create_environ(f"{exam}/start", headers={"Cookie": cookie})
        return asyncio.create_task(gateway._run(app.view_functions["sitting.start"], environ))

    async def rush():
        given_up = [ask() for _ in range(10)]
        await asyncio.sleep(0)
        for each in given_up:
            each.cancel()
        with monkeypatch.context() as patched:
            patched.setattr("quizapp.pages.assignments.student_views.standing", lambda *_: 1 / 0)
            failed = await asyncio.gather(*(ask() for _ in range(10)), return_exceptions=True)
        assert {type(each) for each in failed} == {ZeroDivisionError}
        return (await ask()).status

    assert run(rush()) == 200


def test_saves_that_wait_to_be_sent_together_are_refused_if_the_process_dies(app, school, todays_exam, monkeypatch):
    ana = Seat(school, "ana", todays_exam)

    async def die_while_gathering():
        answers = AnswerProcess(app)

        async def save(text):
            return (await answers.respond(ana.save(text).fresh_environ())).status

        assert await save("first") == 200
        child = await answers.running()
        with monkeypatch.context() as patched:
            patched.setattr("quizapp.server.answer_process._GATHER_SECONDS", 600)
            waiting = asyncio.gather(save("second"), save("third"))
            while len(child.gathered) < 2:
                await asyncio.sleep(0)
            child.process.kill()
            assert await waiting == [503, 503]
        assert typed_at(app, ana.attempt) == {"answer": "first"} and not answers.is_saving
        assert await save("again") == 200 and answers.is_saving
        await answers.stop()

    run(die_while_gathering())
    assert typed_at(app, ana.attempt) == {"answer": "again"}


def test_a_start_that_waits_past_the_close_uses_no_attempt(school):
    """There would be no time to answer, and a blank attempt could take the place of a mark."""
    exam, ana = school.assign(attempts=2, counts="last"), school.new_student("ana")
    school.sit(ana, exam)
    school.clock.advance(hours=2, seconds=12)
    fields, queued = {"csrf_token": ana.token}, {ARRIVAL: time.monotonic() - 15}
    assert "It has closed" in ana.client.post(f"{exam}/start", data=fields, environ_overrides=queued).text
    school.work()
    assert school.gradebook()["Ana"][1] == "7"
