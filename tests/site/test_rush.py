"""The order in which the gateway serves a hall that arrives all at once."""

import asyncio

from quizapp.server.answer_process import AnswerProcess
from quizapp.server.gateway import Gateway
from tests.site.databases import locked
from tests.site.remote import Remote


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

    asyncio.run(rush())
    assert [status for _, status in served] == [200] * 31
    assert served.index((attempt, 200)) < 10


def test_a_page_that_is_asked_for_with_a_form_writes_nothing(app, school):
    """The gateway's own thread draws it, and every save would wait while it waited for the write lock."""
    ana = school.new_student("ana")
    attempt = school.start(ana, school.assign())
    with locked(app):
        assert ana.client.get(attempt, data={"form_key": "left over"}).status_code == 200
