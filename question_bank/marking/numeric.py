"""The rules for a number: impossible, right, rounded early, followed through, a named slip, or wrong."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from itertools import islice

from question_bank.marking.held import Figure, Held, Outcome, follow, matching
from question_bank.marking.notation import Reading
from question_bank.marking.result import Rules, Status
from question_bank.marking.slips import common_slips, over_rounding
from question_bank.marking.tolerance import agrees, attempt, from_rounded_keys, is_near, stays_close
from question_bank.model.formula import Scope, Value, cells, formula
from question_bank.model.question import Question
from question_bank.model.rounding import decimal, settle, unit
from question_bank.model.steps import Slip, Step

Cell = tuple[str, int]

MAX_HELD = 6
# This many unexplained wrong entries, worked straight from the data, are taken as invented.
INVENTED_AT = 3
FAR_OFF = 3


@dataclass(frozen=True)
class Verdict:
    status: Status
    reading: Reading
    slip: Slip | None = None
    impossible: bool = False
    explained: bool = True


class Script:
    """One student's numbers for one question. Each is judged when it is first needed."""

    def __init__(self, question: Question, values: Scope, entries: Mapping[Cell, list[Reading]], rules: Rules) -> None:
        self._givens, self._values, self._entries, self._rules = question.givens, values, entries, rules
        self._steps = {step.id: step for step in question.steps}
        # The steps that the student entered, or that rest on one which they entered.
        self._touched = {name for name, _ in entries}
        for step in question.steps if entries else ():
            self._touched |= {step.id} if step.inputs & self._touched else set()
        self._invented = False
        self._forget()
        suspect = (step for step in question.steps if self._is_from_data(step) and self._unexplained_cells(step.id))
        if len(list(islice(suspect, INVENTED_AT))) == INVENTED_AT:
            # What was worked from those entries is no better, or a copied script would pay.
            self._invented = True
            self._forget()

    def _forget(self) -> None:
        self.verdict: Callable[[str, int], Verdict] = cache(self._verdict)
        self.held: Callable[[str], list[Held]] = cache(self._held)
        self._own: Callable[[str], list[Outcome]] = cache(lambda name: self._follow(name, self._steps[name].routes))
        self._near_keys = cache(lambda name: list(from_rounded_keys(self._steps[name], self._values, [*self._steps])))

    def key(self, name: str, cell: int) -> Decimal:
        return cells(self._values[name])[cell]

    def own_value(self, text: str) -> Figure | None:
        """What a formula gives from the student's figures as they typed them."""
        route = formula(text)
        inputs = [self._as_typed(name) for name in route.names]
        result = attempt(route, {name: held.value for name, held in zip(route.names, inputs, strict=True)})
        return Figure.exactly(result[0], any(held.from_error for held in inputs)) if result else None

    def _as_typed(self, name: str) -> Held:
        # A number that earned its marks needs no search for what lay behind it.
        value: Value = self._values[name]
        if (name, 0) in self._entries and not isinstance(value, tuple):
            verdict = self.verdict(name, 0)
            if verdict.status.credited:
                followed = verdict.status is Status.FOLLOWED_THROUGH
                return Held.of([Figure.exactly(verdict.reading.value, followed)], column=False)
        return self.held(name)[0]

    def _verdict(self, name: str, cell: int) -> Verdict:
        key = self.key(name, cell)
        verdicts = [self._judge(self._steps[name], cell, reading) for reading in self._entries[name, cell]]
        return min(verdicts, key=lambda v: (not v.status.credited, not v.slip, abs(v.reading.value - key)))

    def _judge(self, step: Step, cell: int, reading: Reading) -> Verdict:
        entry = reading.value
        impossible = step.bounds is not None and step.bounds.exclude(entry)
        if not impossible and self._is_right(step, cell, entry):
            return Verdict(Status.RIGHT, reading)
        sources = self._sources(step, cell, entry)
        if sources and not impossible:
            honest = any(not source.from_error for source in sources)
            return Verdict(Status.ROUNDED_EARLY if honest else Status.FOLLOWED_THROUGH, reading)
        slip = self._slip(step, cell, reading)
        return Verdict(Status.WRONG, reading, slip, impossible, explained=bool(slip or sources))

    def _is_right(self, step: Step, cell: int, entry: Decimal) -> bool:
        key = self.key(step.id, cell)
        if self._agrees(step, cell, entry, Figure.exactly(key)):
            return True
        if step.exact:
            return False
        return abs(entry - key) <= decimal(self._rules.tolerance) * abs(key) or bool(self._near_key(step, cell, entry))

    def _near_key(self, step: Step, cell: int, entry: Decimal) -> list[Figure]:
        """The results of working from rounded keys that the entry agrees with."""
        key = self.key(step.id, cell)
        if not is_near(entry, key, key):
            return []
        points = (Figure.exactly(result[cell]) for result in self._near_keys(step.id) if cell < len(result))
        return [point for point in points if stays_close(point.value, key) and self._agrees(step, cell, entry, point)]

    def _agrees(self, step: Step, cell: int, entry: Decimal, figure: Figure) -> bool:
        decimals = step.decimals(self.key(step.id, cell))
        if figure.from_error and figure.value:
            # A slip can make a figure so much larger that fewer places are due.
            decimals = min(decimals, step.decimals(figure.value))
        return agrees(entry, figure.low, figure.high, None if step.exact else decimals, step.figures)

    def _sources(self, step: Step, cell: int, entry: Decimal) -> list[Figure]:
        """The results of the student's own working that the entry agrees with."""
        return matching(self._own(step.id), cell, entry, partial(self._agrees, step, cell, entry))

    def _follow(self, name: str, formulas: Iterable[str]) -> list[Outcome]:
        """In an edited question, a formula may give one number for a step that is a column. It explains nothing."""
        size = len(cells(self._values[name]))
        return [each for text in formulas for each in follow(formula(text), self.held) if len(each.figures) >= size]

    def _slip(self, step: Step, cell: int, reading: Reading) -> Slip | None:
        """The step's own slips come first. Where several fit, the nearest is named."""
        entry = reading.value

        def fits(figure: Figure) -> bool:
            decimals = None if step.exact else step.decimals(figure.value)
            return agrees(entry, figure.low, figure.high, decimals, step.figures)

        def nearest(candidates: Iterable[tuple[Slip, Figure]]) -> Slip | None:
            fitting = list(candidates)
            return min(fitting, key=lambda pair: abs(settle(pair[1].value) - entry))[0] if fitting else None

        declared = (
            (s, made) for s in step.slips for made in matching(self._follow(step.id, s.formulas), cell, entry, fits)
        )
        if slip := nearest(declared):
            return slip
        due = self._due(step, cell)
        common = (pair for pair in common_slips(entry, due) if fits(pair[1]))
        return nearest(common) or (None if step.exact else over_rounding(reading, due))

    def _due(self, step: Step, cell: int) -> list[Decimal]:
        """The key, and what the student's own working should have given."""
        own = (outcome.figures[cell].value for outcome in self._own(step.id))
        return list(dict.fromkeys(map(settle, [self.key(step.id, cell), *own])))

    def _held(self, name: str) -> list[Held]:
        value = self._values[name]
        if name not in self._steps:
            return [Held.given(value)]
        if name not in self._touched:
            return [Held(value, (value,), from_error=False, roundable=True)]
        choices = [self._held_in(self._steps[name], cell) for cell in range(len(cells(value)))]
        # A column is held one way throughout: all as typed, or all unrounded.
        return [
            Held.of([figures[min(way, len(figures) - 1)] for figures in choices], column=isinstance(value, tuple))
            for way in range(max(map(len, choices)))
        ]

    def _held_in(self, step: Step, cell: int) -> list[Figure]:
        key = Figure.exactly(self.key(step.id, cell))
        if (step.id, cell) not in self._entries:
            figures = [outcome.figures[cell] for outcome in self._own(step.id)]
        elif (verdict := self.verdict(step.id, cell)).status.credited:
            figures = self._behind_credited(step, cell, verdict)
        elif self._rules.follow_through and self._carries(step, cell, verdict):
            entry, slack = verdict.reading.value, 0 if step.exact else _half_last_place(verdict.reading)
            figures = [Figure(entry, entry - slack, entry + slack, from_error=True)]
        else:
            figures = []
        distinct = _distinct(figures)[: MAX_HELD - 1]
        return _distinct([*distinct, key])

    def _behind_credited(self, step: Step, cell: int, verdict: Verdict) -> list[Figure]:
        """The entry as typed, then the values that it may have been rounded from."""
        entry, followed = verdict.reading.value, verdict.status is Status.FOLLOWED_THROUGH
        if step.exact:
            return [Figure.exactly(entry, followed)]
        sources = self._sources(step, cell, entry)
        if not followed:
            sources = [source for source in sources if not source.from_error] or sources
            sources += self._near_key(step, cell, entry)
        reach = unit(step.decimals(self.key(step.id, cell)))
        narrowed = [_narrowed(source, entry - reach, entry + reach) for source in sources]
        return [Figure.exactly(entry, followed), *narrowed]

    def _carries(self, step: Step, cell: int, verdict: Verdict) -> bool:
        """Invented numbers must not pay."""
        if verdict.explained:
            return True
        if self._invented:
            return False
        if isinstance(column := self._values[step.id], tuple):
            return len(self._unexplained_cells(step.id)) * 2 <= len(column)
        size = abs(verdict.reading.value)
        near = any(abs(due) <= size * FAR_OFF and size <= abs(due) * FAR_OFF for due in self._due(step, cell))
        return near and verdict.reading.value not in (0, 1)

    def _is_from_data(self, step: Step) -> bool:
        names = formula(step.routes[0]).names
        return any(name in self._givens and isinstance(self._values[name], tuple) for name in names)

    def _unexplained_cells(self, name: str) -> list[int]:
        return [cell for step, cell in self._entries if step == name and not self.verdict(step, cell).explained]


def _half_last_place(reading: Reading) -> Decimal:
    """A one-figure entry is read to two figures, or "0.5" would stand for anything from 0.45 to 0.55."""
    if reading.decimals is None:
        return Decimal(0)
    return unit(max(reading.decimals, 1 - reading.value.adjusted())) / 2


def _narrowed(figure: Figure, low: Decimal, high: Decimal) -> Figure:
    """The part of a figure's range that fits what was typed, so that slack never grows from step to step."""
    low, high = (min(max(end, figure.low), figure.high) for end in (low, high))
    return Figure(min(max(figure.value, low), high), low, high, figure.from_error)


def _distinct(figures: list[Figure]) -> list[Figure]:
    """Routes that agree give one figure, which stems from an error only if every one of them does."""
    kept: dict[tuple[Decimal, Decimal], Figure] = {}
    for figure in figures:
        span = settle(figure.low), settle(figure.high)
        if span not in kept or not figure.from_error:
            kept[span] = figure
    return list(kept.values())
