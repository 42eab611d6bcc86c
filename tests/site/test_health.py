"""/healthz fails whenever an answer could not be saved."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from quizapp.database import engine_of
from quizapp.storage.schema import whole_database
from tests.servers import wait_until
from tests.site.databases import every_row, full, locked
from tests.site.remote import Remote, request
from tests.web.visitor import Visitor


@contextmanager
def read_only(app):
    def forbid(connection, *_):
        is_sqlite = engine_of(app).name == "sqlite"
        connection.execute("PRAGMA query_only = ON" if is_sqlite else "SET default_transaction_read_only = on")
        connection.commit()

    event.listen(engine_of(app), "checkout", forbid)
    yield
    event.remove(engine_of(app), "checkout", forbid)
    engine_of(app).dispose()


def health(served):
    return request(served, "GET", "/healthz").status


@pytest.mark.parametrize("fault", [locked, read_only, pytest.param(full, marks=pytest.mark.sqlite_only)])
def test_it_fails_while_the_database_cannot_store_and_leaves_nothing_behind(new_app, data_folder, fault):
    app = new_app(PROPAGATE_EXCEPTIONS=False)
    before = every_row(app)
    with fault(app):
        assert app.test_client().get("/healthz").status_code >= 500
    assert app.test_client().get("/healthz").status_code == 200
    assert every_row(app) == before


def test_it_fails_while_a_writer_keeps_the_lock(app, served):
    wait_until(lambda: health(served) == 200)
    with whole_database(engine_of(app).url, writes=True):
        wait_until(lambda: health(served) == 503)
    wait_until(lambda: health(served) == 200)


def test_it_fails_while_the_answer_process_is_frozen_and_its_death_is_logged(served):
    wait_until(lambda: health(served) == 200)
    (process,) = served.children()
    process.send_signal(signal.SIGSTOP)
    wait_until(lambda: health(served) == 503)
    process.kill()
    wait_until(lambda: health(served) == 200)
    assert "The process that stores answers was ended by signal 9" in served.log.read_text()


def test_it_fails_while_the_answer_process_cannot_start(served, tmp_path):
    wait_until(lambda: health(served) == 200)
    (tmp_path / "data/secret-key").write_text("torn")
    served.children()[0].kill()
    wait_until(lambda: health(served) == 503 and "answers failed with exit status 1" in served.log.read_text())


def test_it_fails_while_saves_do_though_other_writes_work(app, served):
    guest = Visitor(app)
    attempt, remote = guest.start("interpret-slope"), Remote(guest, served)

    def rename(old, new):
        with whole_database(engine_of(app).url, writes=True) as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    rename("answers", "lost")
    assert remote.save(attempt, answer="first") >= 500
    assert health(served) == 503
    rename("lost", "answers")
    assert remote.save(attempt, answer="second") == 200
    assert health(served) == 200


@pytest.mark.sqlite_only
def test_a_flood_of_checks_shares_a_few_writes(served, tmp_path):
    wait_until(lambda: health(served) == 200)
    log = tmp_path / "data/quizapp.sqlite-wal"
    size = log.stat().st_size
    one_write = wait_until(lambda: health(served) and log.stat().st_size - size)
    ways = [("GET", "/healthz"), ("HEAD", "/healthz"), ("GET", "/%68ealthz?again"), ("GET", "///healthz")] * 50
    with ThreadPoolExecutor(8) as strangers:
        assert set(strangers.map(lambda way: request(served, *way).status, ways)) == {200}
    assert log.stat().st_size - size < 25 * one_write
