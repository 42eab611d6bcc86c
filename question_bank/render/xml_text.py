"""Text that XML can hold."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    """XML has no way to write these characters, and one of them would spoil a whole picture or import."""
    return text if text.isprintable() else _FORBIDDEN.sub(" ", text)
