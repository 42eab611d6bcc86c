"""Real servers for tests to start and stop: quizapp, PostgreSQL and Redis."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg
import redis

from tests.forking import Forked


def wait_until(condition, seconds=90):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened"
        time.sleep(0.02)
    return result


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def new_interpreter(words, environment, output, errors):
    with output.open("a") as stdout, errors.open("a") as stderr:
        command = [sys.executable, "-m", "quizapp", *words]
        return subprocess.Popen(command, env=environment, stdout=stdout, stderr=stderr)


class Served:
    """A test of how the command itself begins or ends should `launch` it in a `new_interpreter`."""

    def __init__(self, settings, log, launch=Forked):
        self.environment = os.environ | {f"QUIZAPP_{name}": str(value) for name, value in settings.items()}
        self.log, self.launch, self.port = log, launch, 0
        self.start()

    def start(self):
        output = self.log.with_suffix(".out")
        output.write_text("")
        self.process = self.launch(["serve", "--port", str(self.port)], self.environment, output, self.log)

        def announcement():
            assert self.process.poll() is None, self.log.read_text()
            self.printed = output.read_text("utf-8")
            return re.search(r"Serving on (\S+:(\d+)) ", self.printed)

        try:
            found = wait_until(announcement)
        except AssertionError:
            self.kill()
            raise
        self.address, self.port = found[1], int(found[2])

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self, children_too=True):
        """As kill -9 does."""
        children = self.children() if self.process.poll() is None else []
        self.process.kill()
        for child in children if children_too else ():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.wait()
        wait_until(lambda: all(map(has_ended, children)))


class PostgreSQL:
    """It listens only on a socket in its own folder."""

    def __init__(self, folder):
        self.folder, self.numbers = folder, count()
        # It refuses to run as root.
        self.owner = "postgres" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(folder, self.owner)
        self._run("initdb", "--auth=trust", "--username=quiz", "--encoding=UTF8", "--locale=C", "--no-sync")

    def _run(self, name, *arguments):
        # Debian keeps these off the path.
        program = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=name)
        command = [program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.owner, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-c listen_addresses='' -c unix_socket_directories='{self.folder}' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--options", options, "--log", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self, options=""):
        name = f"site{next(self.numbers)}"
        with psycopg.connect(host=str(self.folder), user="quiz", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"postgresql://quiz@/{name}?host={self.folder}"


@contextmanager
def running_postgresql():
    with tempfile.TemporaryDirectory(prefix="quizapp-") as folder:
        server = PostgreSQL(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def running_redis():
    """Gives its address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"redis://127.0.0.1:{port}"

    def answers():
        with suppress(redis.ConnectionError), redis.from_url(url) as client:
            return client.ping()

    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(answers)
            yield url, process
        finally:
            process.kill()
