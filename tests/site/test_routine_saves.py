"""A routine save skips Flask, and must do and refuse just what Flask would."""

import json

import pytest
from flask import request_started
from sqlalchemy import update

from quizapp.accounts.models import User
from quizapp.classes.models import Member
from quizapp.database import writing
from quizapp.server.answering import Answerer
from tests.site.test_batches import Seat, replies_to, statuses
from tests.web.visitor import stored, typed_at


@pytest.fixture
def exam(school):
    return school.assign()


@pytest.fixture
def ana(app, school, exam):
    app.extensions["answerer"] = Answerer(app)
    seat = Seat(school, "ana", exam)
    assert statuses(app, seat.save("first")) == [200]
    return seat


@pytest.fixture
def flask_requests(app, ana):
    seen = []
    with request_started.connected_to(lambda *_: seen.append(1), app):
        yield seen


def test_it_is_stored_and_answered_as_flask_would(app, ana, flask_requests):
    def save():
        return ana.save("1/2\r\n\0é", flagged="yes")

    (routine,) = replies_to(app, [save()])
    assert not flask_requests and typed_at(app, ana.attempt) == {"answer": "1/2\né"}
    assert stored(app, ana.attempt, lambda attempt: attempt.items[0].flagged)
    app.extensions["answerer"] = Answerer(app)
    (usual,) = replies_to(app, [save()])
    assert flask_requests and json.loads(routine.body) == json.loads(usual.body)
    assert dict(usual.headers).keys() - dict(routine.headers).keys() == {b"vary"}


def test_an_older_edit_undoes_nothing_and_is_told_of_the_newer(app, ana, clock, flask_requests):
    earlier = {"edited-answer": int(clock().timestamp() * 1000) - 5000}
    (reply,) = replies_to(app, [ana.save("stale", **earlier)])
    assert json.loads(reply.body)["newer"] == typed_at(app, ana.attempt) == {"answer": "first"}
    assert not flask_requests


def test_two_that_wait_together_count_their_time_once(app, ana, clock, flask_requests):
    clock.advance(seconds=20)
    assert statuses(app, ana.save("one"), ana.save("two")) == [200, 200] and not flask_requests
    assert stored(app, ana.attempt, lambda attempt: (attempt.items[0].seconds, attempt.items[0].typed)) == (
        20,
        {"answer": "two"},
    )


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"HTTP_HOST": "foreign.example.org"}, 400),
        ({"HTTP_COOKIE": ""}, 400),
        ({"QUERY_STRING": "q=99"}, 404),
        ({"CONTENT_LENGTH": "2000000"}, 413),
    ],
)
def test_flask_still_refuses_what_differs(app, ana, change, status):
    save = ana.save("refused")
    save.environ |= change
    assert statuses(app, save) == [status]
    assert typed_at(app, ana.attempt) == {"answer": "first"}


def test_it_reaches_no_other_students_attempt(app, school, exam, ana):
    ben = Seat(school, "ben", exam)
    assert statuses(app, ben.save("his")) == [200]
    ana.attempt = ben.attempt
    assert statuses(app, ana.save("hers"), ana.save("hers")) == [404, 404]
    assert typed_at(app, ben.attempt) == {"answer": "his"}


def test_a_copied_cookie_ends_with_its_sign_in(app, ana):
    save = ana.save("afterwards")
    ana.student.post("/sign-out")
    assert statuses(app, save) == [404]


def test_it_stops_when_its_class_is_locked(app, school, ana):
    """A move can lock a class without signing anybody out."""
    with app.app_context(), writing() as session:
        session.execute(update(Member).filter_by(user_id=ana.student.id).values(locked=True))
        session.execute(update(User).filter_by(id=ana.student.id).values(locked_at=school.clock()))
    assert statuses(app, ana.save("afterwards")) == [423] and typed_at(app, ana.attempt) == {"answer": "first"}


def test_text_after_the_deadline_is_kept_apart(app, ana, clock):
    clock.advance(days=30)
    assert statuses(app, ana.save("late")) == [409]
    assert stored(app, ana.attempt, lambda attempt: attempt.items[0].late_answers["answer"].text) == "late"
    assert typed_at(app, ana.attempt) == {"answer": "first"}


def test_an_unknown_method_is_not_stored(app, ana):
    assert statuses(app, ana.save("second", method="guessing")) == [200]
    assert stored(app, ana.attempt, lambda attempt: attempt.items[0].method) is None


def test_the_rate_limit_holds(app, ana):
    app.extensions["requests"].reset()
    assert statuses(app, *(ana.save("again") for _ in range(1201))) == [200] * 1200 + [429]
