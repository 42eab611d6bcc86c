"""Starting the server's other processes, which work on the same site and end when it does."""

import gc
import json
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask, current_app

from quizapp.imports import lighten_imports
from quizapp.server.logs import start_logging

_SETTINGS = "QUIZAPP_INHERITED"
_INHERITED = ("DATA_DIR", "DATABASE_URL", "PUBLIC_URL", "SESSION_COOKIE_NAME")
# As -m does, but searching for garbage would be a fifth of the start. `child_app` turns the search on again.
_RUN_MODULE = "import gc, runpy, sys; gc.disable(); runpy.run_module(sys.argv.pop(1), None, '__main__', True)"
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_log = logging.getLogger(__name__)


def child_command(module: str, *arguments: str) -> list[str]:
    """The module must call `child_app` before it starts work."""
    # With -P, no file in the current folder can stand in for a module.
    return [sys.executable, "-P", "-c", _RUN_MODULE, module, *arguments]


def child_options(app: Flask) -> dict[str, Any]:
    settings = json.dumps({name: str(app.config[name]) for name in _INHERITED})
    options: dict[str, Any] = {"env": os.environ | {_SETTINGS: settings}, "stdin": subprocess.PIPE}
    # Ctrl+C is for the parent alone, which first lets the requests under way finish.
    if sys.platform == "win32":
        return options | {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return options | {"start_new_session": True}


def run_child(title: str, module: str, *arguments: str) -> int:
    """Runs a module that calls `end_with_parent`, and returns its exit status. `title` names it in the log."""
    with subprocess.Popen(child_command(module, *arguments), **child_options(current_app)) as child:
        status = child.wait()
    log_ending(title, status)
    return status


def log_ending(title: str, status: int) -> None:
    """A process that is killed, or that crashes outside Python, cannot say so itself."""
    if status > 0:
        _log.error("%s failed with exit status %d", title, status)
    elif status < 0:
        hint = ". The system does that when it runs out of memory" if was_killed(status) else ""
        _log.error("%s was ended by signal %d (%s)%s", title, -status, signal.strsignal(-status), hint)


def was_killed(status: int) -> bool:
    return sys.platform != "win32" and status == -signal.SIGKILL


def child_app(make: Callable[..., Flask]) -> Flask:
    lighten_imports()
    start_logging()
    settings = json.loads(os.environ[_SETTINGS])
    # A save must not wait for Redis.
    app = make(**settings | {"DATA_DIR": Path(settings["DATA_DIR"]), "REDIS_URL": ""})
    collect_garbage_seldom()
    return app


def collect_garbage_seldom() -> None:
    # What was imported is never garbage, and searching it would pause every request.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()


def end_with_parent() -> None:
    """Standard input closes however the parent ends. Work that is cut short is simply done again."""
    # On Windows, a library cannot load while a read waits on standard input itself.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def watch() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
