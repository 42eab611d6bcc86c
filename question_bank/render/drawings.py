"""Any plot or tree, as SVG and as the text that stands in for it."""

from collections.abc import Iterable, Iterator

from question_bank.model.blocks import Box, Drawing, Plot, Tree
from question_bank.model.rounding import in_full
from question_bank.render.plots import drawn_plot
from question_bank.render.svg import Canvas
from question_bank.render.trees import drawn_tree

_MOST_POINTS = 500


def drawn(drawing: Drawing) -> Canvas:
    return drawn_tree(drawing) if isinstance(drawing, Tree) else drawn_plot(drawing)


def svg_of(drawing: Drawing) -> str:
    return drawn(drawing).as_svg()


def figures_in(drawing: Drawing) -> str:
    """All that a student could read from it, in words. Its description says what it is."""
    if isinstance(drawing, Tree):
        return " ".join(f"{', then '.join(branch.path)}: {branch.chance}." for branch in drawing.branches)
    return " ".join(_sentences(drawing))


def _sentences(plot: Plot) -> Iterator[str]:
    if 0 < len(plot.points) <= _MOST_POINTS:
        points = "; ".join(f"({x:.12g}, {y:.12g})" for x, y in sorted(plot.points))
        yield f"{plot.x_label}, then {plot.y_label}: {points}."
    if plot.bars:
        bars = "; ".join(f"{in_full(bar.left)} to {in_full(bar.right)}, {in_full(bar.height)}" for bar in plot.bars)
        yield f"{plot.x_label}, then {plot.y_label}: {bars}."
    for box in plot.boxes:
        yield f"{box.label}: {box_in_words(box)}" if box.label else box_in_words(box)


def box_in_words(box: Box) -> str:
    low, q1, median, q3, high = map(in_full, box.summary)
    apart = f", and points at {_listed(box.outliers)}" if box.outliers else ""
    return f"A box from {q1} to {q3} with a line at {median}, whiskers to {low} and {high}{apart}."


def _listed(values: Iterable[float]) -> str:
    return ", ".join(map(in_full, values))
