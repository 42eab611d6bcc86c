import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from quizapp.database import engine_of
from tests.web.visitor import Visitor, typed_at


@contextmanager
def pragma(app, setting):
    def apply(connection, *_):
        connection.execute(f"PRAGMA {setting}")

    event.listen(engine_of(app), "checkout", apply)
    yield
    event.remove(engine_of(app), "checkout", apply)


@contextmanager
def locked(app):
    with closing(sqlite3.connect(engine_of(app).url.database)) as other, pragma(app, "busy_timeout = 20"):
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(app):
    # SQLite takes a limit below the file's size to mean that it may not grow.
    with pragma(app, "max_page_count = 1"):
        yield
    event.listen(engine_of(app), "checkout", lambda connection, *_: connection.execute("PRAGMA max_page_count = 99999"))


@pytest.mark.parametrize("fault", [locked, full])
def test_a_failed_save_is_not_acknowledged_and_its_retry_works(new_app, fault):
    app = new_app(PROPAGATE_EXCEPTIONS=False)
    guest, long = Visitor(app), "𝑥" * 1500
    attempt = guest.start("interpret-slope")
    guest.save(attempt, answer="first")
    with fault(app):
        assert guest.save(attempt, answer=long).status_code >= 500
    assert typed_at(app, attempt) == {"answer": "first"}
    assert guest.save(attempt, answer=long).status_code == 200
    assert typed_at(app, attempt)["answer"].startswith("𝑥𝑥")
