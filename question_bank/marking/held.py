"""The figures that a student may have carried into a step, and what a formula makes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from question_bank.marking.tolerance import MAX_COMBINATIONS, is_near, roundings, stays_close
from question_bank.model.formula import Formula, attempt
from question_bank.model.values import Column, Value, shaped


class Figure(NamedTuple):
    """A number that a student may hold. It has a range only when it stems from a wrong entry."""

    value: Decimal
    low: Decimal
    high: Decimal
    from_error: bool = False

    @classmethod
    def exactly(cls, value: Decimal, from_error: bool = False) -> "Figure":
        return cls(value, value, value, from_error)


class Held(NamedTuple):
    """One possibility for a whole input, be it a number or a column."""

    value: Value
    ends: tuple[Value, ...]
    """The two extremes of its range, or just its value if it has no range."""
    from_error: bool
    roundable: bool
    """The student may have rounded it before using it. A given is never rounded."""

    @classmethod
    def given(cls, value: Value) -> "Held":
        return cls(value, (value,), from_error=False, roundable=False)

    @classmethod
    def of(cls, figures: Sequence[Figure], like: Value) -> "Held":
        if len(figures) == 1 and figures[0].low == figures[0].high:
            value = shaped([figures[0].value], like)
            return cls(value, (value,), figures[0].from_error, roundable=True)
        # The ends nearest to and furthest from zero bound a sum of squares too.
        ends = [sorted((figure.low, figure.high), key=abs) for figure in figures]
        value = shaped([figure.value for figure in figures], like)
        inner = shaped([nearest for nearest, _ in ends], like)
        outer = shaped([furthest for _, furthest in ends], like)
        from_error = any(figure.from_error for figure in figures)
        return cls(value, (value,) if inner == outer else (inner, outer), from_error, roundable=True)


@dataclass(frozen=True)
class Outcome:
    """What a route gives, cell by cell, from one combination of held inputs."""

    figures: list[Figure]
    route: Formula
    inputs: tuple[Held, ...]

    def after_rounding(self, cell: int) -> Iterator[Figure]:
        """The nearby results of rounding those inputs first."""
        unrounded = self.figures[cell]
        near = (each[cell] for each in self._from_rounded if stays_close(each[cell], unrounded.value))
        return (Figure.exactly(each, unrounded.from_error) for each in near)

    @cached_property
    def _from_rounded(self) -> list[Column]:
        """Once for all the cells of a column. Rounded inputs are no honest start to rounding up or down."""
        if self.route.functions & {"round_up", "round_down"}:
            return []
        ways = (roundings(held.value) if held.roundable else [held.value] * 4 for held in self.inputs)
        return [made for scope in dict.fromkeys(zip(*ways, strict=True)) if (made := _evaluate(self.route, scope))]


def follow(route: Formula, held: Callable[[str], Sequence[Held]]) -> Iterator[Outcome]:
    """What a route gives from each combination of the values that the student may hold for its inputs."""
    for inputs in islice(product(*map(held, route.names)), MAX_COMBINATIONS):
        centre = _evaluate(route, [each.value for each in inputs])
        if not centre:
            continue
        from_error = any(each.from_error for each in inputs)
        if from_error and any(len(each.ends) > 1 for each in inputs):
            yield Outcome(_with_ranges(route, inputs, centre), route, inputs)
        else:
            yield Outcome([Figure(cell, cell, cell, from_error) for cell in centre], route, inputs)


def _with_ranges(route: Formula, inputs: Sequence[Held], centre: Column) -> list[Figure]:
    """A wrong entry stands for a range, so the result's range is found from the ends of its inputs'."""
    corners = islice(product(*(each.ends for each in inputs)), MAX_COMBINATIONS)
    results = [made for corner in corners if (made := _evaluate(route, corner)) and len(made) == len(centre)]
    return [Figure(cell[0], min(cell), max(cell), from_error=True) for cell in zip(centre, *results, strict=True)]


def matching(outcomes: Iterable[Outcome], cell: int, entry: Decimal, fits: Callable[[Figure], bool]) -> list[Figure]:
    """The results that fit an entry. Rounded inputs are tried only when unrounded ones do not explain it."""
    near = [outcome for outcome in outcomes if is_near(entry, outcome.figures[cell].low, outcome.figures[cell].high)]
    found = list(filter(fits, dict.fromkeys(outcome.figures[cell] for outcome in near)))
    return found or [figure for outcome in near for figure in outcome.after_rounding(cell) if fits(figure)]


def _evaluate(route: Formula, values: Sequence[Value]) -> Column | None:
    return attempt(route, dict(zip(route.names, values, strict=True)))
