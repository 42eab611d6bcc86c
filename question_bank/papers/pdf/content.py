"""A question's text, tables and plots as the data that the Typst templates draw."""

import json
import math
from functools import lru_cache
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from question_bank.errors import InputError
from question_bank.model.blocks import Block, Drawing, Picture, Plot, Table, Text, Tree
from question_bank.model.markup import pieces
from question_bank.papers.pdf.folding import bands, is_headed
from question_bank.render.allowed_latex import ACCENTS, LONGEST, parse
from question_bank.render.axes import LEFT, TITLE, UNDER_THE_AXIS
from question_bank.render.drawings import drawn
from question_bank.render.maths import latex_to_text
from question_bank.render.svg import HEIGHT, WIDTH, Label
from question_bank.render.xml_text import legal

Runs = list[str | list[str]]
"""Plain text, or Typst maths in a list of its own."""

_SPACES = {"0em": "", "0.167em": "thin", "1em": "quad", "2em": "wide"}
# The width of a digit on an axis, in the plot's pixels.
_TICK_LETTER = 8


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


def block_data(block: Block) -> dict[str, Any]:
    match block:
        case Text():
            return {"kind": "text", "text": runs(block.text)}
        case Plot() | Tree():
            return _plot(block)
        case Picture():
            return _picture(block)
        case Table():
            return _table(block)
    raise ValueError("a worked line belongs in a solution")


def _picture(picture: Picture) -> dict[str, Any]:
    """JSON cannot carry bytes to Typst, so the picture goes inside an SVG. Sizes are in mm."""
    width, height = picture.width, picture.height
    scale = min(0.2, 130 / width, 85 / height)
    image = f'<image width="{width}" height="{height}" href="{picture.address}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{image}</svg>'
    return {"kind": "picture", "svg": svg, "width": width * scale, "height": height * scale}


def _plot(plot: Drawing) -> dict[str, Any]:
    """Typst sets the labels itself, which is far quicker than reading them from an SVG, and lets a long title wrap."""
    canvas = drawn(plot)
    labels = [label for label in canvas.labels if label.text and label.role != TITLE]
    across = [label for label in labels if label.y == UNDER_THE_AXIS]
    up = [label for label in labels if label.x < LEFT and label.anchor == "end"]
    # Wide figures along the foot would run together, so only every second or third is printed.
    gap = min((right.x - left.x for left, right in pairwise(across)), default=WIDTH)
    every = math.ceil((_width(across) + _TICK_LETTER) / max(gap, 1))
    is_chosen = isinstance(plot, Plot) and bool(plot.x_ticks)
    crowded = [label for place, label in enumerate(across) if place % every and not is_chosen]
    return {
        "kind": "plot",
        "svg": canvas.as_svg_without_labels(),
        "size": [WIDTH, HEIGHT],
        "labels": [_label(label) for label in labels if label not in crowded],
        "titles": [plot.x_label, plot.y_label] if isinstance(plot, Plot) else ["", ""],
        # A scale that is read from needs room, and a tree fills its whole frame.
        "zoom": 1.45 if isinstance(plot, Plot) and plot.squares else 1,
        "foot": 28 if isinstance(plot, Plot) else 0,
        "overhang": _width(up) + _TICK_LETTER - LEFT,
    }


def _label(label: Label) -> dict[str, Any]:
    return {"text": legal(label.text), "size": label.size, "x": label.x, "y": label.y, "anchor": label.anchor}


def _width(ticks: list[Label]) -> int:
    return _TICK_LETTER * max((len(tick.text) for tick in ticks), default=0)


def _table(table: Table) -> dict[str, Any]:
    folded = bands(table)
    rows = [[runs(cell or "") for cell in row] for band in folded for row in band]
    return {
        "kind": "table",
        "caption": runs(table.caption),
        "rows": rows,
        "band": len(folded[0]),
        "headed": is_headed(table),
    }
