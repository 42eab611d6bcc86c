"""Every result that honest working reaches, by any route and any usual way of rounding."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import NamedTuple

from question_bank.marking.pauses import with_pauses
from question_bank.marking.tolerance import from_tables, stays_close
from question_bank.model.formula import Formula, attempt, formula
from question_bank.model.question import Question
from question_bank.model.rounding import ROOMY, settle, to_figures, unit
from question_bank.model.steps import Step
from question_bank.model.values import Column, Value, Values, cells, shaped

_MOST_STUDENTS = 120
_HALF_UP = (ROUND_HALF_UP,)


@dataclass(frozen=True, eq=False, slots=True)
class Rounding:
    places: Callable[[int, Decimal], int]
    """From the decimals that are due, and the figure."""
    way: str = ROUND_HALF_UP

    def of(self, figure: Decimal, due: int) -> Decimal:
        """Of a settled figure. One that does not change is given back itself, since a new one is slow to hash."""
        rounded = figure.quantize(unit(self.places(due, figure)), self.way, ROOMY)
        return figure if rounded == figure else rounded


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
    written: set[Column]
    """As they are then rounded."""


_NEAREST = Rounding(lambda due, _: due)
_ALL_ALIKE = (
    # The marker takes two decimals, or as many more as keep two figures. So 0.096 may be 0.10.
    Rounding(lambda _, figure: max(2, 1 - to_figures(figure, 1).adjusted())),
    Rounding(lambda _, figure: max(3, 1 - figure.adjusted())),
    Rounding(lambda _, figure: max(4, 1 - figure.adjusted())),
    Rounding(lambda _, figure: 2 - figure.adjusted()),
    Rounding(lambda _, figure: 3 - figure.adjusted()),
)
_HABITS = (
    Habit((Rounding(lambda due, _: due, ROUND_DOWN),)),
    Habit((Rounding(lambda due, _: due + 1),)),
    Habit((Rounding(lambda due, _: due + 2),)),
    Habit((_NEAREST, None)),
    *(Habit((_NEAREST,), everywhere, pauses=True) for everywhere in (False, True)),
    *(Habit((each,), everywhere) for each in _ALL_ALIKE for everywhere in (False, True)),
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


class _Result:
    """What a step comes to from some inputs. It is rounded in each way only once."""

    def __init__(self, figures: Column, key: Value, due: Sequence[int]) -> None:
        self.figures, self._key, self._due = figures, key, due
        self.is_close = all(map(stays_close, figures, cells(key)))
        self._rounded: dict[Rounding | None, Value] = {None: shaped(figures, key)}

    def rounded(self, rounding: Rounding | None) -> Value:
        if rounding and rounding not in self._rounded:
            if isinstance(self._key, tuple):
                self._rounded[rounding] = shaped(list(map(rounding.of, self.figures, self._due)), self._key)
            else:
                self._rounded[rounding] = rounding.of(self.figures[0], self._due[0])
        return self._rounded[rounding]


class _Working:
    """One step for every student. Most have the same inputs, so each result is worked out once."""

    def __init__(
        self, step: Step, keys: Values, held: Sequence[str], still_needed: Container[str], in_box: Reached | None
    ) -> None:
        self._keys, self._key, self._in_box, self._held = keys, keys[step.id], in_box, held
        self._due = [step.decimals(each) for each in cells(self._key)]
        self._kept = [place for place, name in enumerate(held) if name in still_needed]
        self._is_needed = step.id in still_needed
        self._routes = list(map(formula, step.routes))
        self._paused = [] if step.exact else [each for text in step.routes for each in with_pauses(text, _HALF_UP)]
        self._used = [place for place, name in enumerate(held) if name in step.inputs]
        self._by_students: dict[tuple[_Students, bool], list[tuple[_Held, _Result]]] = {}
        self._by_inputs: dict[tuple[_Held, bool], list[_Result]] = {}
        self._by_route: dict[tuple[Formula, _Held], Column | None] = {}
        self._by_figures: dict[Column, _Result] = {}

    def carry_on(self, habit: Habit, students: _Students) -> _Students:
        outcomes, in_box = self._outcomes(students, habit.pauses and bool(self._paused)), self._in_box
        if not outcomes:
            return tuple(map(self._from_the_key, students))
        if in_box:
            for _, result in outcomes:
                # As in the marker, rounding that no box shows may move a result only so far, unless it is as asked.
                if result.is_close or habit.pauses or not habit.rounds_unasked_steps:
                    in_box.results.add(result.figures)
                    in_box.written.add(cells(result.rounded(habit.roundings[0])))
        after: dict[_Held, None] = {}
        roundings = habit.roundings if in_box or habit.rounds_unasked_steps else (None,)
        for kept, result in outcomes:
            if self._is_needed:
                for rounding in roundings:
                    after[*kept, result.rounded(rounding)] = None
            else:
                after[kept] = None
        return _thinned(tuple(after))

    def _outcomes(self, students: _Students, pauses: bool) -> list[tuple[_Held, _Result]]:
        """What each student keeps, with each result that they can get. Habits often have the same students."""
        if (outcomes := self._by_students.get((students, pauses))) is None:
            outcomes = self._by_students[students, pauses] = []
            for student in students:
                kept = tuple(map(student.__getitem__, self._kept))
                for result in self._results(tuple(map(student.__getitem__, self._used)), pauses):
                    outcomes.append((kept, result))
        return outcomes

    def _from_the_key(self, student: _Held) -> _Held:
        """How students go on if none of them gets a result."""
        kept = tuple(student[place] for place in self._kept)
        return (*kept, self._key) if self._is_needed else kept

    def _results(self, inputs: _Held, pauses: bool) -> list[_Result]:
        """By every route."""
        if (results := self._by_inputs.get((inputs, pauses))) is None:
            scope = {**self._keys, **{self._held[place]: each for place, each in zip(self._used, inputs, strict=True)}}
            routes = self._routes + self._paused if pauses else self._routes
            found = dict.fromkeys([self._worked(route, scope) for route in routes])
            results = self._by_inputs[inputs, pauses] = [self._result(figures) for figures in found if figures]
        return results

    def _worked(self, route: Formula, scope: Values) -> Column | None:
        known = route, tuple([scope[name] for name in route.names if name in self._held])
        if known not in self._by_route:
            exact = attempt(route, scope, like=self._key)
            self._by_route[known] = exact and tuple(map(settle, exact))
        return self._by_route[known]

    def _result(self, figures: Column) -> _Result:
        if figures not in self._by_figures:
            self._by_figures[figures] = _Result(figures, self._key, self._due)
        return self._by_figures[figures]


def _thinned(students: _Students) -> _Students:
    """An even sample, since mixing habits doubles the students at every step."""
    if len(students) <= _MOST_STUDENTS:
        return students
    return tuple(students[place * len(students) // _MOST_STUDENTS] for place in range(_MOST_STUDENTS))
