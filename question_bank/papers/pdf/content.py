"""A question's text, tables and plots as the data that the Typst templates draw."""

import json
import math
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from question_bank.model.blocks import Block, Plot, Table, Text
from question_bank.model.markup import pieces
from question_bank.papers.pdf.folding import bands
from question_bank.render.maths import mathml
from question_bank.render.plots import BOTTOM, HEIGHT, LEFT, WIDTH, plot_svg

Runs = list[str | list[str]]
"""Plain text, or Typst maths in a list of its own."""

_ACCENTS = {"‾": "macron", "^": "hat"}
# The width of a digit on an axis, in the plot's pixels.
_TICK_LETTER = 8
_LABEL = re.compile("<text .*?</text>", re.DOTALL)
_NUMBER = re.compile(r"(?<![_^{a-zA-Z\d.])\d+(?:\.\d+)?")


def runs(markup: str) -> Runs:
    return [[maths(text)] if is_maths else text for is_maths, text in pieces(markup)]


def maths(latex: str) -> str:
    """Variants differ only in their numbers, so each shape of formula is converted once."""
    numbers = iter(_NUMBER.findall(latex))
    return re.sub("987654321", lambda _: next(numbers), _shape(_NUMBER.sub("987654321", latex)))


@lru_cache(maxsize=8192)
def _shape(latex: str) -> str:
    return _typst(fromstring(mathml(latex)))


def _typst(node: Element) -> str:
    children, text = list(map(_typst, node)), node.text or ""
    match node.tag.rpartition("}")[2], children:
        case "mfrac", [top, bottom]:
            return f"frac({top}, {bottom})"
        case "msqrt", _:
            return f"sqrt({' '.join(children)})"
        case "msup", [base, power]:
            return f"attach({base}, tr: {power})"
        case "msub", [base, index]:
            return f"attach({base}, br: {index})"
        case "msubsup", [base, index, power]:
            return f"attach({base}, br: {index}, tr: {power})"
        case "mover", [base, _]:
            return f"{_ACCENTS[node[1].text or '']}({base})"
        case "mspace", _:
            return (
                "thin" if node.get("width", "").startswith("0.1") else "quad" if node.get("width") == "1em" else "space"
            )
        case "mn", _:
            return text
        case "mtext", _:
            return json.dumps(text, ensure_ascii=False) if text.strip() else "space"
        case "mi" | "mo", _ if len(text) > 1:
            return f"op({json.dumps(text)})"
        case "mi" | "mo", _:
            return text if text.isalpha() else f"\\{text}"
    return " ".join(children) or '""'


def block_data(block: Block) -> dict[str, Any]:
    match block:
        case Text():
            return {"kind": "text", "text": runs(block.text)}
        case Plot():
            return _plot(block)
        case Table():
            return _table(block)
    raise ValueError("a worked line belongs in a solution")


def _plot(plot: Plot) -> dict[str, Any]:
    """Typst sets the labels itself, which is far quicker than reading them from an SVG, and lets a long title wrap."""
    svg, labels = plot_svg(plot.model_copy(update={"x_label": "", "y_label": ""})), list[dict[str, Any]]()
    for label in map(fromstring, _LABEL.findall(svg)):
        place = {name: float(label.attrib[name]) for name in ("x", "y", "font-size")}
        if label.text:
            labels.append(place | {"text": label.text, "anchor": label.get("text-anchor", "start")})
    across = [label for label in labels if label["y"] > BOTTOM and label["anchor"] == "middle"]
    up = [label for label in labels if label["x"] < LEFT and label["anchor"] == "end"]
    # Wide figures along the foot would run together, so only every second or third is printed.
    gap = across[1]["x"] - across[0]["x"] if len(across) > 1 else WIDTH
    every = math.ceil((_width(across) + _TICK_LETTER) / max(gap, 1))
    crowded = [label for place, label in enumerate(across) if place % every]
    return {
        "kind": "plot",
        "svg": _LABEL.sub("", svg),
        "size": [WIDTH, HEIGHT],
        "labels": [label for label in labels if label not in crowded],
        "titles": [plot.x_label, plot.y_label],
        "overhang": _width(up) + _TICK_LETTER - LEFT,
    }


def _width(ticks: list[dict[str, Any]]) -> int:
    return _TICK_LETTER * max((len(tick["text"]) for tick in ticks), default=0)


def _table(table: Table) -> dict[str, Any]:
    folded = bands(table)
    rows = [[runs(cell or "") for cell in row] for band in folded for row in band]
    return {"kind": "table", "caption": runs(table.caption), "rows": rows, "band": len(folded[0])}
