"""Background work: closing overdue attempts, marking them, issuing papers ahead and making files."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime

from flask import Flask

from quizapp import clock
from quizapp.assignments.services import issue_ahead
from quizapp.attempts.models import Attempt
from quizapp.attempts.services import close_overdue, mark_attempt, unmarked
from quizapp.papers.jobs import run_next_job

_BATCH = 20
_IDLE_SECONDS = 1
_log = logging.getLogger(__name__)


def note_interruptions(now: datetime) -> None:
    """At start-up, an exam attempt that is overdue but still open had its deadline while no server was running."""
    close_overdue(now, Attempt.assignment_id.is_not(None), interrupted=True)


def work() -> bool:
    """One batch. Returns whether there was anything to do."""
    close_overdue(clock.now())
    waiting = unmarked(at_most=_BATCH)
    for attempt_id in waiting:
        mark_attempt(attempt_id, clock.now())
    return bool(waiting or issue_ahead(clock.now(), _BATCH))


def start_worker(app: Flask) -> threading.Event:
    """Returns the event that stops it."""
    stop = threading.Event()

    def run(task: Callable[[], bool]) -> None:
        busy = True
        while not stop.wait(0 if busy else _IDLE_SECONDS):
            try:
                with app.app_context():
                    busy = task()
            except Exception:
                # A full or locked database may mend, and nothing is lost by trying again.
                _log.exception("Background work failed, and will be tried again")
                busy = False

    for task in (work, run_next_job):
        threading.Thread(target=run, args=[task], name=task.__name__, daemon=True).start()
    return stop
