import time
from types import SimpleNamespace

import pytest

from question_bank import InputError
from quizapp.web.counters import Counters
from tests.web.visitor import Visitor


def test_one_browser_cannot_flood_the_site(app):
    guest = Visitor(app)
    guest.page()
    assert [guest.client.get("/healthz").status_code for _ in range(1201)] == [200] * 1200 + [429]
    assert Visitor(app).client.get("/healthz").status_code == 200


def test_guests_at_one_address_share_a_limit_that_spares_students(app, school):
    def calculate(visitor):
        return visitor.post("/calculate", {"expression": "1"}).status_code

    ana = school.new_student("ana")
    for guest in (Visitor(app) for _ in range(10)):
        assert [calculate(guest) for _ in range(60)] == [200] * 60
    assert (calculate(guest), calculate(Visitor(app)), calculate(ana)) == (429, 429, 200)


def test_a_count_starts_again_when_its_time_is_up(monkeypatch):
    counters = Counters()
    assert [counters.incr("key", 60) for _ in range(2)] == [1, 2]
    monkeypatch.setattr("quizapp.web.counters.time", SimpleNamespace(time=lambda: time.time() + 61))
    assert (counters.get("key"), counters.incr("key", 60)) == (0, 1)


def test_a_bad_redis_url_is_refused(new_app):
    with pytest.raises(InputError, match="QUIZAPP_REDIS_URL"):
        new_app(REDIS_URL="localhost:6379")
