"""Building XML that stays well formed whatever its text holds."""

from xml.etree.ElementTree import Element, indent, tostring

from question_bank.render.xml_text import legal

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'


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
