"""Plots and graph paper. A stylesheet can recolour their pieces by class."""

from collections.abc import Sequence
from dataclasses import replace

from question_bank.model.blocks import Box, Curve, Plot
from question_bank.model.parts import Scale
from question_bank.render.axes import BOTTOM, LEFT, RIGHT, TOP, Axis, draw_axes, draw_ruling
from question_bank.render.svg import WIDTH, Canvas, Label

POINT = 'class="point"'
CURVE = 'fill="none" stroke="currentColor" stroke-width="2" class="curve"'
# Grey enough to show in print, and light enough for the ruling to show through.
_FILLED = 'fill-opacity="0.2" stroke="currentColor" stroke-width="1.5" class="area"'
_LANDMARK = 'fill="white" stroke="currentColor" stroke-width="2" class="landmark"'
_MOST_POINTS = 2000
_BOX_REACH = 20


def paper_svg(plot: Plot) -> str:
    """A plot for a script to draw on. It has its ranges and squares, which the `paper` rectangle carries."""
    assert plot.x_range and plot.y_range and plot.squares
    canvas = drawn_plot(plot)
    _add_paper(canvas, (*plot.x_range, plot.squares[0]), (*plot.y_range, plot.squares[1]))
    return canvas.as_svg()


def _axes_of(plot: Plot) -> tuple[Axis, Axis]:
    everything = [
        *plot.points,
        *(p for curve in plot.curves for p in curve.points),
        *((m.x, m.y) for m in plot.landmarks),
        *((end, bar.height) for bar in plot.bars for end in (bar.left, bar.right)),
        *((value, 0) for box in plot.boxes for value in (*box.summary, *box.outliers)),
    ]
    xs, ys = [x for x, _ in everything], [*(y for _, y in everything), *(plot.y_range or ())]
    across_square, up_square = plot.squares if plot.squares and (plot.x_range or plot.bars or plot.boxes) else (0, 0)
    across = Axis.between(*plot.x_range, LEFT, RIGHT) if plot.x_range else Axis.covering(xs, LEFT, RIGHT)
    if plot.x_range and plot.y_range:
        up = Axis.between(*plot.y_range, BOTTOM, TOP)
    elif plot.bars or not plot.y_label:
        up = Axis.between(min(0, *ys), 1.08 * max(0, *ys) or 1, BOTTOM, TOP)
    else:
        up = Axis.covering(ys, BOTTOM, TOP)
    if plot.equal_scales:
        size = max((axis.high - axis.low) / abs(axis.end - axis.start) for axis in (across, up))
        across, up = (axis.widened(size) for axis in (across, up))
    across, up = across.on_squares(across_square), up.on_squares(up_square)
    if plot.x_ticks:
        across = replace(across, ticks=list(plot.x_ticks))
    if not plot.y_label:
        up = replace(up, ticks=[])
    return across, up


def drawn_plot(plot: Plot) -> Canvas:
    across, up = _axes_of(plot)
    canvas = Canvas(plot.description)
    if plot.squares:
        draw_ruling(canvas, across, up, plot.squares[0], plot.squares[1] if plot.y_label else None)
    draw_axes(canvas, plot.x_label, plot.y_label, across, up)
    for bar in plot.bars:
        left, right, foot, top = across(bar.left), across(bar.right), up(0), up(bar.height)
        canvas.polygon([(left, foot), (left, top), (right, top), (right, foot)], _FILLED)
    for place, box in enumerate(plot.boxes):
        _draw_box(canvas, box, across, TOP + (place + 0.5) * (BOTTOM - TOP) / len(plot.boxes))
    for curve in plot.curves:
        _shade(canvas, curve, across, up)
    _draw_curves(canvas, plot.curves, across, up)
    radius = 4 if len(plot.points) <= 60 else 2
    for x, y in plot.points[:: 1 + len(plot.points) // _MOST_POINTS]:
        canvas.circle(across(x), up(y), radius, POINT)
    rising = not plot.curves or min(plot.curves[0].points)[1] <= max(plot.curves[0].points)[1]
    for index, mark in enumerate(plot.landmarks):
        x, y = across(mark.x), up(mark.y)
        canvas.polygon([(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)], _LANDMARK)
        canvas.write(_beside(mark.label, x, y, above=not index % 2, rising=rising))
    return canvas


def _draw_curves(canvas: Canvas, curves: Sequence[Curve], across: Axis, up: Axis) -> None:
    """Those with a label have a key along the top."""
    key_at = LEFT
    for curve in curves:
        style = f'{CURVE} stroke-dasharray="6 5"' if curve.dashed else CURVE
        canvas.line([(across(x), up(y)) for x, y in curve.points], style)
        if curve.label:
            canvas.line([(key_at, 7), (key_at + 26, 7)], style)
            canvas.write(Label(curve.label, 13, key_at + 32, 11))
            key_at += 110


def _draw_box(canvas: Canvas, box: Box, across: Axis, middle: float) -> None:
    low, q1, median, q3, high = map(across, box.summary)
    whiskers = [f"M{low},{middle} H{q1}", f"M{q3},{middle} H{high}"]
    reaches = ((median, _BOX_REACH), (low, _BOX_REACH / 2), (high, _BOX_REACH / 2))
    uprights = [f"M{x},{middle - reach} V{middle + reach}" for x, reach in reaches]
    canvas.rectangle(min(q1, q3), middle - _BOX_REACH, abs(q3 - q1), 2 * _BOX_REACH, _FILLED)
    canvas.path(whiskers + uprights, 'stroke="currentColor" stroke-width="1.5" fill="none"')
    for value in box.outliers:
        canvas.circle(across(value), middle, 4, POINT)
    canvas.write(Label(box.label, 13, LEFT + 4, middle - _BOX_REACH - 8, role="note"))


def _shade(canvas: Canvas, curve: Curve, across: Axis, up: Axis) -> None:
    for start, end in curve.shaded:
        if under := [(x, y) for x, y in curve.points if start <= x <= end]:
            outline = [(under[0][0], 0.0), *under, (under[-1][0], 0.0)]
            canvas.polygon([(across(x), up(y)) for x, y in outline], _FILLED)


def _beside(text: str, x: float, y: float, *, above: bool, rising: bool) -> Label:
    """Set off diagonally, on the side that a rising or falling line leaves clear."""
    width = 7 * len(text)
    to_left = (above == rising and x - width > LEFT) or x + width > WIDTH - 8
    y = min(max(y + (-8 if above else 17), TOP), BOTTOM - 4)
    return Label(text, 13, x + (-7 if to_left else 7), y, "end" if to_left else "start", "note")


def graph_paper_svg(across_scale: Scale, up_scale: Scale, points: Sequence[tuple[float, float]] = ()) -> str:
    """Axes with a faint line at every step. The `paper` rectangle carries the scales for a script to plot on."""
    across = Axis.between(across_scale.low, across_scale.high, LEFT, RIGHT, across_scale.step)
    up = Axis.between(up_scale.low, up_scale.high, BOTTOM, TOP, up_scale.step)
    canvas = Canvas(f"Graph paper, with {across_scale.label} across and {up_scale.label} up.")
    draw_ruling(canvas, across, up, across_scale.step, up_scale.step)
    draw_axes(canvas, across_scale.label, up_scale.label, across, up)
    for x, y in points:
        canvas.circle(across(x), up(y), 3, 'class="datum"')
    _add_paper(canvas, *((each.low, each.high, each.step) for each in (across_scale, up_scale)))
    return canvas.as_svg()


def _add_paper(canvas: Canvas, across: Sequence[float], up: Sequence[float]) -> None:
    """Each scale is its low end, its high end and its step."""
    scales = f'data-across="{" ".join(map(str, across))}" data-up="{" ".join(map(str, up))}"'
    canvas.rectangle(LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, f'fill="none" class="paper" {scales}')
