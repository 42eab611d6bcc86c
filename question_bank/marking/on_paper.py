"""What comes of rounding figures that the student did not type.

Whole students are followed through the blank working, each with one value for each step. Mixing the values of
different students would give figures that nobody gets, which credit guesses and crowd out honest work.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import NamedTuple

from question_bank.marking.habits import KEEPING, NO_HABIT, Habits, Student, Writer, ways_to_work, ways_to_write
from question_bank.marking.held import Figure, Held, follow
from question_bank.marking.roundings import ALL_ALIKE, AS_ASKED, CUT_SHORT, LONGER, Rounding
from question_bank.model.formula import formula
from question_bank.model.question import Question
from question_bank.model.rounding import settle, unit
from question_bank.model.steps import Step
from question_bank.model.values import MARKING_ALLOWANCE, TooMuchWork, Values, cells, charge, metered, work_left

Figures = tuple[Figure, ...]
"""A step's result, cell by cell."""

_MOST_STUDENTS = 60
_WIPED_OUT = Decimal("0.03")
"""A way to work a blank step wipes it out if it lands this much further off, as a share, than the student's best way.

Σx² − nx̄² does so when x̄ is large and rounded. Mixtures of such ways would reach nearly every figure near the key.
"""
_RECOGNISABLE = Decimal("0.1")
_FOR_A_QUESTION = 2 * MARKING_ALLOWANCE
_FOR_A_STEP = MARKING_ALLOWANCE // 10

_Sheet = tuple[tuple[str, Held], ...]
"""The blank steps that a student is still to use, with their values."""


class _Carried(NamedTuple):
    """A value that is written down or kept for a blank step."""

    value: Held
    habits: Habits
    drift: Decimal
    """How far earlier rounding had moved the result that it comes from."""


class OnPaper:
    """The working behind one step: blank boxes, steps that have no box, and the pauses within a formula."""

    def __init__(
        self,
        question: Question,
        step: Step,
        values: Values,
        entered: Collection[str],
        held: Callable[[str], list[Held]],
    ) -> None:
        self._step, self._values = step, values
        self._blank = _blank_before(step, question.steps, entered)
        self._held = {name: held(name) for each in (*self._blank, step) for name in each.inputs}
        self._is_shown = _has_a_typed_route(step, entered, {each.id for each in self._blank})
        searches = len(question.steps) * (len(question.methods) or 1) * (len(question.conventions) or 1)
        self._results = self._search(min(_FOR_A_STEP, _FOR_A_QUESTION // searches))

    def sources(self, cell: int, entry: Decimal) -> list[Figure]:
        """What a cell of the step may have come to, if the entry was then written for it."""
        figures = dict.fromkeys((result[cell], rounding) for result, rounding in self._results)
        return list(dict.fromkeys(each for each, way in figures if _is_written_for(self._step, entry, each, way)))

    def _search(self, allowance: int) -> list[tuple[Figures, Rounding]]:
        """What the step may come to, and how that student would then round it."""
        found = []
        made: dict[tuple[str, _Sheet], list[Figures]] = {}
        # Each step has its own allowance, so no box can use up another's, or the one for marking the question.
        with suppress(TooMuchWork), metered(allowance):
            for rounding, sheets in self._students():
                for sheet, route in ((sheet, route) for sheet in sheets for route in self._step.routes):
                    inputs = _only(formula(route).names, sheet)
                    if (route, inputs) not in made:
                        made[route, inputs] = [figures for figures, _ in self._worked(self._step, route, inputs)]
                    found += [(figures, rounding) for figures in made[route, inputs]]
        return found

    def _students(self) -> Iterator[tuple[Rounding, Iterable[_Sheet]]]:
        """The likeliest come first, since a long table may use up the allowance."""
        # These are too few to credit many guesses, so they are followed even where a figure is wiped out.
        yield AS_ASKED, self._steady_sheets(AS_ASKED)
        yield AS_ASKED, self._likeliest_sheets()
        if self._is_shown:
            return
        yield AS_ASKED, filter(self._is_sound, self._steady_sheets(AS_ASKED, uses_ans=True))
        for rounding in (*ALL_ALIKE, *LONGER, CUT_SHORT):
            yield rounding, filter(self._is_sound, self._steady_sheets(rounding))

    def _steady_sheets(self, rounding: Rounding, *, uses_ans: bool = False) -> Iterator[_Sheet]:
        """Of students who round each step in one way and nothing else, by first routes, by second routes and so on.

        One who `uses_ans` takes the latest result from the calculator, and earlier ones from the page.
        """
        for place in range(max((len(step.routes) for step in self._blank), default=0)):
            on_page: _Sheet = ()
            sheet = on_page
            for step in self._blank:
                route, like = step.routes[place if place < len(step.routes) else 0], self._values[step.id]
                for figures, _ in islice(self._worked(step, route, sheet), 1):
                    written = figures if step.exact else _written(figures, partial(_by, rounding, step))
                    sheet = (*on_page, (step.id, Held.of(figures if uses_ans else written, like)))
                    on_page += ((step.id, Held.of(written, like)),)
            yield sheet

    def _is_sound(self, sheet: _Sheet) -> bool:
        """Whether rounding has left every figure recognisable."""
        return all(self._drift(name, cells(held.value)) <= _RECOGNISABLE for name, held in sheet)

    def _likeliest_sheets(self) -> Iterator[_Sheet]:
        """Of students with any habits and routes."""
        students: dict[_Sheet, Student] = {(): Student()}
        for place, step in enumerate(self._blank, 1):
            needed = self._step.inputs.union(*(later.inputs for later in self._blank[place:]))
            students = self._after(step, students, needed)
        yield from students

    def _after(self, step: Step, students: Mapping[_Sheet, Student], needed: Collection[str]) -> dict[_Sheet, Student]:
        """The likeliest students, once each has worked a blank step in every way that does not wipe it out."""
        after: dict[_Sheet, Student] = {}
        known: dict[tuple[str, _Sheet], list[_Carried]] = {}
        # On a long table, fewer students are followed to the end rather than all of them halfway.
        for_later_steps = work_left() / 2
        for sheet, student in students.items():
            choices = []
            for route in step.routes:
                inputs = _only(formula(route).names, sheet)
                if (route, inputs) not in known:
                    known[route, inputs] = self._carried(step, route, inputs)
                choices += known[route, inputs]
            charge(len(sheet) * len(choices))
            kept, least = _only(needed, sheet), min((each.drift for each in choices), default=0)
            for value, habits, drift in choices:
                if drift <= least + _WIPED_OUT:
                    longer, going_on = (*kept, (step.id, value)), student.going_on(habits)
                    after[longer] = going_on.merged(after.get(longer, going_on))
            if work_left() < for_later_steps:
                break
        return dict(sorted(after.items(), key=lambda pair: pair[1].changes)[:_MOST_STUDENTS])

    def _carried(self, step: Step, route: str, inputs: _Sheet) -> list[_Carried]:
        """What may be written down or kept after working one route."""
        results: dict[Figures, Habits] = {}
        for figures, habits in self._worked(step, route, inputs):
            if not _is_impossible(step, figures):
                results[figures] = habits | results.get(figures, NO_HABIT)
        carried, writers = [], ways_to_write(step)
        for figures, habits in results.items():
            drift = self._drift(step.id, [figure.value for figure in figures])
            ways: dict[Figures, Habits] = {}
            for write, writing in writers.items():
                written = _written(figures, write)
                ways[written] = writing | ways.get(written, NO_HABIT)
            ways[figures] = KEEPING | ways.get(figures, NO_HABIT)
            carried += [_Carried(Held.of(way, self._values[step.id]), habits & fit, drift) for way, fit in ways.items()]
        return carried

    def _drift(self, name: str, result: Sequence[Decimal]) -> Decimal:
        """How far rounding has moved a blank step from the nearest value that it could have had without."""
        return min(_share_off(result, cells(unrounded.value)) for unrounded in self._held[name])

    def _worked(self, step: Step, route: str, inputs: _Sheet) -> Iterator[tuple[Figures, Habits]]:
        held = self._held | {name: [value] for name, value in inputs}
        size = len(cells(self._values[step.id]))
        for way, habits in ways_to_work(route, exact=step.exact).items():
            for place, outcome in enumerate(follow(way, held.__getitem__)):
                if len(outcome.figures) == size:
                    # Most students go on from their entries as they typed them, which comes first.
                    yield tuple(outcome.figures), NO_HABIT if place else habits


def _blank_before(step: Step, steps: Sequence[Step], entered: Collection[str]) -> list[Step]:
    """Those that lead to a step from the givens or from what was typed, in order of working."""
    blank, needed = [], set(step.inputs)
    for earlier in reversed(steps):
        if earlier.id in needed and earlier.id not in entered:
            blank.append(earlier)
            needed |= earlier.inputs
    return blank[::-1]


def _has_a_typed_route(step: Step, entered: Collection[str], blank: set[str]) -> bool:
    """Whether the student has shown all the working that one of its formulas needs."""
    inputs = (set(formula(route).names) for route in step.routes)
    return any(names.isdisjoint(blank) and not names.isdisjoint(entered) for names in inputs)


def _only(names: Collection[str], sheet: _Sheet) -> _Sheet:
    return tuple(line for line in sheet if line[0] in names)


def _written(figures: Figures, write: Writer) -> Figures:
    return tuple(Figure.exactly(write(each.value), each.from_error) for each in figures)


def _by(rounding: Rounding, step: Step, value: Decimal) -> Decimal:
    return value if step.exact else rounding.of(settle(value), step.decimals(value))


def _is_impossible(step: Step, figures: Figures) -> bool:
    """By rounding alone. What follows from a slip is carried on whatever it is."""
    return any(step.bounds and step.bounds.exclude(each.value) and not each.from_error for each in figures)


def _share_off(result: Sequence[Decimal], due: Sequence[Decimal]) -> Decimal:
    """As a share of the largest cell, since a residual may be near zero."""
    return max(abs(figure - each) for figure, each in zip(result, due, strict=True)) / (max(map(abs, due)) or 1)


def _is_written_for(step: Step, entry: Decimal, figure: Figure, rounding: Rounding) -> bool:
    """It must be the student's own rounding of it, or hold to the last place asked for.

    So many results would otherwise leave few short figures wrong.
    """
    # A result that is rounded away to 0 has no last place of its own.
    allowed = 0 if step.exact else unit(step.decimals(figure.value or entry))
    is_near = settle(figure.low) - allowed <= entry <= settle(figure.high) + allowed
    return is_near or step.is_within(entry, figure.value) or entry == _by(rounding, step, figure.value)
