"""A batch shares the write lock. If two servers' batches asked for all of it, each would wait for the other."""

import threading

import pytest
from sqlalchemy import event

from quizapp.database import engine_of
from quizapp.server.answering import Answerer
from quizapp.storage.engines import lock
from quizapp.web.lanes import WRONG_LANE
from tests.site.test_batches import Seat, statuses
from tests.site.test_concurrency import together
from tests.web.visitor import stored


def late_text(app, seat):
    return stored(app, seat.attempt, lambda attempt: attempt.items[0].late_answers["answer"].text)


def test_nothing_in_a_batch_asks_for_the_whole_lock(app, school, monkeypatch):
    app.extensions["answerer"], shares = Answerer(app), []
    ana, ben = (Seat(school, name, school.assign(title=name)) for name in ("ana", "ben"))
    ben.attempt = school.assign(room_code="RIGHT1")
    school.work()

    def note(connection, *, shared, **options):
        shares.append(shared)
        lock(connection, shared=shared, **options)

    monkeypatch.setattr("quizapp.database.lock", note)
    starts = [ben.post("/start", {"room_code": code}) for code in ("WRONG1", "RIGHT1")]
    saves = ana.save("first"), ana.save("routine"), ana.hand_in(), ana.save("late")
    assert statuses(app, *starts, *saves) == [WRONG_LANE, 303, 200, 200, 303, 409]
    assert set(shares) == {True} and late_text(app, ana) == "late"


@pytest.mark.postgresql_only
def test_two_servers_keep_late_text_at_once_without_a_deadlock(app, new_app, school, clock, monkeypatch):
    exam = school.assign()
    seats = {server: Seat(school, name, exam) for server, name in ((app, "ana"), (new_app(), "ben"))}
    clock.advance(days=1)
    both_hold_it, holders, errors = threading.Barrier(2, timeout=60), set(), []

    def lock_and_meet(connection, **options):
        lock(connection, **options)
        if connection.engine not in holders:
            holders.add(connection.engine)
            both_hold_it.wait()

    for server in seats:
        server.extensions["answerer"] = Answerer(server)
        # PostgreSQL breaks a deadlock after a second and the batch is run again, so the replies would not show it.
        event.listen(engine_of(server), "handle_error", lambda failure: errors.append(failure.original_exception))
    monkeypatch.setattr("quizapp.database.lock", lock_and_meet)
    assert together(lambda server: statuses(server, seats[server].save("late")), seats) == [[409], [409]]
    assert not errors
    assert [late_text(app, seat) for seat in seats.values()] == ["late", "late"]
