"""Digests that only this site can make."""

import hmac

from flask import current_app


def keyed_digest(*parts: object) -> bytes:
    """The first part names the purpose, so that a digest made for one is of no use for another."""
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), repr(parts).encode(), "sha256")
