"""Judging a column of a table as a whole, since any one cell can match a slip by chance."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import combinations

from question_bank.marking.held import Figure
from question_bank.marking.notation import Reading
from question_bank.marking.slips import amounts_to
from question_bank.model.formula import attempt, formula
from question_bank.model.question import Question
from question_bank.model.rounding import unit
from question_bank.model.steps import Step
from question_bank.model.values import Column, Values, cells

_MOST_GIVENS_SWAPPED = 8


def explains_column(entered: set[int], sound: set[int], slipped: set[int]) -> bool:
    """Each set holds cells: all that were filled in, those that sound working gives, and those that the slip gives.

    Leaving aside cells that the slip does not change, it must give at least two, and two in every three.
    """
    telling, explained = entered - (sound & slipped), slipped - sound
    return len(explained) >= 2 and 3 * len(explained) >= 2 * len(telling)


def has_one_fault(question: Question, step: Step, values: Values, readings: Mapping[int, Reading]) -> bool:
    """Whether a single mistake with this question's data could have spoilt so many of the cells."""
    key, route = cells(values[step.id]), formula(step.routes[0])
    if _has_givens_swapped(question, step, values, readings):
        return True
    if step.routes[0].startswith("rank("):
        return _keeps_order(key, readings)
    # A wrong constant shifts or scales the whole column, or adds a multiple of a column that it is worked from.
    patterns = [(Decimal(1),) * len(key), key, *(cells(values[name]) for name in route.names)]
    return any(_is_off_by(pattern, key, readings) for pattern in patterns if len(pattern) == len(key))


def _has_givens_swapped(question: Question, step: Step, values: Values, readings: Mapping[int, Reading]) -> bool:
    """Such as the logarithms of x for those of y, or b + ax for a + bx."""
    route, size = formula(step.routes[0]), len(cells(values[step.id]))
    for first, second in combinations(list(question.givens)[:_MOST_GIVENS_SWAPPED], 2):
        if {first, second}.isdisjoint(route.names):
            continue
        made = attempt(route, {**values, first: values[second], second: values[first]}) or ()
        if len(made) == size and all(
            amounts_to(step, reading.value, Figure.exactly(made[cell])) for cell, reading in readings.items()
        ):
            return True
    return False


def _keeps_order(key: Column, readings: Mapping[int, Reading]) -> bool:
    """Ranks that mishandle ties or misplace one row still put the other rows in order, from one end or the other."""
    entries = {cell: reading.value for cell, reading in readings.items()}
    if len(set(entries.values())) < len({key[cell] for cell in entries}) - 1:
        return False
    ordered = (sorted((key[cell], way * entry) for cell, entry in entries.items()) for way in (1, -1))
    return any(_longest_rise(entry for _, entry in pairs) >= len(entries) - 1 for pairs in ordered)


def _longest_rise(numbers: Iterable[Decimal]) -> int:
    """How many can be kept, in their order, so that none is less than the one before."""
    lowest_ends: list[Decimal] = []
    for number in numbers:
        length = bisect_right(lowest_ends, number)
        lowest_ends[length : length + 1] = [number]
    return len(lowest_ends)


def _is_off_by(pattern: Column, key: Column, readings: Mapping[int, Reading]) -> bool:
    """Whether the entries differ from the key by one multiple of the pattern, to the last place typed."""
    gaps = {cell: reading.value - key[cell] for cell, reading in readings.items()}
    largest = max(gaps, key=lambda cell: abs(pattern[cell]))
    if not pattern[largest] or len({reading.value for reading in readings.values()}) == 1:
        return False
    multiple = gaps[largest] / pattern[largest]
    slack = unit(max(reading.decimals or 0 for reading in readings.values()))
    return all(abs(gap - multiple * pattern[cell]) <= slack for cell, gap in gaps.items())
