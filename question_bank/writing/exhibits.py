"""The tables and plots that a file declares."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Self

from pydantic import Field, model_validator

from question_bank.model.blocks import Curve, Landmark, Plot, Table
from question_bank.model.question import Grid, Slot
from question_bank.model.record import Entry
from question_bank.model.rounding import aligned
from question_bank.model.values import cells, charge, column_total
from question_bank.writing.definitions import Local
from question_bank.writing.expressions import Expression, LineExpression, holds, numbers
from question_bank.writing.scope import FileFault, Scope
from question_bank.writing.wording import Wording, Words, wording

_MOST_ACROSS = 14
_MOST_ROWS = 60
_CURVE_PIECES = 20
_BOX = re.compile(r"\[(\w+)\]")

Boxes = Callable[[str], list[Slot]]


class TableEntry(Entry):
    """Either `columns`, each a heading and what is in its cells, or `rows`. A cell such as "[mean]" is a box."""

    what = "table"

    caption: Words | None = None
    columns: dict[Words, Words] = Field(default={}, max_length=20)
    headings: tuple[Words, ...] = ()
    rows: tuple[tuple[Words, ...], ...] = Field(default=(), max_length=_MOST_ROWS)
    totals: bool = False
    across: bool | None = None
    """Each column is printed as a row. By default, a short table with no totals is."""
    shuffled: bool = False
    method: str | None = None

    @model_validator(mode="after")
    def _is_a_rectangle(self) -> Self:
        if bool(self.columns) == bool(self.rows):
            raise ValueError('A table needs either columns, such as columns = { "Weight" = "{x}" }, or rows.')
        widths = {len(row) for row in (self.headings, *self.rows) if row}
        if self.rows and (len(widths) != 1 or not all(self.rows) or max(widths) > 20):
            raise ValueError("Every row needs as many cells as the headings, and at most 20.")
        return self

    @property
    def boxes(self) -> list[str]:
        every_cell = (*self.columns.values(), *(cell for row in self.rows for cell in row))
        return [box[1] for cell in every_cell if (box := _BOX.fullmatch(cell.text))]

    def value(self, scope: Scope, name: str = "") -> Table:
        """With its figures in place of any boxes."""
        caption = self.caption.fill(scope) if self.caption else ""
        if self.rows:
            rows = tuple(tuple(_unboxed(cell).fill(scope) for cell in row) for row in self.rows)
            return Table(caption=caption, header=self._header(scope), rows=rows, row_headings=True, method=self.method)
        header, columns = self._header(scope), self._columns(scope)
        if self.totals:
            *body, totals = zip(*columns, strict=True)
            cut = (
                f" The first {_MOST_ROWS} rows are shown, and the totals are of all." if len(body) > _MOST_ROWS else ""
            )
            return Table(
                caption=caption + cut, header=header, rows=tuple(body[:_MOST_ROWS]), totals=totals, method=self.method
            )
        lines = [(heading, *column) for heading, column in zip(header, columns, strict=True)]
        lines = scope.draw.shuffled(lines) if self.shuffled else lines
        if self.across or (self.across is None and len(columns[0]) <= _MOST_ACROSS):
            return Table(caption=caption, rows=tuple(lines), row_headings=True, method=self.method)
        header, *body = zip(*lines, strict=True)
        return Table(caption=caption, header=header, rows=tuple(body), row_headings=not header[0], method=self.method)

    def grid(self, scope: Scope, boxes: dict[str, list[Slot]]) -> Grid:
        """`boxes` are those of each step that is asked for. A given in square brackets is printed."""

        def slots(cell: Wording, count: int) -> list[Slot]:
            found = boxes.get(cell.text[1:-1], []) if _BOX.fullmatch(cell.text) else []
            if found and len(found) != count:
                raise FileFault(f"{cell.text} has {len(found)} figures, and its place has room for {count}.", cell.text)
            return found

        rows: Iterator[Sequence[str | Slot]]
        if self.rows:
            rows = ([next(iter(slots(c, 1)), None) or _unboxed(c).fill(scope) for c in row] for row in self.rows)
        else:
            columns = zip(self.columns.values(), self._columns(scope), strict=True)
            rows = zip(*(slots(cell, len(shown)) or shown for cell, shown in columns), strict=True)
        return Grid(header=self._header(scope), rows=tuple(map(tuple, rows)))

    def _header(self, scope: Scope) -> tuple[str, ...]:
        return tuple(heading.fill(scope) for heading in self.headings or self.columns)

    def _columns(self, scope: Scope) -> list[list[str]]:
        """Each column's cells and, if there are totals, its total."""
        worked = [(cell, cell.values(scope)) for cell in map(_unboxed, self.columns.values())]
        count = max((len(cells(value)) for _, values in worked for value in values), default=1)
        columns = []
        for cell, values in worked:
            column = cells(values[0]) if len(cell.pieces) == len(values) == 1 else ()
            is_figures = len(column) == count and all(isinstance(value, Decimal) for value in column)
            # A row past those shown only tells that there are more.
            shown = column[: _MOST_ROWS + 1] if self.totals else column
            total = [column_total(column)] if self.totals and is_figures else []
            if is_figures and not cell.slots[0].style:
                charge(10 * len(shown))
                is_data = scope.is_given(text := cell.slots[0].formula.text) or text.endswith(".values")
                columns.append(aligned([*shown, *total], at_most=20 if is_data and not self.totals else 6))
            else:
                texts = cell.by_row(scope, values, count)
                columns.append(
                    [*texts[: _MOST_ROWS + 1], cell.fill(scope, total) if total else ""] if self.totals else texts
                )
        return columns


def _unboxed(cell: Wording) -> Wording:
    return wording(f"{{{box[1]}}}") if (box := _BOX.fullmatch(cell.text)) else cell


class Line(Entry):
    """Either y as a formula in x, or x as a formula in y. It runs over the range of the points, unless told."""

    what = "line"

    x: LineExpression | None = None
    y: LineExpression | None = None
    start: Expression | None = Field(default=None, alias="from")
    to: Expression | None = None
    label: Words | None = None
    dashed: bool = False
    when: Expression | None = None

    def curve(self, scope: Scope, points: dict[str, tuple[Decimal, ...]]) -> Curve:
        along, equation = ("x", self.y) if self.y else ("y", self.x)
        if not equation or (self.x and self.y) or not (points[along] or (self.start and self.to)):
            raise FileFault('A line needs one of y = "…" and x = "…". With no points, it needs from and to.', "lines")
        low = numbers(self.start, scope)[0] if self.start else min(points[along])
        high = numbers(self.to, scope)[0] if self.to else max(points[along])

        def at(shares: Sequence[float]) -> list[tuple[float, float]]:
            places = tuple(low + (high - low) * Decimal(share) for share in shares)
            heights = numbers(equation, Local(scope, {along: places}))
            pairs = zip(_floats(places), _floats(heights * len(places) if len(heights) == 1 else heights), strict=False)
            return [(a, b) if along == "x" else (b, a) for a, b in pairs]

        first, second, third, last = drawn = at((0, 0.25, 0.5, 1))
        up = along == "x"
        rise = last[up] - first[up]
        off_line = abs(second[up] - first[up] - rise / 4) + abs(third[up] - first[up] - rise / 2)
        is_straight = off_line <= 1e-9 * max(abs(point[up]) for point in drawn)
        shape = [first, last] if is_straight else at([piece / _CURVE_PIECES for piece in range(_CURVE_PIECES + 1)])
        return Curve(points=tuple(shape), label=self.label.plain(scope) if self.label else "", dashed=self.dashed)


class Spot(Entry):
    what = "spot"

    x: Expression
    y: Expression
    label: Words


class PlotEntry(Entry):
    what = "plot"

    description: Words
    x: Expression | None = None
    y: Expression | None = None
    x_label: Words = wording("x")
    y_label: Words = wording("y")
    lines: tuple[Line, ...] = Field(default=(), max_length=10)
    spots: tuple[Spot, ...] = Field(default=(), max_length=10)
    equal_scales: bool = False

    def value(self, scope: Scope, name: str = "") -> Plot:
        points = {"x": numbers(self.x, scope) if self.x else (), "y": numbers(self.y, scope) if self.y else ()}
        curves = [line.curve(scope, points) for line in self.lines if not line.when or holds(line.when, scope)]
        if len(points["x"]) != len(points["y"]) or not (points["x"] or curves):
            raise FileFault("A plot needs an x and a y of one length, or a line.", self.description.text)
        spots = ((_floats((numbers(s.x, scope)[0], numbers(s.y, scope)[0])), s.label.plain(scope)) for s in self.spots)
        return Plot(
            description=self.description.plain(scope),
            x_label=self.x_label.plain(scope),
            y_label=self.y_label.plain(scope),
            points=tuple(zip(_floats(points["x"]), _floats(points["y"]), strict=True)),
            curves=tuple(curves),
            landmarks=tuple(Landmark(x=x, y=y, label=label) for (x, y), label in spots),
            equal_scales=self.equal_scales,
        )


def _floats(values: Sequence[Decimal]) -> list[float]:
    charge(len(values))
    return list(map(float, values))
