"""The numbers that earn a box's marks where nothing follows through."""

from collections.abc import Collection, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import pairwise
from typing import NamedTuple

from question_bank.lms.honest import Reached, honest_results
from question_bank.marking.slips import LOST_SIGN
from question_bank.marking.tolerance import DRIFT, shorter_roundings
from question_bank.model.formula import attempt, formula
from question_bank.model.question import Question
from question_bank.model.rounding import ROOMY, decimal, settle, to_decimals, unit
from question_bank.model.steps import Step
from question_bank.model.values import MARKING_ALLOWANCE, Values, cells, metered

_MOST_SPANS = 20


class Span(NamedTuple):
    """Both ends are included."""

    low: Decimal
    high: Decimal

    def holds(self, value: Decimal) -> bool:
        return self.low <= value <= self.high

    def without(self, value: Decimal, reach: Decimal) -> list["Span"]:
        """What is left on each side of the value. A piece may be empty."""
        return [Span(self.low, value - reach), Span(value + reach, self.high)] if self.holds(value) else [self]

    def outwards(self, decimals: int) -> "Span":
        return Span(to_decimals(self.low, decimals, ROUND_FLOOR), to_decimals(self.high, decimals, ROUND_CEILING))


class Accepted(NamedTuple):
    """Of one box."""

    spans: list[Span]
    """Those that honest working reaches. The one that holds the key is first."""
    slips: dict[Decimal, str]
    """What each named slip comes to as it would be typed, with its feedback."""


def accepted(question: Question, keys: Values) -> dict[str, Accepted]:
    """For each box. `keys` are the question's values."""
    boxes = question.numbers()
    with metered(MARKING_ALLOWANCE):
        reached = honest_results(question, keys)
    steps = {step.id: step for step in question.steps}
    by_step = {name: _for_step(steps[name], keys, reached[name]) for name in {box.step for box in boxes}}
    return {box.id: by_step[box.step][box.cell] for box in boxes}


def any_holds(spans: Sequence[Span], value: Decimal) -> bool:
    for low, high in spans:  # noqa: SIM110  # A generator would take four times as long.
        if low <= value <= high:
            return True
    return False


def figure(value: Decimal) -> str:
    """With a dot, an ASCII minus and no exponent."""
    return f"{value.normalize(ROOMY):f}" if value else "0"


def _for_step(step: Step, keys: Values, reached: Reached) -> list[Accepted]:
    """For each of its cells."""
    made = [
        (result, slip.feedback)
        for slip in step.slips
        for text in slip.formulas
        if (result := attempt(formula(text), keys))
    ]
    found = []
    for cell, key in enumerate(cells(keys[step.id])):
        slips: dict[Decimal, str] = {}
        for result, feedback in (*made, ((-key,), LOST_SIGN.feedback)):
            value = result[cell] if cell < len(result) else result[-1]
            slips.setdefault(to_decimals(value, step.decimals(value)), feedback)
        results = {each[cell] for each in reached.results}
        written = {cells(each)[cell] for each in reached.written}
        spans = _spans_near(step, settle(key), results, written, slips.keys() - written)
        if step.either_sign or (step.size_will_do and key < 0):
            spans += [Span(-span.high, -span.low) for span in spans]
        found.append(Accepted(spans, slips))
    return found


def _spans_near(
    step: Step, key: Decimal, results: set[Decimal], written: set[Decimal], slips: Collection[Decimal]
) -> list[Span]:
    allowed = (
        [_within_bounds(step, Span(key - decimal(step.within), key + decimal(step.within)))] if step.within else []
    )
    if step.exact:
        # A count that is worked from a table, such as the size of a sample, may differ by how it is read.
        return allowed or [Span(each, each) for each in (key, *sorted(results - {key}))]
    decimals = step.decimals(key)
    last_place = unit(decimals)
    clusters = _clusters(sorted(results), max(2 * last_place, DRIFT * abs(key)))
    widened = (Span(low - last_place, high + last_place).outwards(decimals + 1) for low, high in clusters)
    possible = [_within_bounds(step, span) for span in widened]
    for slip in slips:
        if any_holds(possible, slip) and not any(abs(result - slip) * 2 <= last_place for result in results):
            possible = [piece for span in possible for piece in span.without(slip, last_place / 2)]
    spans = sorted((span for span in possible if span.low <= span.high), key=lambda span: not span.holds(key))
    # The marker also takes some shorter roundings, but not the numbers in between.
    rounded = [each for each in (*shorter_roundings(step, key), *sorted(written)) if not any_holds(spans, each)]
    return allowed + spans + [Span(each, each) for each in dict.fromkeys(rounded)]


def _clusters(ordered: list[Decimal], bridged: Decimal) -> list[Span]:
    """Honest results can lie far apart, as with years for x. What lies between them is not honest."""
    if ordered[-1] - ordered[0] <= bridged:
        return [Span(ordered[0], ordered[-1])]
    breaks = [(before, after) for before, after in pairwise(ordered) if after - before > bridged]
    widest = sorted(sorted(breaks, key=lambda ends: ends[0] - ends[1])[: _MOST_SPANS - 1])
    ends = [ordered[0], *(end for both in widest for end in both), ordered[-1]]
    return list(map(Span, ends[::2], ends[1::2]))


def _within_bounds(step: Step, span: Span) -> Span:
    low, high = span
    if step.bounds and step.bounds.low is not None:
        low = max(low, decimal(step.bounds.low))
    if step.bounds and step.bounds.high is not None:
        high = min(high, decimal(step.bounds.high))
    return Span(low, high)
