"""Keeping slow work out of the answer process and the gateway's thread, where saves would wait behind it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_quick = ContextVar("in the quick lane", default=False)


class WrongLane(Exception):
    """The request is ended, and run again from the start among the pages."""


@contextmanager
def quick_lane() -> Iterator[None]:
    token = _is_quick.set(True)
    try:
        yield
    finally:
        _is_quick.reset(token)


def leave_quick_lane() -> None:
    """Call it before marking, generating or holding off all other writers, while nothing has been changed."""
    if _is_quick.get():
        raise WrongLane
