"""Question text as HTML with MathML, and as plain text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, tostring

from question_bank.errors import InputError
from question_bank.model.markup import pieces
from question_bank.render.allowed_latex import ACCENTS, COMMANDS, parse
from question_bank.render.xml_text import legal

_SUPERSCRIPTS = str.maketrans("0123456789−xnk∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣⁿᵏ°")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A browser would otherwise break the line between a formula and its punctuation.
_HUGGED = re.compile(r"\(?<math.*?</math>[,.:;?)]*")
_LONGEST_UNBROKEN = 30
_SPACED = {*"=+−", *(sign for kind, sign in COMMANDS.values() if kind == "between")}


@lru_cache(maxsize=4096)
def mathml(latex: str, *, large: bool = False) -> str:
    """`large` sets fractions at full size."""
    try:
        return _in_math(parse(latex), large=large)
    except InputError:
        return html.escape(legal(latex))


@lru_cache(maxsize=4096)
def _breakable(latex: str) -> str:
    """A browser never wraps a formula, so a long one is set in pieces, each starting at a sign such as = or +."""
    if len(latex_to_text(latex)) <= _LONGEST_UNBROKEN:
        return mathml(latex)
    try:
        row = parse(latex)
    except InputError:
        return mathml(latex)
    terms, depth = [Element("mrow")], 0
    for node in row if row.tag == "mrow" else [row]:
        sign = node.text if node.tag == "mo" else None
        if sign in ("(", "["):
            depth += 1
        elif sign in (")", "]"):
            depth -= 1
        if sign in _SPACED and not depth and len(terms[-1]) and terms[-1][-1].text not in _SPACED:
            # With something before it, the sign is spaced as one between terms.
            terms.append(Element("mrow"))
            SubElement(terms[-1], "mrow")
        terms[-1].append(node)
    return "<wbr>".join(map(_in_math, terms))


def _in_math(node: Element, *, large: bool = False) -> str:
    inside = tostring(node, encoding="unicode")
    size = 'displaystyle="true"' if large else 'display="inline"'
    return f'<math xmlns="http://www.w3.org/1998/Math/MathML" {size}>{inside}</math>'


def to_html(markup: str) -> str:
    joined = "".join(_breakable(text) if is_maths else html.escape(text) for is_maths, text in pieces(markup))
    return _HUGGED.sub(r'<span class="unbroken">\g<0></span>', joined)


@lru_cache(maxsize=4096)
def to_text(markup: str) -> str:
    return "".join(latex_to_text(text) if is_maths else text for is_maths, text in pieces(markup))


@lru_cache(maxsize=4096)
def latex_to_text(latex: str) -> str:
    try:
        return " ".join(_text(parse(latex)).split())
    except InputError:
        return "".join(letter if letter.isprintable() else " " for letter in latex)


def _text(node: Element) -> str:
    children = [_text(child) for child in node]
    match node.tag, children:
        case "mfrac", [top, bottom] if node.get("linethickness"):
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            # Letters side by side are a product, unless they spell a name such as SS or df.
            is_product = len(node[1]) > 1 and not re.match("[−Σ|(]|[A-Z]{2}|df", bottom)
            return f"{_grouped(top)} / {_grouped(bottom, always=is_product)}"
        case "msqrt" | "mroot", [inside, *index]:
            inside = _grouped(inside, always=not inside.replace(".", "").isdigit())
            return f" {_raised(index[0])}√{inside}" if index else f"√{inside}"
        case "msup", [base, power]:
            return base.rstrip() + _raised(power) + _space(node[0], "rspace")
        case "msub" | "msubsup", [base, index, *powers]:
            gap = " " if base in ("Σ", "∏", "∫") else _space(node[0], "rspace")
            return base.rstrip() + _lowered(index) + _raised("".join(powers)) + gap
        case "mover", [base, accent]:
            return base + ACCENTS.get(accent, accent) if len(base) == 1 else f"({base}){accent}"
        case "mspace", _:
            return _space(node, "width")
        case _, []:
            return _space(node, "lspace") + (node.text or "").replace("∑", "Σ") + _space(node, "rspace")
    joined = ""
    for place, child in enumerate(children):
        following = "".join(children[place + 1 :]).strip()[:1]
        # On one line, a fraction that is negated or multiplied needs brackets.
        is_fraction = node[place].tag in ("mfrac", "mstyle") and " / " in child
        if is_fraction and (re.search(r"[−/\d]$|÷ $", joined) or following not in ("", ")", *_SPACED)):
            child = f"({child})"
        joined += f" {child} " if child in _SPACED and node[place].get("form") != "prefix" else child
    return joined


def _space(node: Element, side: str) -> str:
    return "" if node.get(side, "0em") == "0em" else " "


def _grouped(text: str, *, always: bool = False) -> str:
    text = text.strip()
    is_root = text.startswith("√(") and text.count(")") == 1 and text.endswith(")")
    return f"({text})" if always or (" " in text and not is_root) else text


def _raised(power: str) -> str:
    raised = power.translate(_SUPERSCRIPTS)
    fits = all(a != b or a in "′∗" for a, b in zip(power, raised, strict=True))
    return raised if fits else f"^{_grouped(power, always=len(power) > 1 and not power[-1].isdigit())}"


def _lowered(index: str) -> str:
    return index.translate(_SUBSCRIPTS) if len(index) <= 2 else f"_{_grouped(index)}"
