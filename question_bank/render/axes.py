"""The frame of a plot: its two axes, their ticks and titles, and the ruling of graph paper."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from question_bank.model.rounding import for_reading, in_full
from question_bank.render.svg import HEIGHT, Canvas, Label

LEFT, RIGHT, TOP, BOTTOM = 62, 404, 20, 250
UNDER_THE_AXIS = BOTTOM + 18
TITLE = "axis-title"
_MOST_RULINGS = 200


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def covering(cls, values: Sequence[float], start: float, end: float) -> Self:
        low, high = min(values), max(values)
        margin = (high - low) * 0.07 or abs(low) * 0.1 or 1
        low, high = low - margin, high + margin
        return cls.between(low, high, start, end)

    @classmethod
    def between(cls, low: float, high: float, start: float, end: float, unit: float | None = None) -> Self:
        """With a `unit`, every tick is a multiple of it."""
        power = unit or 10.0 ** math.floor(math.log10((high - low) / 7))
        step = next((power * factor for factor in (1, 2, 5) if (high - low) / (power * factor) <= 7), power * 10)
        return cls(low, high, [float(f"{count * step:.12g}") for count in _steps_within(low, high, step)], start, end)

    def widened(self, pixel_size: float) -> "Axis":
        middle, reach = (self.low + self.high) / 2, pixel_size * abs(self.end - self.start) / 2
        return Axis.between(middle - reach, middle + reach, self.start, self.end)

    def on_squares(self, square: float) -> "Axis":
        """With every tick on a line of the ruling, if it has one."""
        if not square or all(math.isclose(tick / square, round(tick / square)) for tick in self.ticks):
            return self
        return Axis.between(self.low, self.high, self.start, self.end, square)

    def __call__(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)


def draw_axes(canvas: Canvas, x_label: str, y_label: str, across: Axis, up: Axis) -> None:
    xs, ys = list(map(across, across.ticks)), list(map(up, up.ticks))
    for tick, x in zip(across.ticks, xs, strict=True):
        canvas.write(Label(_figure(tick), 13, x, UNDER_THE_AXIS, "middle"))
    for tick, y in zip(up.ticks, ys, strict=True):
        canvas.write(Label(_figure(tick), 13, LEFT - 7, y + 4, "end"))
    canvas.path(_grid(xs, ys), 'stroke="currentColor" stroke-opacity="0.12" fill="none"')
    corners = [(LEFT, TOP if up.ticks else BOTTOM), (LEFT, BOTTOM), (RIGHT, BOTTOM)]
    canvas.line(corners, 'fill="none" stroke="currentColor" stroke-opacity="0.6"')
    canvas.write(Label(x_label, 14, (LEFT + RIGHT) / 2, HEIGHT - 8, "middle", TITLE))
    canvas.write(Label(y_label, 14, 14, (TOP + BOTTOM) / 2, "middle", TITLE, is_upright=True))


def draw_ruling(canvas: Canvas, across: Axis, up: Axis, across_step: float, up_step: float | None) -> None:
    lines = _grid(map(across, _every_step(across, across_step)), map(up, _every_step(up, up_step) if up_step else []))
    canvas.path(lines, 'stroke="currentColor" stroke-opacity="0.14" fill="none"')


@lru_cache(maxsize=1024)
def _figure(tick: float) -> str:
    return for_reading(in_full(tick))


def _grid(xs: Iterable[float], ys: Iterable[float]) -> list[str]:
    return [f"M{x},{TOP} V{BOTTOM}" for x in xs] + [f"M{LEFT},{y} H{RIGHT}" for y in ys]


def _every_step(axis: Axis, step: float) -> list[float]:
    return [count * step for count in _steps_within(axis.low, axis.high, step)[:_MOST_RULINGS]]


def _steps_within(low: float, high: float, step: float) -> range:
    """Each number of steps from 0 that ends between them."""
    return range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
