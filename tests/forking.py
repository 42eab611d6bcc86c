"""Running a command in a copy of a process that has already imported the site, which is most of a server's start."""

import multiprocessing
import os

from quizapp.cli import main

_FORKS = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_FORKS.set_forkserver_preload(
    ["quizapp.cli.serve", "quizapp.pages.routes", "alembic.config", "alembic.script", "uvloop"]
)


class Forked:
    """As much of `Popen` as a server needs. The processes that the command starts itself are ordinary ones."""

    def __init__(self, words, environment, output, errors):
        self._process = _FORKS.Process(target=_run, args=(words, environment, output, errors), daemon=True)
        self._process.start()
        self.pid, self.kill, self.wait = self._process.pid, self._process.kill, self._process.join

    def poll(self):
        return self._process.exitcode


def _run(words, environment, output, errors):
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in ((1, output), (2, errors)):
        with path.open("a") as file:
            os.dup2(file.fileno(), stream)
    main(words, prog_name="quizapp")
