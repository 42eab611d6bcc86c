"""Question text as HTML with MathML, and as plain text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from latex2mathml.converter import convert

from question_bank.model.markup import pieces

_SUPERSCRIPTS = str.maketrans("0123456789−x", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣ")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ACCENTS = {"‾": "\u0304", "^": "\u0302"}
# A sign is spaced as a subtraction unless it opens a group.
_SIGN = re.compile(r"([=(,|] ?)(-[\d.]+)")
# A browser would otherwise break the line between a formula and its punctuation.
_HUGGED = re.compile(r"\(?<math.*?</math>[,.:;?)]*")
_SPACED = set("=+−×≈<>≠≤≥")


@lru_cache(maxsize=4096)
def mathml(latex: str, *, large: bool = False) -> str:
    """`large` sets fractions at full size."""
    converted = convert(_SIGN.sub(r"\1{\2}", latex))
    # The converter's bar is an accent so short that it reads as a dot.
    converted = converted.replace('<mo stretchy="true">&#x000AF;</mo>', '<mo stretchy="false">&#x0203E;</mo>')
    return converted.replace('display="inline"', 'displaystyle="true"', 1) if large else converted


def to_html(markup: str) -> str:
    joined = "".join(mathml(text) if is_maths else html.escape(text) for is_maths, text in pieces(markup))
    return _HUGGED.sub(r'<span class="unbroken">\g<0></span>', joined)


def to_text(markup: str) -> str:
    return "".join(latex_to_text(text) if is_maths else text for is_maths, text in pieces(markup))


def latex_to_text(latex: str) -> str:
    return " ".join(_text(fromstring(mathml(latex))).split())


def _text(node: Element) -> str:
    children = [_text(child) for child in node]
    match node.tag.rpartition("}")[2], children:
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)} / {_grouped(bottom)}"
        case "msqrt", _:
            inside = "".join(children).strip()
            return f"√{inside}" if inside.replace(".", "").isdigit() else f"√({inside})"
        case "msup", [base, power]:
            return base.strip() + _raised(power)
        case "msub", [base, index]:
            return base + _lowered(index)
        case "msubsup", [base, index, power]:
            return base + _lowered(index) + _raised(power)
        case "mover", [base, accent]:
            return base + _ACCENTS.get(accent, accent)
        case "mspace", _:
            return " "
        case _, []:
            if node.text in ("log", "tan"):
                return f"{node.text} "
            return (node.text or "").replace("∑", "Σ")
    joined = ""
    for place, child in enumerate(children):
        following = "".join(children[place + 1 :]).strip()[:1]
        is_sign = child in "−+" and joined.rstrip()[-1:] in ("", "(", *_SPACED)
        # On one line, a fraction that is negated or multiplied needs brackets.
        if node[place].tag.endswith("mfrac") and (joined.endswith("−") or following not in ("", ")", *_SPACED)):
            child = f"({child})"
        joined += f" {child} " if child in _SPACED and not is_sign else child
    return joined


def _grouped(text: str) -> str:
    text = text.strip()
    return (
        f"({text})"
        if " " in text and not (text.startswith("√(") and text.count(")") == 1 and text.endswith(")"))
        else text
    )


def _raised(power: str) -> str:
    raised = power.translate(_SUPERSCRIPTS)
    return raised if all(a != b for a, b in zip(power, raised, strict=True)) else f"^{_grouped(power)}"


def _lowered(index: str) -> str:
    return index.translate(_SUBSCRIPTS) if len(index) <= 2 else f"_{index}"
