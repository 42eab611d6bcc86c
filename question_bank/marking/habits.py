"""The habits of rounding that a student may have on paper, and the ways of working a step that each leads to."""

from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from question_bank.marking.pauses import HALVES, PAUSES, Pauses, as_asked, by_pauses
from question_bank.model.formula import Formula, formula
from question_bank.model.rounding import to_decimals
from question_bank.model.steps import Step
from question_bank.model.table_reading import table_readings

_PRINTED_PLACES = 3


class _Habit(NamedTuple):
    rounds_steps: bool
    halves: str
    pauses: Pauses


_HABITS = [_Habit(*each) for each in product((True, False), HALVES, PAUSES)]

Habits = int
"""A set of habits, with a bit for each."""
Writer = Callable[[Decimal], Decimal]


def _those(fit: Iterable[bool]) -> Habits:
    return sum(fits << number for number, fits in enumerate(fit))


NO_HABIT, ANY_HABIT = 0, _those(True for _ in _HABITS)
KEEPING = _those(not habit.rounds_steps for habit in _HABITS)
"""Those of students who keep each step's result in the calculator."""
_ROUNDING: dict[Writer, Habits] = {
    partial(as_asked, halves): _those(habit.rounds_steps and habit.halves == halves for habit in _HABITS)
    for halves in HALVES
}


class Student(NamedTuple):
    """How steadily somebody has kept to one habit."""

    changes: int = 0
    """How often they have changed it. The fewer, the likelier they are."""
    habits: Habits = ANY_HABIT
    """Those that fit all that they have done since the last change."""

    def going_on(self, habits: Habits) -> "Student":
        """After doing what those habits lead to. What no habit leads to counts as a change, and settles nothing."""
        same = self.habits & habits
        return Student(self.changes, same) if same else Student(self.changes + 1, habits or ANY_HABIT)

    def merged(self, other: "Student") -> "Student":
        """For two who have come to the same figures."""
        if self.changes == other.changes:
            return Student(self.changes, self.habits | other.habits)
        return self if self.changes < other.changes else other


@lru_cache(maxsize=4096)
def ways_to_work(route: str, *, exact: bool) -> dict[Formula, Habits]:
    """Each form of a route, with the habits that lead to it."""
    ways: dict[Formula, Habits] = {}
    # Halves that go to the even digit give one of these two, or something between.
    for halves in (ROUND_HALF_UP, ROUND_HALF_DOWN):
        paused = {} if exact else by_pauses(route, halves)
        for number, habit in enumerate(_HABITS):
            if habit.halves in (halves, ROUND_HALF_EVEN):
                way = paused.get(habit.pauses, formula(route))
                ways[way] = ways.get(way, NO_HABIT) | 1 << number
    return ways | dict.fromkeys(table_readings(route).values(), ANY_HABIT)


def ways_to_write(step: Step) -> dict[Writer, Habits]:
    """Each way to round a step's result. A critical value may also be copied as its table prints it, such as 2.228."""
    if step.exact:
        return {lambda value: value: ANY_HABIT}
    is_critical = any(name.endswith("_inverse") for name in formula(step.routes[0]).functions)
    return _ROUNDING | {partial(to_decimals, decimals=_PRINTED_PLACES): ANY_HABIT} if is_critical else _ROUNDING
