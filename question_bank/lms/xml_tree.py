"""Building XML that stays well formed whatever its text holds, and packing it."""

import hashlib
from collections.abc import Mapping
from xml.etree.ElementTree import Element, indent, tostring
from zipfile import ZIP_DEFLATED, ZipInfo

from question_bank.render.xml_text import legal

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'


def node(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, {name: legal(value) for name, value in attributes.items()})
    element.text = legal("".join(piece for piece in content if isinstance(piece, str)))
    element.extend(piece for piece in content if not isinstance(piece, str))
    return element


def fields(values: Mapping[str, object]) -> list[Element]:
    elements = list(map(Element, values))
    for element, value in zip(elements, values.values(), strict=True):
        element.text = legal(value) if isinstance(value, str) else str(value)
    return elements


def as_is(text: str) -> str:
    """For the text of an element that is written without a tree."""
    return f"<![CDATA[{legal(text).replace(']]>', ']]]]><![CDATA[>')}]]>"


def written(element: Element) -> bytes:
    indent(element)
    return tostring(element, encoding="unicode").encode() + b"\n"


def document(root: Element) -> bytes:
    return DECLARATION + written(root)


def fingerprint(*sources: object) -> str:
    return hashlib.sha256(ascii(sources).encode()).hexdigest()


def zip_entry(path: str) -> ZipInfo:
    """It has a fixed date, so the same paper gives the same bytes."""
    entry = ZipInfo(path)
    entry.external_attr, entry.compress_type = 0o644 << 16, ZIP_DEFLATED
    return entry
