"""Telling whether what a page showed has changed since."""

import hashlib


def fingerprint(*state: object) -> str:
    """A page carries this for what it showed. The state must print the same in every process."""
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


def is_stale(shown: str | None, now_showing: str) -> bool:
    return shown is not None and shown != now_showing
