"""A question's text as the Typst templates take it, with its LaTeX turned into Typst's own maths."""

import json
from functools import lru_cache
from xml.etree.ElementTree import Element

from question_bank.errors import InputError
from question_bank.model.markup import pieces
from question_bank.render.allowed_latex import ACCENTS, LONGEST, parse
from question_bank.render.maths import latex_to_text

Runs = list[str | list[str]]
"""Plain text, or Typst maths in a list of its own."""

_SPACES = {"0em": "", "0.167em": "thin", "1em": "quad", "2em": "wide"}


def runs(markup: str) -> Runs:
    return [[maths(text, LONGEST)] if is_maths else text for is_maths, text in pieces(markup)]


@lru_cache(maxsize=8192)
def maths(latex: str, longest: int = 4 * LONGEST) -> str:
    """A worked line joins four formulas. Each outermost item has its own line, where common.typ may break it."""
    try:
        return "\n".join(map(_typst, parse(latex, longest))) or '""'
    except InputError:
        return _string(latex_to_text(latex))


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _typst(node: Element) -> str:
    """Text is only ever written as a number, one letter, an escaped character or a string, so it is never code."""
    children, text = list(map(_typst, node)), node.text or ""
    match node.tag, children:
        case "mrow", [_, stack, _] if node[1].get("linethickness"):
            return stack
        case "mfrac", [top, bottom]:
            return f"{'binom' if node.get('linethickness') else 'frac'}({top}, {bottom})"
        case "msqrt", [inside]:
            return f"sqrt({inside})"
        case "mroot", [inside, index]:
            return f"root({index}, {inside})"
        case "msup", [base, power]:
            return f"attach({base}, tr: {power})"
        case "msub", [base, index]:
            return f"attach({base}, br: {index})"
        case "msubsup", [base, index, power]:
            return f"attach({base}, br: {index}, tr: {power})"
        case "mover", [base, _]:
            mark = ACCENTS.get(node[1].text or "", node[1].text)
            return f"overline({base})" if node[1].text == "‾" and node.get("accent") else f'accent({base}, "{mark}")'
        case "mstyle", [inside]:
            return f"{'display' if node.get('displaystyle') == 'true' else 'inline'}({inside})"
        case "mrow", [_, *_] if node[0].get("fence"):
            return f"lr({' '.join(children)})"
        case "mspace", _:
            return _SPACES.get(node.attrib["width"], "space") or '""'
        case "mn", _:
            return text if text.isascii() and "," not in text else _string(text)
        case "mtext", _:
            # Typst itself leaves a space beside words.
            return _string(text.strip()) if text.strip() else "space"
        case "mo", _ if "rspace" in node.attrib:
            return f"op({_string(text)})"
        case "mi" | "mo", _ if text:
            letter = text if text.isalpha() and text.isascii() else f"\\{text}"
            return f"upright({letter})" if node.get("mathvariant") else letter
    return " ".join(children) or '""'
