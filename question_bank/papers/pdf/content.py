"""A question's text, tables and plots as the data that the Typst templates draw."""

import json
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from question_bank.model.blocks import Block, Plot, Table, Text
from question_bank.model.markup import pieces
from question_bank.render.maths import mathml
from question_bank.render.plots import HEIGHT, WIDTH, plot_svg

Runs = list[str | list[str]]
"""Plain text, or Typst maths in a list of its own."""

_ACCENTS = {"‾": "macron", "^": "hat"}
_ACROSS = 14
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
    """Typst sets the labels itself, which is far quicker than reading them from an SVG."""
    svg, labels = plot_svg(plot), []
    for source in _LABEL.findall(svg):
        label = fromstring(source)
        place = {name: float(label.attrib[name]) for name in ("x", "y", "font-size")}
        anchor, turned = label.get("text-anchor", "start"), "transform" in label.attrib
        labels.append(place | {"text": label.text or "", "anchor": anchor, "turned": turned})
    return {"kind": "plot", "svg": _LABEL.sub("", svg), "size": [WIDTH, HEIGHT], "labels": labels}


def _table(table: Table) -> dict[str, Any]:
    rows = [row for row in (table.header, *table.rows, table.totals) if row]
    if len(rows) > _ACROSS and len(rows[0]) == 2:
        # A long list of pairs is folded across the page.
        folds = (table.rows[start : start + _ACROSS] for start in range(0, len(table.rows), _ACROSS))
        rows = [
            (table.header[side], *(pair[side] for pair in fold), *[""] * (_ACROSS - len(fold)))
            for fold in folds
            for side in (0, 1)
        ]
    return {"kind": "table", "caption": runs(table.caption), "rows": [list(map(runs, row)) for row in rows]}
