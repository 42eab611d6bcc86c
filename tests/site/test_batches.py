"""Requests that wait together for the answer process share one commit, and each still stands or falls alone."""

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from werkzeug.test import create_environ

from quizapp.database import engine_of
from quizapp.server.answering import Answerer
from quizapp.server.routine_saves import Arrival
from quizapp.web.lanes import WRONG_LANE
from tests.web.visitor import answer_fields, stored, typed_at


class Seat:
    def __init__(self, school, name, exam):
        self.student = school.new_student(name)
        self.attempt = school.start(self.student, exam)
        self.student.page(self.attempt)

    def post(self, path, fields):
        cookie = {"Cookie": f"quizapp={self.student.client.get_cookie('quizapp').value}"}
        form = {"csrf_token": self.student.token} | fields
        environ = create_environ(self.attempt + path, method="POST", data=form, headers=cookie)
        return Arrival(environ, environ["wsgi.input"].read())

    def save(self, text, **more):
        return self.post("/save?q=1", answer_fields({"answer": text}) | more)

    def hand_in(self):
        return self.post("", {"anyway": ""})


@pytest.fixture(params=["first saves", "routine saves"])
def seats(request, app, school):
    exam = school.assign()
    seats = [Seat(school, name, exam) for name in ("ana", "ben", "cy")]
    app.extensions["answerer"] = Answerer(app)
    if request.param == "routine saves":
        assert statuses(app, *(seat.post("/save?q=1", {}) for seat in seats)) == [200] * 3
    return seats


def replies_to(app, requests):
    return (reply for together in app.extensions["answerer"].replies_to(requests) for reply in together.values())


def statuses(app, *requests):
    return [reply.status for reply in replies_to(app, requests)]


def answers(app, seats):
    return [typed_at(app, seat.attempt).get("answer") for seat in seats]


def test_they_are_all_stored_by_one_commit_before_the_first_reply(app, seats, monkeypatch):
    monkeypatch.setattr("quizapp.server.answering._BATCH_SECONDS", 60)
    commits = []
    event.listen(engine_of(app), "commit", commits.append)
    replies = replies_to(app, [*(seat.save(str(place)) for place, seat in enumerate(seats)), seats[0].hand_in()])
    assert next(replies).status == 200 and len(commits) == 1
    assert answers(app, seats) == ["0", "1", "2"]
    assert stored(app, seats[0].attempt, lambda attempt: attempt.finished_at)
    assert [reply.status for reply in replies] == [200, 200, 303]


def test_each_sees_those_before_it_and_a_refusal_undoes_no_other(app, seats):
    ana, ben, cy = seats
    requests = ana.save("in time"), ana.hand_in(), ana.save("late"), ben.save("x", csrf_token="wrong"), cy.save("kept")
    assert statuses(app, *requests) == [200, 303, 409, 400, 200]
    assert answers(app, seats) == ["in time", None, "kept"]
    assert stored(app, ana.attempt, lambda attempt: attempt.items[0].late_answers["answer"].text) == "late"


def test_a_failure_that_undoes_the_transaction_loses_nothing_that_is_acknowledged(app, seats):
    @event.listens_for(engine_of(app), "before_cursor_execute")
    def as_a_full_disk_does(connection, cursor, statement, parameters, *_):
        if "too much" in repr(parameters):
            connection.connection.rollback()
            raise OperationalError(None, None, OSError("database or disk is full"))

    texts = "first", "too much", "third"
    assert statuses(app, *map(Seat.save, seats, texts)) == [200, 503, 200]
    assert answers(app, seats) == ["first", None, "third"]


def test_nothing_is_acknowledged_if_no_commit_succeeds(app, seats):
    def fail(connection):
        connection.connection.rollback()
        raise OperationalError(None, None, OSError("disk I/O error"))

    event.listen(engine_of(app), "commit", fail)
    assert statuses(app, *(seat.save("lost") for seat in seats)) == [503] * 3
    event.remove(engine_of(app), "commit", fail)
    assert answers(app, seats) == [None] * 3


def test_a_start_leaves_slow_work_to_the_pages(app, school):
    app.extensions["answerer"], exam = Answerer(app), school.assign(room_code="RIGHT1")
    ana = Seat(school, "ana", school.assign(title="Another"))
    ana.attempt = exam
    assert (
        statuses(app, *(ana.post("/start", {"room_code": code}) for code in ("WRONG1", "RIGHT1"))) == [WRONG_LANE] * 2
    )
    school.work()
    assert statuses(app, ana.post("/start", {"room_code": "RIGHT1"})) == [303]
