"""The rules for a number: right, rounded early, followed through, rounded too far, a named slip, or wrong."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from question_bank.marking.columns import explains_column, has_one_fault
from question_bank.marking.digits import digit_slip, has_one_wrong_digit
from question_bank.marking.held import Figure, Held, Outcome, follow, matching
from question_bank.marking.invention import (
    has_worked_the_data,
    is_own_work,
    may_be_chance,
    miscopied_row,
    suspect_steps,
)
from question_bank.marking.memo import memoised
from question_bank.marking.notation import Reading
from question_bank.marking.on_paper import OnPaper
from question_bank.marking.ranges import TOO_WIDE, is_narrow, standing_for
from question_bank.marking.result import Rules, Status
from question_bank.marking.rows import row_slip
from question_bank.marking.slips import OVER_ROUNDED, amounts_to, common_slips, rounded_from
from question_bank.marking.tolerance import agrees, from_rounded_keys, is_near, stays_close, true_roundings
from question_bank.marking.verdict import Verdict
from question_bank.model.formula import attempt, formula
from question_bank.model.question import Question
from question_bank.model.rounding import decimal, settle, unit
from question_bank.model.steps import Slip, Step, foundations, resting_on_tables
from question_bank.model.table_reading import is_interpolated, with_readings
from question_bank.model.values import Column, Value, Values, cells

Cell = tuple[str, int]

MAX_HELD = 7
"""How many values of one cell are tried in later steps, the key included."""
FAR_OFF = 3
"""An unexplained entry within this factor of what was due is plausible enough to follow through from."""
NEAR_MISS = Decimal("0.1")
"""An entry within this share of what was due is taken to be worked, and not guessed."""
THROW_AWAY = (0, 1)
"""What a student types who has no answer. Unless it is explained, nothing follows through from it."""


class Script:
    """One student's numbers for one question. Each is judged when it is first needed."""

    def __init__(self, question: Question, values: Values, entries: Mapping[Cell, list[Reading]], rules: Rules) -> None:
        self._question, self._values, self._entries, self._rules = question, values, entries, rules
        self._steps = {step.id: step for step in question.steps}
        self.rests_on = foundations(question.steps)
        self.rests_on_a_table = resting_on_tables(question.steps)
        self._entered: dict[str, list[int]] = {}
        for name, cell in entries:
            self._entered.setdefault(name, []).append(cell)
        self._invented = False
        self._miscopied: dict[str, Slip | None] = {}
        self.memory: dict[Hashable, Any] = {}
        if suspects := suspect_steps(question, self.rests_on, self._entered, self._verdicts):
            # One miscopied figure spoils every sum that it is in, and is still one slip.
            slip = miscopied_row(question, values, {name: entries.get((name, 0), []) for name in suspects})
            invented = slip is None and not is_own_work(question, suspects, self._verdicts, self._is_near_miss)
            self._miscopied, self._invented = dict.fromkeys(suspects, slip), invented
            # Verdicts depend on those two, which were themselves found from verdicts.
            self.memory.clear()

    def key(self, name: str, cell: int) -> Decimal:
        return cells(self._values[name])[cell]

    def rests_on_uncarried(self, name: str) -> bool:
        """Whether a step rests on a wrong entry from which nothing is followed through."""
        return any(map(self._is_uncarried, self.rests_on[name] & self._entered.keys()))

    def own_value(self, text: str) -> Figure | None:
        return next(iter(self.own_values(text)), None)

    def own_values(self, text: str) -> list[Figure]:
        """What a formula gives, cell by cell, from the student's figures as they typed them."""
        route = formula(text)
        inputs = [self._as_typed(name) for name in route.names]
        result = attempt(route, {name: held.value for name, held in zip(route.names, inputs, strict=True)})
        return [Figure.exactly(cell, any(held.from_error for held in inputs)) for cell in result or ()]

    def _as_typed(self, name: str) -> Held:
        # A number that earned its marks needs no search for what lay behind it.
        value: Value = self._values[name]
        if (name, 0) in self._entries and not isinstance(value, tuple):
            verdict = self.verdict(name, 0)
            if verdict.status.credited:
                followed = verdict.status is Status.FOLLOWED_THROUGH
                return Held.of([Figure.exactly(verdict.reading.value, followed)], value)
        return self.held(name)[0]

    @memoised
    def verdict(self, name: str, cell: int) -> Verdict:
        """Of the ways to read an entry, the one that does best: credited, soundly worked, a named slip, or nearest."""
        verdicts = [self._judge(self._steps[name], cell, reading) for reading in self._entries[name, cell]]
        if len(verdicts) == 1:
            return verdicts[0]
        key = self.key(name, cell)
        return min(
            verdicts, key=lambda v: (not v.status.credited, not v.sources, not v.slip, abs(v.reading.value - key))
        )

    def _verdicts(self, name: str) -> list[Verdict]:
        return [self.verdict(name, cell) for cell in self._entered.get(name, ())]

    def _judge(self, step: Step, cell: int, reading: Reading) -> Verdict:
        if reading.span:
            return self._judge_range(step, cell, reading, *reading.span)
        entry = reading.value
        impossible = self._is_impossible(step, cell, reading)
        if not impossible and self._is_right(step, cell, entry):
            return Verdict(Status.RIGHT, reading)
        if sources := self._sources(step, cell, entry):
            verdict = Verdict(Status.WRONG, reading, impossible=impossible, sources=tuple(sources))
            return verdict if impossible else verdict.credited()
        if sources := self._over_rounded_from(step, cell, reading):
            return Verdict(Status.WRONG, reading, OVER_ROUNDED, impossible, tuple(sources))
        slip = self._slip(step, cell, reading)
        # A slip of method is never taken for rounding. A slip of a row or a digit often fits a near figure by chance.
        may_be_rounding = not impossible and (slip is None or may_be_chance(slip))
        if may_be_rounding and (sources := self._rounded_on_paper(step, cell, entry)):
            return Verdict(Status.WRONG, reading, sources=tuple(sources)).credited()
        return Verdict(Status.WRONG, reading, slip, impossible)

    def _rounded_on_paper(self, step: Step, cell: int, entry: Decimal) -> list[Figure]:
        """The results of rounding what was not typed that the entry agrees with. It must be near what was due."""
        if not any(abs(entry - due) <= NEAR_MISS * abs(due) for due in self._due_values(step, cell)):
            return []
        return self._on_paper(step.id).sources(cell, entry)

    @memoised
    def _on_paper(self, name: str) -> OnPaper:
        return OnPaper(self._question, self._steps[name], self._values, self._entered, self.held)

    def _is_impossible(self, step: Step, cell: int, reading: Reading) -> bool:
        """A true rounding of the key never is, although it may cross a limit such as 123.4."""
        if step.bounds is None or not step.bounds.exclude(reading.value):
            return False
        places = reading.decimals
        return places is None or reading.value not in true_roundings(self.key(step.id, cell), places)

    def _judge_range(self, step: Step, cell: int, reading: Reading, low: Decimal, high: Decimal) -> Verdict:
        def inside(outcomes: Iterable[Outcome], *more: Figure) -> list[Figure]:
            # An estimate between one table's columns may fall outside the right range in another's.
            figures = (*more, *(each.figures[cell] for each in outcomes if not is_interpolated(each.route)))
            return [each for each in figures if each.low <= high and low <= each.high]

        if held := inside(self._own(step.id), Figure.exactly(self.key(step.id, cell))):
            as_number = standing_for(reading, min(max(held[0].value, low), high))
            if not is_narrow(step, low, high):
                return Verdict(Status.WRONG, as_number, TOO_WIDE)
            if as_number.value == self.key(step.id, cell):
                return Verdict(Status.RIGHT, as_number)
            return Verdict(Status.WRONG, as_number, sources=tuple(held)).credited()
        for slip, outcomes in self._slips_of(step.id):
            if made := inside(outcomes):
                return Verdict(Status.WRONG, standing_for(reading, min(max(made[0].value, low), high)), slip)
        return Verdict(Status.WRONG, reading)

    def _over_rounded_from(self, step: Step, cell: int, reading: Reading) -> list[Figure]:
        sources = [] if step.exact else rounded_from(reading, self._due(step, cell))
        if not sources or reading.value:
            return sources
        # Anyone can type 0.0, so it counts as a rounding only after some sound working.
        working = (verdict for name in self.rests_on[step.id] for verdict in self._verdicts(name))
        return sources if any(each.explained and each.reading.value for each in working) else []

    def _is_right(self, step: Step, cell: int, entry: Decimal) -> bool:
        key = self.key(step.id, cell)
        if entry == settle(key) or self._agrees(step, cell, entry, Figure.exactly(key)) or step.is_within(entry, key):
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

    @memoised
    def _near_keys(self, name: str) -> list[Column]:
        return list(from_rounded_keys(self._steps[name], self._values, self._steps))

    def _agrees(self, step: Step, cell: int, entry: Decimal, figure: Figure) -> bool:
        if step.exact:
            return agrees(entry, figure.low, figure.high, None)
        decimals = step.decimals(self.key(step.id, cell))
        if figure.from_error and figure.value:
            # A slip can make a figure so much larger that fewer places are due.
            decimals = min(decimals, step.decimals(figure.value))
        return agrees(entry, figure.low, figure.high, decimals, step.figures)

    def _sources(self, step: Step, cell: int, entry: Decimal) -> list[Figure]:
        """The results of the student's own working that the entry agrees with."""
        outcomes = self._own(step.id)
        found = matching(outcomes, cell, entry, partial(self._agrees, step, cell, entry))
        if found or not step.within:
            return found
        return [each.figures[cell] for each in outcomes if step.is_within(entry, each.figures[cell].value)]

    @memoised
    def _own(self, name: str) -> list[Outcome]:
        return self._follow(name, self._steps[name].routes)

    def _follow(self, name: str, formulas: Sequence[str]) -> list[Outcome]:
        """In an edited question, a formula may give too few or too many figures. It then explains nothing."""
        size = len(cells(self._values[name]))
        routes = with_readings(formulas)
        return [each for route in routes for each in follow(route, self.held) if len(each.figures) == size]

    def _slip(self, step: Step, cell: int, reading: Reading) -> Slip | None:
        """The step's own slips come first, then sign and point, then a row's, then a digit's. The nearest is named."""
        entry = reading.value
        fits = partial(amounts_to, step, entry)

        def nearest(candidates: Iterable[tuple[Slip, Figure]]) -> Slip | None:
            fitting = list(candidates)
            return min(fitting, key=lambda pair: abs(settle(pair[1].value) - entry))[0] if fitting else None

        own = (
            (slip, made) for slip, outcomes in self._slips_of(step.id) for made in matching(outcomes, cell, entry, fits)
        )
        due = self._due_values(step, cell)
        common = (pair for pair in common_slips(entry, due) if fits(pair[1]))
        if slip := self._miscopied.get(step.id) or nearest(own) or nearest(common):
            return slip
        # These slips are so many that a throw-away figure, or one from elsewhere, would often match one.
        if entry in THROW_AWAY or self._is_doubted(step.id):
            return None
        in_column = isinstance(self._values[step.id], tuple)
        by_row = None if in_column else row_slip(self._question, step, entry, self.held, self._entered)
        return by_row or digit_slip(step, reading, due)

    @memoised
    def _slips_of(self, name: str) -> list[tuple[Slip, list[Outcome]]]:
        """Each slip of a step, with what it makes of the student's figures. A column's slip must explain the column."""
        step = self._steps[name]
        slips = [(slip, self._follow(name, slip.formulas)) for slip in step.slips]
        if not isinstance(self._values[name], tuple):
            return slips

        def cells_that_fit(outcomes: list[Outcome]) -> set[int]:
            return {
                cell
                for cell in self._entered[name]
                for reading in self._entries[name, cell]
                if matching(outcomes, cell, reading.value, partial(amounts_to, step, reading.value))
            }

        entered, sound = set(self._entered[name]), cells_that_fit(self._own(name))
        return [(slip, made) for slip, made in slips if explains_column(entered, sound, cells_that_fit(made))]

    def _due(self, step: Step, cell: int) -> list[Figure]:
        """The key, and what the student's own working should have given."""
        return [Figure.exactly(self.key(step.id, cell)), *(outcome.figures[cell] for outcome in self._own(step.id))]

    def _due_values(self, step: Step, cell: int) -> list[Decimal]:
        return list(dict.fromkeys(settle(figure.value) for figure in self._due(step, cell)))

    def _is_near_miss(self, name: str) -> bool:
        """Whether each entry of a step is explained, or too like what was due to be a guess."""
        step = self._steps[name]

        def is_close(cell: int, reading: Reading) -> bool:
            due = self._due_values(step, cell)
            near = any(abs(reading.value - each) <= NEAR_MISS * abs(each) for each in due)
            return near or has_one_wrong_digit(step, reading, due)

        verdicts = zip(self._entered[name], self._verdicts(name), strict=True)
        return all(verdict.explained or is_close(cell, verdict.reading) for cell, verdict in verdicts)

    @memoised
    def held(self, name: str) -> list[Held]:
        """The values of a given or a step that the student may have carried into later steps, likeliest first."""
        value = self._values[name]
        if name not in self._steps:
            return [Held.given(value)]
        is_untouched = name not in self._entered and self.rests_on[name].isdisjoint(self._entered)
        if is_untouched and name not in self.rests_on_a_table:
            return [Held(value, (value,), from_error=False, roundable=True)]
        choices = [self._held_in(self._steps[name], cell) for cell in range(len(cells(value)))]
        # A column is held one way throughout: all as typed, or all unrounded.
        return [
            Held.of([figures[min(way, len(figures) - 1)] for figures in choices], value)
            for way in range(max(map(len, choices)))
        ]

    def _held_in(self, step: Step, cell: int) -> list[Figure]:
        key = Figure.exactly(self.key(step.id, cell))
        if (step.id, cell) not in self._entries:
            figures = [outcome.figures[cell] for outcome in self._own(step.id)]
        elif (verdict := self.verdict(step.id, cell)).status.credited:
            figures = self._behind_credited(step, cell, verdict)
        elif verdict.sources:
            # It was soundly worked, but is impossible or rounded too far.
            as_typed = [Figure.exactly(verdict.reading.value, from_error=True)] if self._rules.follow_through else []
            figures = [*as_typed, *verdict.sources]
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
        sources = self._sources(step, cell, entry) or list(verdict.sources)
        if not followed:
            sources = [source for source in sources if not source.from_error] or sources
            sources += self._near_key(step, cell, entry)
        # An entry may rightly stop short of the key's last place, as when a slip has made it larger.
        due, typed = step.decimals(self.key(step.id, cell)), verdict.reading.decimals
        reach = unit(due if typed is None else min(due, typed))
        narrowed = [_narrowed(source, entry - reach, entry + reach) for source in sources]
        return [Figure.exactly(entry, followed), *narrowed]

    def _carries(self, step: Step, cell: int, verdict: Verdict) -> bool:
        """Whether later steps may be followed through from a wrong entry. It must look like the student's own work."""
        if verdict.explained:
            return True
        if self._is_doubted(step.id):
            return False
        if isinstance(self._values[step.id], tuple):
            return not self._is_foreign(step.id)
        size, due = abs(verdict.reading.value), self._due_values(step, cell)
        near = any(abs(each) <= size * FAR_OFF and size <= abs(each) * FAR_OFF for each in due)
        plausible = near or self._has_worked_the_data or has_one_wrong_digit(step, verdict.reading, due)
        return plausible and verdict.reading.value not in THROW_AWAY

    @cached_property
    def _has_worked_the_data(self) -> bool:
        # Verdicts depend on what is carried, so this asks the keys alone.
        def is_right(name: str) -> bool:
            return name in self._entered and all(
                any(self._is_right(self._steps[name], cell, reading.value) for reading in self._entries[name, cell])
                for cell in self._entered[name]
            )

        return has_worked_the_data(self._question, is_right)

    @memoised
    def _is_uncarried(self, name: str) -> bool:
        return not all(self._carries(self._steps[name], cell, self.verdict(name, cell)) for cell in self._entered[name])

    def _is_doubted(self, name: str) -> bool:
        """Whether the whole script looks invented, or the step rests on a column that was not worked from this data."""
        return self._invented or any(map(self._is_foreign, self.rests_on[name] & self._entered.keys()))

    @memoised
    def _is_foreign(self, name: str) -> bool:
        """Whether a column is mostly unexplained, in a way that no one mistake with this data would give."""
        column = self._values[name]
        if not isinstance(column, tuple):
            return False
        verdicts = dict(zip(self._entered[name], self._verdicts(name), strict=True))
        if sum(not verdict.explained for verdict in verdicts.values()) * 2 <= len(column):
            return False
        readings = {cell: verdict.reading for cell, verdict in verdicts.items()}
        return not has_one_fault(self._question, self._steps[name], self._values, readings)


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
