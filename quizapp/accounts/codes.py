"""Codes that people read and type."""

import re
import secrets

_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def readable_code(groups: int, entropy: bytes | None = None) -> str:
    """Groups of four characters, which are random unless `entropy` fixes them."""
    number, characters = int.from_bytes(entropy or secrets.token_bytes()), ""
    for _ in range(4 * groups):
        number, place = divmod(number, len(_UNMISTAKABLE))
        characters += _UNMISTAKABLE[place]
    return "-".join(characters[start : start + 4] for start in range(0, len(characters), 4))


def bare_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()
