"""Real servers for tests to start and stop: quizapp, PostgreSQL and Redis."""

import os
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


class Served:
    def __init__(self, settings, options, log):
        self.environment = os.environ | {f"QUIZAPP_{name}": str(value) for name, value in settings.items()}
        self.options, self.log, self.port = options, log, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "quizapp", "serve", "--port", str(self.port), *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.printed = ""
        while "Serving on" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.printed += line
        self.address = line.split()[2]
        self.port = int(self.address.rpartition(":")[2])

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
        self.process.stdout.close()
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
