"""Small charts of marks, in the style of the plots."""

from collections.abc import Sequence

from question_bank.model.rounding import in_full, to_figures
from question_bank.render.axes import BOTTOM, LEFT, RIGHT, TOP, Axis, draw_axes
from question_bank.render.plots import CURVE, POINT
from question_bank.render.svg import Canvas


def histogram_svg(percentages: Sequence[float], description: str) -> str:
    counts = [sum(min(int(value // 10), 9) == band for value in percentages) for band in range(10)]
    across = Axis.between(0, 100, LEFT, RIGHT, 10)
    up = Axis.between(0, max(counts) + 1, BOTTOM, TOP, 10 if max(counts) > 40 else 1)
    bands = ", ".join(f"{count} from {band * 10}%" for band, count in enumerate(counts) if count)
    canvas = Canvas(f"{description}: {bands}.")
    draw_axes(canvas, "Mark (%)", "Students", across, up)
    for band, count in enumerate(counts):
        canvas.rectangle(across(band * 10) + 1, up(count), across(10) - LEFT - 2, BOTTOM - up(count), POINT)
    return canvas.as_svg()


def trend_svg(values: Sequence[float], x_label: str, y_label: str, top: float | None = None) -> str:
    """The values in order, joined by a line."""
    across = Axis.between(0.5, len(values) + 0.5, LEFT, RIGHT, 1)
    up = Axis.between(0, top or max(values) * 1.1 or 1, BOTTOM, TOP)
    listed = ", ".join(in_full(to_figures(value, 3)) for value in values)
    canvas = Canvas(f"{y_label} by {x_label.lower()}: {listed}.")
    draw_axes(canvas, x_label, y_label, across, up)
    places = [(across(place), up(value)) for place, value in enumerate(values, 1)]
    canvas.line(places, CURVE)
    for x, y in places:
        canvas.circle(x, y, 4, POINT)
    return canvas.as_svg()
