"""Laying out a small table here, as rules and lines of text. Typst would set each of its cells three times over.

Sizes are in ems. Rules are placed from the top left corner, and text from the middle of the foot or, if it is a line of
figures, from the left of the foot. A table that this cannot measure is left to Typst.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from question_bank.papers.pdf.measuring import Unmeasured, text_width, width_of
from question_bank.papers.pdf.words import Runs

# In ems. The padding is that of the tables in common.typ, so that the two look alike.
_PAD_X, _PAD_Y, _CAPITAL, _LINE = 6 / 11, 4.5 / 11, 0.658, 1.308
_BOX_WIDTH, _BOX_HEIGHT = 4.9, 1.03
_HEADING_WIDTH, _HEADING_LETTERS = 8.6, 18
# A longer table must be able to run over a page, and a wider one to wrap its cells.
_MOST_ROWS, _MOST_WIDTH = 12, 39
# The font kerns none of these, so their widths are exact.
_FIGURE = re.compile(r"−?[0-9]+(\.[0-9]+)?")


class _Cell(NamedTuple):
    lines: list[Runs]
    width: float
    height: float
    figure: str = ""


def lined(
    rows: Sequence[Sequence[Runs | None]], *, headed: bool = False, to_fill_in: bool = False
) -> dict[str, Any] | None:
    """None in a row is a box to write in. A long heading wraps: at the top of a grid to fill in, or at the side."""
    if len(rows) > _MOST_ROWS:
        return None
    try:
        cells = [
            [_cell(each, wraps=(headed and not x) or (to_fill_in and not y)) for x, each in enumerate(row)]
            for y, row in enumerate(rows)
        ]
    except Unmeasured:
        return None
    widths = [max(cell.width for cell in column) + 2 * _PAD_X for column in zip(*cells, strict=True)]
    heights = [max(cell.height for cell in row) + 2 * _PAD_Y for row in cells]
    edges, levels = [0, *accumulate(widths)], [0, *accumulate(heights)]
    if edges[-1] > _MOST_WIDTH:
        return None
    middles = [edge + width / 2 for edge, width in zip(edges, widths, strict=False)]
    texts: list[dict[str, Any]] = []
    for row, top, height in zip(cells, levels, heights, strict=False):
        filled = [(middle, cell) for middle, cell in zip(middles, row, strict=True) if cell.lines]
        for is_figure, group in groupby(filled, key=lambda each: bool(each[1].figure)):
            run = list(group)
            for middle, cell in run[:1] if is_figure else run:
                foot = top + cell.height + ((height - cell.height) / 2 if to_fill_in else _PAD_Y) - levels[-1]
                if is_figure:
                    texts.append({"y": round(foot, 3), "figures": _spaced([(x, each.figure) for x, each in run])})
                else:
                    texts.append({"y": round(foot, 3), "x": round(middle - edges[-1] / 2, 3), "lines": cell.lines})
    return {"edges": [round(x, 3) for x in edges], "levels": [round(y, 3) for y in levels], "texts": texts}


def _spaced(figures: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """From the middle of each figure, the gap before it."""
    gaps, end = [], 0.0
    for middle, figure in figures:
        half = text_width(figure) / 2
        gaps.append((round(middle - half - end, 3), figure))
        end = middle + half
    return gaps


def _cell(runs: Runs | None, *, wraps: bool) -> _Cell:
    match runs:
        case None:
            return _Cell([], _BOX_WIDTH, _BOX_HEIGHT)
        case []:
            return _Cell([], 0, 0)
        case [str(text)] if _FIGURE.fullmatch(text):
            return _Cell([runs], text_width(text), _CAPITAL, text)
    if wraps and sum(len(run) for run in runs if isinstance(run, str)) > _HEADING_LETTERS:
        lines = _wrapped(runs)
        return _Cell(lines, _HEADING_WIDTH, _CAPITAL + _LINE * (len(lines) - 1))
    return _Cell([runs], width_of(runs), _CAPITAL)


def _wrapped(runs: Runs) -> list[Runs]:
    words: list[Runs] = [[]]
    for run in runs:
        first, *rest = run.split(" ") if isinstance(run, str) else [run]
        words[-1].append(first)
        words += ([each] for each in rest)
    if max(map(width_of, words)) > _HEADING_WIDTH:
        raise Unmeasured
    lines = [words[0]]
    for word in words[1:]:
        if width_of(longer := [*lines[-1], " ", *word]) <= _HEADING_WIDTH:
            lines[-1] = longer
        else:
            lines.append(word)
    return list(map(_joined, lines))


def _joined(runs: Runs) -> Runs:
    joined: Runs = []
    for run in runs:
        if isinstance(run, str) and joined and isinstance(joined[-1], str):
            joined[-1] += run
        else:
            joined.append(run)
    return joined
