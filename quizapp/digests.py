"""Digests: of what a page showed, and those that only this site can make."""

import hashlib
import hmac

from flask import current_app


def fingerprint(*state: object) -> str:
    """A page carries this for what it showed. The state must print the same in every process."""
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


def is_stale(shown: str | None, now_showing: str) -> bool:
    return shown is not None and shown != now_showing


def keyed_digest(*parts: object) -> bytes:
    """The first part names the purpose, so that a digest made for one is of no use for another."""
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), repr(parts).encode(), "sha256")
