"""A question's tables, plots and pictures as the data that the Typst templates draw."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

from question_bank.model.blocks import Block, Drawing, Picture, Plot, Table, Text, Tree
from question_bank.papers.pdf.folding import bands, is_headed
from question_bank.papers.pdf.lining import lined
from question_bank.papers.pdf.words import runs
from question_bank.render.axes import LEFT, TITLE, UNDER_THE_AXIS
from question_bank.render.drawings import drawn
from question_bank.render.svg import HEIGHT, WIDTH, Label
from question_bank.render.xml_text import legal

# The width of a digit on an axis, in the plot's pixels.
_TICK_LETTER = 8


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


# Every variant has the same pictures, which are large.
@lru_cache(maxsize=64)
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
    common = {"kind": "table", "caption": runs(table.caption), "row_count": len(rows)}
    if len(folded) == 1 and (laid_out := lined(rows, headed=is_headed(table))):
        return common | {"lined": laid_out}
    return common | {"rows": rows, "band": len(folded[0]), "headed": is_headed(table)}
