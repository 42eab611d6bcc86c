"""What the server does unasked: it keeps time, and starts processes for whatever work is waiting."""

import logging
import os
import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial

from flask import Flask

from quizapp import clock
from quizapp.attempts.outages import beat
from quizapp.attempts.services import close_overdue
from quizapp.lms.turns import take_turns
from quizapp.platforms.launches import forget_old_launches
from quizapp.practice.guests import forget_idle_guests
from quizapp.receipts import forget_old_receipts
from quizapp.server import worker
from quizapp.server.answer_process import AnswerProcess
from quizapp.server.children import run_child
from quizapp.server.paper_process import run_next_job

# How much work must be waiting for the first worker to start, and for the second. Each takes about 100 MB.
_BACKLOGS = (1, 100)
_TIDY_SECONDS, _BACKUP_SECONDS = 600, 60
_log = logging.getLogger(__name__)


def _keep_time(answers: AnswerProcess) -> None:
    if answers.is_saving:
        beat(clock.now())
        close_overdue(clock.now())


def _run_worker(answers: AnswerProcess, backlog: int) -> None:
    # While a hall is handing in, that comes first.
    if not answers.is_busy and worker.backlog(clock.now(), at_most=backlog) >= backlog:
        run_child("A process that marks attempts", worker.__name__)


def _speak_to_platforms(answers: AnswerProcess) -> None:
    if not answers.is_busy:
        take_turns()


def start_background(app: Flask, answers: AnswerProcess, stop: threading.Event) -> None:
    """It must run only while the server takes answers, since its heartbeat says that no time is being lost."""

    def try_to(task: Callable[[], object]) -> None:
        try:
            with app.app_context():
                task()
        except Exception:
            # A full or locked database may mend, and nothing is lost by trying again.
            _log.exception("Background work failed, and will be tried again")

    def keep_doing(task: Callable[[], object], seconds: float = 1) -> None:
        def repeat() -> None:
            while not stop.wait(seconds):
                try_to(task)

        threading.Thread(target=repeat, daemon=True).start()

    # An outage is noted before any student can ask for marks.
    try_to(partial(_keep_time, answers))
    keep_doing(partial(_keep_time, answers))
    keep_doing(run_next_job)
    keep_doing(partial(_speak_to_platforms, answers))
    for backlog in _BACKLOGS[: os.cpu_count()]:
        keep_doing(partial(_run_worker, answers, backlog))
    keep_doing(lambda: tidy_up(clock.now()), _TIDY_SECONDS)
    keep_doing(lambda: app.extensions["backups"].make_if_due(clock.now()), _BACKUP_SECONDS)


def tidy_up(now: datetime) -> None:
    forget_old_receipts(now)
    forget_old_launches(now)
    forget_idle_guests(now)
