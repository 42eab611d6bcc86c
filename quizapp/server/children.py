"""Processes for heavy work, which would slow every request if it shared the server's interpreter."""

import os
import subprocess
import sys
import threading

from flask import Flask, current_app

from quizapp.server.logs import start_logging


def start_child(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Runs a module that calls `child_app`, on the same site."""
    settings = {f"QUIZAPP_{name}": str(current_app.config[name]) for name in ("DATA_DIR", "DATABASE_URL")}
    # With -P, no file in the current folder can stand in for a module.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=os.environ | settings, stdin=subprocess.PIPE, start_new_session=True)


def wait_for(child: subprocess.Popen[bytes]) -> int:
    """Returns its exit status."""
    status = child.wait()
    child.communicate()
    return status


def child_app() -> Flask:
    from quizapp.app import create_app

    start_logging()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    return create_app(REDIS_URL="")


def _end_with_parent() -> None:
    """The pipe closes however the parent ends, and work that is cut short is simply done again."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
