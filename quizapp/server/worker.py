"""A process that marks finished attempts and issues papers ahead. The server starts it when there is work."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from quizapp import clock
from quizapp.app import bare_app
from quizapp.assignments.models import Assignment
from quizapp.attempts.marking import in_batches, mark_attempts, unmarked
from quizapp.database import db
from quizapp.exams.starting import issue_paper, papers_to_issue
from quizapp.server.children import child_app, end_with_parent

_BATCH = 20
# A class hands in one by one, and a new process takes seconds to start.
_LINGER_SECONDS = 30
_log = logging.getLogger(__name__)


def _waiting(now: datetime, at_most: int) -> tuple[Sequence[int], list[tuple[Assignment, int]]]:
    """Attempts to mark, which come first, and papers to issue."""
    attempts = unmarked(at_most=at_most)
    return attempts, papers_to_issue(now, at_most - len(attempts))


def _tasks(now: datetime) -> list[Callable[[], object]]:
    """Each returns something true if it got anywhere."""
    attempts, papers = _waiting(now, _BATCH)
    marking: list[Callable[[], object]] = [partial(mark_attempts, batch, now) for batch in in_batches(attempts)]
    return marking + [partial(issue_paper, *paper) for paper in papers]


def backlog(now: datetime, at_most: int) -> int:
    waiting = sum(map(len, _waiting(now, at_most)))
    # An open read would keep SQLite's log growing while the worker runs.
    db.session.commit()
    return waiting


def work() -> bool:
    """One batch, in which a task that fails holds up no other. Returns whether any was done."""
    done = False
    for task in _tasks(clock.now()):
        try:
            done |= bool(task())
        except Exception:
            db.session.rollback()
            _log.exception("Marking or issuing a paper failed, and will be tried again")
    return done


def _work_until_idle() -> None:
    app, last_busy = child_app(bare_app), time.monotonic()
    while time.monotonic() - last_busy < _LINGER_SECONDS:
        with app.app_context():
            busy = work()
        if busy:
            last_busy = time.monotonic()
        else:
            time.sleep(1)


if __name__ == "__main__":
    end_with_parent()
    _work_until_idle()
