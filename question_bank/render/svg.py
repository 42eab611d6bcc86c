"""A surface to draw on, which is written as SVG. Everything is drawn in the current text colour."""

import html
from collections.abc import Iterable
from typing import NamedTuple

from question_bank.render.xml_text import legal

WIDTH, HEIGHT = 420, 300
Point = tuple[float, float]


class Label(NamedTuple):
    """Plain text, with its baseline at `y`. It starts or ends at `x`, or has its middle there."""

    text: str
    size: int
    x: float
    y: float
    anchor: str = "start"
    role: str = ""
    """Its class, for a stylesheet."""
    is_upright: bool = False

    def as_svg(self) -> str:
        attributes = f'x="{self.x}" y="{self.y}" font-size="{self.size}"'
        if self.anchor != "start":
            attributes += f' text-anchor="{self.anchor}"'
        if self.is_upright:
            attributes += f' transform="rotate(-90 {self.x} {self.y})"'
        if self.role:
            attributes += f' class="{self.role}"'
        return f"<text {attributes}>{html.escape(legal(self.text), quote=False)}</text>"


class Canvas:
    """A `style` is attributes as SVG has them, so it must never hold a user's text."""

    def __init__(self, description: str) -> None:
        self._description = description
        self._drawn: list[str | Label] = []

    def write(self, label: Label) -> None:
        self._drawn.append(label)

    def circle(self, x: float, y: float, radius: float, style: str) -> None:
        self._drawn.append(f'<circle cx="{x}" cy="{y}" r="{radius}" {style} />')

    def rectangle(self, left: float, top: float, width: float, height: float, style: str) -> None:
        self._drawn.append(f'<rect x="{left}" y="{top}" width="{width}" height="{height}" {style} />')

    def path(self, commands: Iterable[str], style: str) -> None:
        self._drawn.append(f'<path d="{" ".join(commands)}" {style} />')

    def line(self, points: Iterable[Point], style: str) -> None:
        self.path([_through(points)], style)

    def polygon(self, corners: Iterable[Point], style: str) -> None:
        self.path([_through(corners), "Z"], style)

    @property
    def labels(self) -> list[Label]:
        return [each for each in self._drawn if isinstance(each, Label)]

    def as_svg(self) -> str:
        return self._document(each.as_svg() if isinstance(each, Label) else each for each in self._drawn)

    def as_svg_without_labels(self) -> str:
        return self._document(each for each in self._drawn if isinstance(each, str))

    def _document(self, elements: Iterable[str]) -> str:
        size = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
        meaning = f'role="img" aria-label="{html.escape(legal(self._description))}" class="plot"'
        start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {meaning}>'
        return "\n".join([start, '<g fill="currentColor">', *elements, "</g>", "</svg>"])


def _through(points: Iterable[Point]) -> str:
    return "M" + " L".join([f"{x},{y}" for x, y in points])
