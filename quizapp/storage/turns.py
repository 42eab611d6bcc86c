"""Taking turns to write to a SQLite file, among all threads and processes. SQLite's own lock falls short twice.

It is not fair. A waiting writer sleeps for up to 100 ms at a time, so one that writes again and again starves it.

It ends before the checkpoint that may follow a commit. Up to SQLite 3.51.2, a commit that overlaps a checkpoint can be
lost ("the WAL-reset bug"). A turn lasts until the commit returns, so it covers that checkpoint. The only other
checkpoint is by the last connection as it closes, when there is nobody left to overlap it.

The locks are the system's own, on two empty files beside the database, so a process that is killed releases them.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

LOCK_WAIT_SECONDS = 15
_POLL_SECONDS = 0.0005
# A writer that is done within this is not slow.
_BRIEF_SECONDS = 0.01
_LONGEST_REST_SECONDS = 0.5


class _Writer(threading.local):
    def __init__(self) -> None:
        self.gives_up_at: dict[Path, float] = {}
        """For each database whose turn this thread holds."""
        self.rests_until, self.ever_rests = 0.0, True


_me = _Writer()


@contextmanager
def turn(database: Path) -> Iterator[None]:
    """Raises TimeoutError after `LOCK_WAIT_SECONDS` of waiting. A thread may enter a turn that it already holds.

    Only the writer that holds the "next" lock may try for the turn, so whoever has just written cannot overtake it.
    A slow writer that kept another waiting then rests for up to three times as long as it wrote, because a hall
    needs a run of saves between two slow transactions, and not only one.
    """
    if database in _me.gives_up_at:
        yield
        return
    gives_up_at = time.monotonic() + LOCK_WAIT_SECONDS
    if (rest := _me.rests_until - time.monotonic()) > 0:
        time.sleep(rest)
    # Every path to one database must lead to the same locks.
    name = os.path.realpath(database)
    with _lock_file(f"{name}-next") as next_in_line, _lock_file(f"{name}-turn") as writer, ExitStack() as held:
        with _locked(next_in_line, gives_up_at):
            held.enter_context(_locked(writer, gives_up_at))
        began, _me.gives_up_at[database] = time.monotonic(), gives_up_at
        try:
            yield
        finally:
            del _me.gives_up_at[database]
            if _me.ever_rests and _is_taken(next_in_line):
                now = time.monotonic()
                _me.rests_until = now + min(3 * (now - began - _BRIEF_SECONDS), _LONGEST_REST_SECONDS)


def never_rest() -> None:
    """For the thread that stores answers. Others rest for its sake, and a slow disk must not make it rest too."""
    _me.ever_rests = False


def patience_left(database: Path) -> float:
    """How many more seconds this thread may wait, since another program may hold SQLite's own lock."""
    gives_up_at = _me.gives_up_at.get(database)
    return max(gives_up_at - time.monotonic(), 0) if gives_up_at else LOCK_WAIT_SECONDS


@contextmanager
def _lock_file(name: str) -> Iterator[int]:
    """Opened anew for each turn, because threads exclude each other only through separate descriptors."""
    descriptor = os.open(name, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def _locked(descriptor: int, gives_up_at: float) -> Iterator[None]:
    # The system's own waiting has no time limit.
    while not lock_descriptor(descriptor, blocking=False):
        if time.monotonic() > gives_up_at:
            raise TimeoutError("database is locked")
        time.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        unlock_descriptor(descriptor)


def _is_taken(descriptor: int) -> bool:
    if was_free := lock_descriptor(descriptor, blocking=False):
        unlock_descriptor(descriptor)
    return not was_free
