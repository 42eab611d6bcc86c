"""Writers to SQLite take turns, whichever thread or process they are in."""

import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from filelock import FileLock, Timeout
from sqlalchemy import Engine, event

from quizapp.database import engine_of, writing
from quizapp.storage import turns
from tests.servers import wait_until
from tests.web.school import School
from tests.web.visitor import Visitor, typed_at

pytestmark = pytest.mark.sqlite_only

_HOLD = """
import sys
from pathlib import Path
from quizapp.storage.turns import turn
with turn(Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


@contextmanager
def another_writer(database):
    """A process that keeps the turn, once it has it, until it is killed."""
    command = [sys.executable, "-c", _HOLD, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def is_held(lock_file):
    try:
        with FileLock(lock_file, timeout=0, mode=0o600):
            return False
    except Timeout:
        return True


@pytest.fixture
def database(app):
    return Path(engine_of(app).url.database)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(turns, "LOCK_WAIT_SECONDS", 0.1)


def test_a_save_gives_up_on_a_writer_that_hangs_and_works_once_it_is_killed(app, database, impatient):
    guest = Visitor(app)
    attempt = guest.start("interpret-slope")
    with another_writer(database) as process:
        assert process.stdout.readline() == "held\n"
        assert guest.save(attempt, answer="first").status_code == 503
    assert guest.save(attempt, answer="second").status_code == 200
    assert typed_at(app, attempt) == {"answer": "second"}


def test_a_writer_cannot_overtake_a_process_that_is_waiting(database, monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_REST_SECONDS", 0)
    with ExitStack() as first_turn, ExitStack() as running:
        first_turn.enter_context(turns.turn(database))
        process = running.enter_context(another_writer(database))
        wait_until(lambda: is_held(f"{database}-next"))
        monkeypatch.setattr(turns, "LOCK_WAIT_SECONDS", 0.5)
        first_turn.close()
        with pytest.raises(TimeoutError), turns.turn(database):
            pass
        assert process.stdout.readline() == "held\n"


def test_many_quick_writes_fit_between_two_slow_ones(database):
    order, slow_has_begun, slow_has_ended = [], threading.Event(), threading.Event()

    def write_quickly():
        turns.never_rest()
        slow_has_begun.wait()
        while not slow_has_ended.is_set():
            with turns.turn(database):
                order.append("quick")

    with ThreadPoolExecutor(1) as thread:
        thread.submit(write_quickly)
        try:
            for _ in range(4):
                with turns.turn(database):
                    order.append("slow")
                    slow_has_begun.set()
                    time.sleep(0.25)
        finally:
            slow_has_ended.set()
    between = "".join(word[0] for word in order).split("s")[1:-1]
    assert len(between) == 3 and min(map(len, between)) > 1


def test_waiting_for_the_turn_counts_towards_the_wait_for_another_program(app, database, monkeypatch):
    monkeypatch.setattr(turns, "LOCK_WAIT_SECONDS", 1)
    guest, statements = Visitor(app), []
    attempt = guest.start("interpret-slope")
    event.listen(engine_of(app), "checkout", lambda driver, *_: driver.set_trace_callback(statements.append))
    with closing(sqlite3.connect(database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert guest.save(attempt, answer="first").status_code == 503
    limits = [int(each.split()[-1]) for each in statements if "busy_timeout" in each]
    assert limits[0] <= 1000 and limits[1:] == [15_000]


def test_a_path_through_a_link_shares_the_turn(database, tmp_path):
    (link := tmp_path / "link").symlink_to(database)
    with turns.turn(link):
        assert is_held(f"{database}-turn")


def test_no_commit_or_checkpoint_happens_outside_a_turn(new_app, clock, tmp_path):
    """That is what keeps the WAL-reset bug away. SQLite checkpoints within the COMMIT statement."""
    in_turn = []

    def watch(driver, _):
        changes = driver.total_changes

        def note(statement):
            nonlocal changes
            if statement == "COMMIT" and driver.total_changes > changes:
                changes = driver.total_changes
                in_turn.append(is_held(tmp_path / "data/quizapp.sqlite-turn"))

        driver.set_trace_callback(note)

    event.listen(Engine, "connect", watch)
    try:
        school = School(app := new_app(), clock)
        school.sit(school.new_student("ana"), school.assign())
        school.save_data()
        school.print_papers()
        Visitor(app).start()
    finally:
        event.remove(Engine, "connect", watch)
    assert len(in_turn) > 10 and all(in_turn)


def test_writing_may_be_nested(app, database):
    with app.app_context(), writing():
        with writing():
            pass
        assert is_held(f"{database}-turn")
    assert not is_held(f"{database}-turn")
