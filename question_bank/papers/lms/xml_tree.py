"""Building XML that stays well formed whatever its text holds."""

import re
from xml.etree.ElementTree import Element, indent, tostring

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    """XML has no way to write these characters, and one of them would abort a whole import."""
    return _FORBIDDEN.sub(" ", text)


def node(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, {name: legal(value) for name, value in attributes.items()})
    element.text = legal("".join(piece for piece in content if isinstance(piece, str)))
    element.extend(piece for piece in content if not isinstance(piece, str))
    return element


def written(element: Element) -> bytes:
    indent(element)
    return tostring(element, encoding="unicode").encode() + b"\n"


def document(root: Element) -> bytes:
    return DECLARATION + written(root)
