"""Every result that honest working reaches, by any route and any usual way of rounding."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, repeat
from typing import NamedTuple

from question_bank.marking.pauses import with_pauses
from question_bank.marking.roundings import ALL_ALIKE, AS_ASKED, CUT_SHORT, LONGER, Rounding
from question_bank.marking.tolerance import from_tables, stays_close
from question_bank.model.formula import Formula, attempt, formula
from question_bank.model.question import Question
from question_bank.model.rounding import settle
from question_bank.model.steps import Step
from question_bank.model.values import Column, Value, Values, cells, shaped

_MOST_STUDENTS = 120


@dataclass(frozen=True, eq=False, slots=True)
class Habit:
    """At each box the student carries on with any one of `roundings`, where None keeps every digit."""

    roundings: tuple[Rounding | None, ...]
    rounds_unasked_steps: bool = False
    pauses: bool = False
    """They round as is asked, and may do so inside a formula too."""


class Reached(NamedTuple):
    results: set[Column]
    """Before they are rounded for their own box."""
    written: set[Value]
    """As they are then rounded."""


_HABITS = (
    *(Habit((each,)) for each in (CUT_SHORT, *LONGER)),
    Habit((AS_ASKED, None)),
    *(Habit((AS_ASKED,), everywhere, pauses=True) for everywhere in (False, True)),
    *(Habit((each,), everywhere) for each in ALL_ALIKE for everywhere in (False, True)),
)


_Held = tuple[Value, ...]
"""The figures that a student is still to use."""
_Students = tuple[_Held, ...]


def honest_results(question: Question, keys: Values) -> dict[str, Reached]:
    """Follows whole students. Errors often cancel, so the worst case of each input would be nobody's working."""
    asked = {box.step for box in question.numbers()}
    steps = _leading_to(asked, question.steps)
    reached = {step.id: Reached({tuple(map(settle, cells(keys[step.id])))}, set()) for step in steps}
    inexact = {step.id for step in steps if not step.exact}
    worked = [step for step in steps if step.id in inexact or not inexact.isdisjoint(step.inputs)]
    habits = (each for each in _HABITS if inexact - asked or not each.rounds_unasked_steps)
    students: dict[Habit, _Students] = dict.fromkeys(habits, ((),))
    held: list[str] = []
    for place, step in enumerate(worked):
        still_needed = frozenset().union(*(later.inputs for later in worked[place + 1 :]))
        working = _Working(step, keys, held, still_needed, reached[step.id] if step.id in asked else None)
        students = {habit: working.carry_on(habit, theirs) for habit, theirs in students.items()}
        held = [name for name in (*held, step.id) if name in still_needed]
    for name, results in from_tables(steps, keys).items():
        reached[name].results.update(tuple(map(settle, result)) for result in results)
    return reached


def _leading_to(asked: Collection[str], steps: Sequence[Step]) -> list[Step]:
    """Without those that only a solution, a choice or another method uses."""
    needed = set(asked)
    for step in reversed(steps):
        if step.id in needed:
            needed |= step.inputs
    return [step for step in steps if step.id in needed]


class _Result(dict[Rounding | None, Value]):
    """What a step comes to from some inputs, by each way of rounding it. Each is worked out when it is first needed."""

    __slots__ = ("_due", "figures", "is_close")

    def __init__(self, figures: Column, key: Value, due: Sequence[int]) -> None:
        self.figures, self._due = figures, due
        self.is_close = all(map(stays_close, figures, cells(key)))
        self[None] = shaped(figures, key)

    def __missing__(self, rounding: Rounding) -> Value:
        self[rounding] = value = shaped(list(map(rounding.of, self.figures, self._due)), self[None])
        return value


class _Working:
    """One step for every student. Most have the same inputs, so each result is worked out once."""

    def __init__(
        self, step: Step, keys: Values, held: Sequence[str], still_needed: Container[str], in_box: Reached | None
    ) -> None:
        self._key, self._in_box, self._held = keys[step.id], in_box, held
        self._scope = dict(keys)
        """The keys, with one student's figures at a time in their places."""
        self._due = list(map(step.decimals, cells(self._key)))
        self._is_kept = [name in still_needed for name in held]
        self._is_used = list(map(step.inputs.__contains__, held))
        self._is_needed = step.id in still_needed
        self._routes, self._paused = _routes_of(step.routes, is_exact=step.exact)
        self._by_students: dict[tuple[_Students, bool], list[tuple[_Held, _Result]]] = {}
        self._by_inputs: dict[tuple[_Held, bool], Collection[_Result]] = {}
        self._by_route: dict[tuple[Formula | Value, ...], Column | None] = {}
        self._by_figures: dict[Column, _Result] = {}

    def carry_on(self, habit: Habit, students: _Students) -> _Students:
        known, in_box = (students, habit.pauses and bool(self._paused)), self._in_box
        if not (outcomes := self._by_students.get(known) or self._outcomes(*known)):
            return tuple(map(self._from_the_key, students))
        roundings = habit.roundings if in_box or habit.rounds_unasked_steps else (None,)
        after: dict[_Held, None] = {}
        for kept, result in outcomes:
            # As in the marker, rounding that no box shows may move a result only so far, unless it is as asked.
            if in_box and (result.is_close or habit.pauses or not habit.rounds_unasked_steps):
                in_box.results.add(result.figures)
                in_box.written.add(result[roundings[0]])
            if self._is_needed:
                for rounding in roundings:
                    after[*kept, result[rounding]] = None
            else:
                after[kept] = None
        return tuple(after) if len(after) <= _MOST_STUDENTS else _thinned(tuple(after))

    def _outcomes(self, students: _Students, pauses: bool) -> list[tuple[_Held, _Result]]:
        """What each student keeps, with each result that they can get. Habits often have the same students."""
        outcomes = self._by_students[students, pauses] = []
        for student in students:
            kept, known = tuple(compress(student, self._is_kept)), (tuple(compress(student, self._is_used)), pauses)
            if known not in self._by_inputs:
                self._by_inputs[known] = self._results(student, self._routes + self._paused if pauses else self._routes)
            outcomes += zip(repeat(kept), self._by_inputs[known])
        return outcomes

    def _from_the_key(self, student: _Held) -> _Held:
        """How students go on if none of them gets a result."""
        kept = tuple(compress(student, self._is_kept))
        return (*kept, self._key) if self._is_needed else kept

    def _results(self, student: _Held, routes: Sequence[Formula]) -> Collection[_Result]:
        self._scope.update(zip(self._held, student, strict=True))
        results: dict[Column, _Result] = {}
        for route in routes:
            known = route, *map(self._scope.__getitem__, route.names)
            if known not in self._by_route:
                exact = attempt(route, self._scope, like=self._key)
                self._by_route[known] = exact and tuple(map(settle, exact))
            if figures := self._by_route[known]:
                if figures not in self._by_figures:
                    self._by_figures[figures] = _Result(figures, self._key, self._due)
                results[figures] = self._by_figures[figures]
        return results.values()


@lru_cache(maxsize=1024)
def _routes_of(texts: tuple[str, ...], *, is_exact: bool) -> tuple[list[Formula], list[Formula]]:
    """As they stand, and with rounding inside them."""
    paused = [] if is_exact else [each for text in texts for each in with_pauses(text)]
    return list(map(formula, texts)), paused


def _thinned(students: _Students) -> _Students:
    """An even sample, since mixing habits doubles the students at every step."""
    return tuple(students[place * len(students) // _MOST_STUDENTS] for place in range(_MOST_STUDENTS))
