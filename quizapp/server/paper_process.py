"""The process that makes a paper set's files, so that they never hold up a student's save."""

import os
import sys
from contextlib import suppress

from quizapp import clock
from quizapp.app import bare_app
from quizapp.paper_sets import jobs
from quizapp.server.children import child_app, end_with_parent, run_child, was_killed

_KILLED = "The work was stopped, perhaps because the server ran out of memory. Try again, or make a smaller set."
_FAILED = "The files could not be made. Try again. The server's log says what went wrong."


def run_next_job() -> bool:
    """Returns whether there was one."""
    job = jobs.claim_next(clock.now())
    if job and (status := run_child(job.process_title, __name__, str(job.id))):
        jobs.give_up(job.id, _KILLED if was_killed(status) else _FAILED)
    return bool(job)


if __name__ == "__main__":
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(10)
    with child_app(bare_app).app_context(), suppress(jobs.Superseded):
        jobs.do_job(int(sys.argv[1]))
