"""What the real server does with slow, large and late requests, and what it logs."""

import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from sqlalchemy import select, update

from quizapp.assignments.models import Assignment
from quizapp.attempts.models import GRACE, Attempt
from quizapp.database import db, engine_of, writing
from quizapp.server.answer_process import AnswerProcess
from quizapp.server.gateway import Gateway
from quizapp.server.http import http_server, listen
from quizapp.storage.schema import whole_database
from quizapp.web.lanes import THREADS, Lane
from tests.servers import has_ended, new_interpreter, wait_until
from tests.site.remote import Remote, connect, request
from tests.web.school import PASSWORD
from tests.web.visitor import Visitor, typed_at


def test_requests_that_are_too_large_or_stalled_hold_up_nobody(app, school, served):
    guest = Visitor(app)
    attempt, remote = guest.start("interpret-slope"), Remote(guest, served)
    with ExitStack() as stalled:
        for path in (f"{attempt}/save", "/sign-in", "/practice") * 8:
            connection = stalled.enter_context(connect(served))
            connection.request("POST", path, b"a=", remote.headers | {"Content-Length": "1000"})
        assert remote.save(attempt, answer="through") == 200
        assert request(served, "GET", "/healthz").status == 200
    # None of these bodies is sent, so the refusal cannot have waited for it.
    for path, length in ((f"{attempt}/save", 1_000_001), ("/sign-in", 10**12), ("/data", 15_000_000)):
        assert request(served, "POST", path, b"", remote.headers | {"Content-Length": str(length)}).status == 413
    assert request(served, "POST", f"{attempt}/save", iter([b"a" * 100_000] * 11), remote.headers).status == 413
    chunks = iter([f"csrf_token={remote.token}".encode(), b"&answer-answer=in+chunks"])
    assert request(served, "POST", f"{attempt}/save", chunks, remote.headers).status == 200
    assert typed_at(app, attempt) == {"answer": "in chunks"}
    with socket.create_connection(("127.0.0.1", served.port), timeout=60) as endless:
        endless.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"a" * 66_000)
        assert b" 400 " in endless.recv(100)
    table = "x,y\n" + "".join(f"{row},{row % 7}{' ' * 300}\n" for row in range(4000))
    assert Remote(school.teacher, served).post("/data", {"pasted": table}).status == 200
    assert remote.post("/data", {"pasted": table}).status == 413


def test_connections_that_fall_silent_are_closed(app, monkeypatch):
    monkeypatch.setattr("quizapp.server.gateway._LONGEST_STALL_SECONDS", 0.2)
    listener, server = listen("127.0.0.1", 0), http_server(app, Gateway(app, AnswerProcess(app)))
    server.config.timeout_keep_alive, address = 0.2, listener.getsockname()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(server.run, [listener])
        try:
            for sent, reply in (
                (b"", b""),
                (b"GET / HTTP/1.1\r\nHo", b""),
                (b"POST /practice HTTP/1.1\r\nContent-Length: 9\r\n\r\npick", b"HTTP/1.1 408"),
            ):
                with socket.create_connection(address, timeout=60) as connection:
                    connection.sendall(sent)
                    assert connection.recv(12) == reply
        finally:
            server.should_exit = True


def test_an_answer_that_arrives_in_time_counts_however_long_it_waits(app, school, todays_exam, served):
    students = [school.new_student(name) for name in ("ana", "ben", "cy")]
    seats = {school.start(student, todays_exam): Remote(student, served) for student in students}
    assert all(remote.save(attempt, answer="early") == 200 for attempt, remote in seats.items())
    with app.app_context(), writing() as session:
        session.execute(update(Attempt).values(deadline=datetime.now(UTC) - GRACE + timedelta(seconds=3)))
    with ThreadPoolExecutor(3) as browsers, whole_database(engine_of(app).url, writes=True):
        saves = [browsers.submit(remote.save, attempt, answer="last") for attempt, remote in seats.items()]
        time.sleep(5)
    assert [save.result() for save in saves] == [200] * 3
    for attempt, remote in seats.items():
        assert remote.save(attempt, answer="late") == 409
        assert typed_at(app, attempt) == {"answer": "last"}


def test_an_exam_question_is_shown_while_every_page_thread_is_stuck(app, school, todays_exam, served):
    ana = school.new_student("ana")
    attempt, remote, guest = school.start(ana, todays_exam), Remote(ana, served), Remote(Visitor(app), served)
    form = f"csrf_token={guest.token}&pick=pearson"
    with ExitStack() as stuck:
        starts = [stuck.enter_context(connect(served)) for _ in range(THREADS[Lane.PAGES])]
        with whole_database(engine_of(app).url, writes=True):
            for connection in starts:
                connection.request("POST", "/practice", form, guest.headers)
            assert "Next question" in request(served, "GET", attempt, headers=remote.headers).text
        assert {connection.getresponse().status for connection in starts} == {303}


def test_the_log_holds_no_password_or_answer_even_when_requests_fail(app, school, served):
    guest = Visitor(app)
    attempt, remote = guest.start("interpret-slope"), Remote(guest, served)
    link = school.teacher.text(school.teacher.post("/invitations").location).split("/invitation/")[1][:32]
    assert remote.post("/sign-in", {"username": "teacher", "password": PASSWORD}).status == 303
    with engine_of(app).begin() as connection:
        # PostgreSQL quotes the whole row that breaks a constraint.
        connection.exec_driver_sql("DROP TABLE answers")
        connection.exec_driver_sql(
            "CREATE TABLE answers (item_id INTEGER, part TEXT, text TEXT CHECK (text = ''), edited_at TIMESTAMP,"
            " changed_at TIMESTAMP, PRIMARY KEY (item_id, part))"
        )
    assert remote.save(attempt, answer="my private answer") >= 500
    with engine_of(app).begin() as connection:
        connection.exec_driver_sql("ALTER TABLE users RENAME COLUMN name TO lost")
    assert remote.post(f"/invitation/{link}", {"name": "A", "username": "new", "password": PASSWORD}).status >= 500
    log = served.log.read_text()
    assert "attempts.save failed" in log and "IntegrityError" in log and "accounts.register failed" in log
    assert not [secret for secret in ("my private answer", PASSWORD, link, "scrypt:") if secret in log]


def test_ctrl_c_ends_every_process_quietly(serve):
    served = serve(new_interpreter)
    wait_until(lambda: request(served, "GET", "/healthz").status == 200)
    children = served.children()
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(60) == 0
    assert children and wait_until(lambda: all(map(has_ended, children)))
    assert served.log.read_text() == ""


def test_a_site_starts_without_the_libraries_for_printing(tmp_path):
    program = (
        "import pathlib, sys\nfrom quizapp.cli.site import open_site\n"
        "open_site(DATA_DIR=pathlib.Path(sys.argv[1]), DATABASE_URL='')\n"
        "print(sorted({'typst', 'pypdf', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).strip() == "[]"


def test_a_question_is_shown_while_saves_wait_for_the_database(app, school, todays_exam, served):
    ana, guest = school.new_student("ana"), Remote(Visitor(app), served)
    attempt, remote = school.start(ana, todays_exam), Remote(ana, served)
    with ThreadPoolExecutor(2) as browsers:
        with whole_database(engine_of(app).url, writes=True):
            saving = browsers.submit(remote.save, attempt, answer="waiting")
            browsers.submit(guest.post, "/practice", {"pick": "pearson"})
            time.sleep(0.7)
            assert request(served, "GET", attempt, headers=remote.headers).status == 200 and not saving.done()
        assert saving.result() == 200


def test_a_start_that_must_make_a_paper_or_count_a_wrong_code_is_still_answered(app, school, served):
    now = datetime.now(UTC)
    exam, ana = school.assign(room_code="RIGHT1"), school.new_student("ana")
    with app.app_context(), writing() as session:
        session.execute(update(Assignment).values(opens_at=now, closes_at=now + timedelta(hours=1)))
    remote = Remote(ana, served)
    codes = "WRONG1", "RIGHT1", "RIGHT1"
    assert [remote.post(f"{exam}/start", {"room_code": code}).status for code in codes] == [422, 303, 303]
    with app.app_context():
        assert len(db.session.scalars(select(Attempt).where(Attempt.started_at.is_not(None))).all()) == 1
