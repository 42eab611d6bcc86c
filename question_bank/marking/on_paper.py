"""What comes of rounding, to the precision that is asked for, figures that the student did not type."""

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import product
from typing import Any

from question_bank.marking.held import Figure, Held, Outcome, follow
from question_bank.marking.memo import memoised
from question_bank.marking.pauses import HALVES, as_asked, with_pauses
from question_bank.model.formula import formula
from question_bank.model.question import Question
from question_bank.model.rounding import settle, to_decimals, unit
from question_bank.model.steps import Step
from question_bank.model.table_reading import with_readings
from question_bank.model.values import MARKING_ALLOWANCE, TooMuchWork, Values, cells, metered

_Writer = Callable[[Decimal], Decimal]

_MOST_WRITTEN = 10
_MOST_KEPT = 4
_FOR_A_QUESTION = 2 * MARKING_ALLOWANCE
_FOR_A_STEP = MARKING_ALLOWANCE // 10
_PRINTED_PLACES = 3


class OnPaper:
    """The working behind a script: its blank boxes, the steps that have no box, and the pauses within a formula.

    What it finds depends on what the script holds, so it is kept in the script's `memory`.
    """

    def __init__(
        self,
        question: Question,
        values: Values,
        entered: Collection[str],
        held: Callable[[str], list[Held]],
        memory: dict[Hashable, Any],
    ) -> None:
        self._steps = {step.id: step for step in question.steps}
        self._values, self._entered, self._held, self.memory = values, entered, held, memory
        searches = len(self._steps) * (len(question.methods) or 1) * (len(question.conventions) or 1)
        self._allowance = min(_FOR_A_STEP, _FOR_A_QUESTION // searches)

    @memoised
    def outcomes(self, name: str) -> list[Outcome]:
        """What a step may come to, before it is itself rounded."""
        step, size = self._steps[name], len(cells(self._values[name]))
        routes = with_readings(step.routes)
        if not step.exact:
            routes += [paused for text in step.routes for paused in with_pauses(text)]
        carried = {each: self._carried(each) for each in step.inputs}
        made = []
        # Each step has its own allowance, so no box can use up another's, or the one for marking the question.
        with suppress(TooMuchWork), metered(self._allowance):
            for route in routes:
                for place, outcome in enumerate(follow(route, carried.__getitem__)):
                    if len(outcome.figures) == size:
                        made.append((place, outcome))
        # Every route's likeliest result goes before any route's next, since only a few are carried on.
        return [outcome for _, outcome in sorted(made, key=lambda pair: pair[0])]

    @memoised
    def _carried(self, name: str) -> list[Held]:
        """What the script holds for a name and, if it was not typed, what was written down or kept for it."""
        held = self._held(name)
        if name not in self._steps or name in self._entered:
            return held
        step = self._steps[name]
        possible = [
            outcome.figures
            for outcome in self.outcomes(name)
            if not (step.bounds and any(step.bounds.exclude(figure.value) for figure in outcome.figures))
        ]

        def likeliest(writers: Sequence[_Writer], most: int) -> list[Held]:
            written: dict[tuple[Figure, ...], None] = {}
            for figures, write in product(possible, writers):
                written[tuple(Figure.exactly(write(each.value), each.from_error) for each in figures)] = None
                if len(written) == most:
                    break
            return [Held.of(figures, self._values[name]) for figures in written]

        # The student who rounds at every step goes first, and so is never among those left untried.
        written, kept = likeliest(_ways_to_write(step), _MOST_WRITTEN), likeliest([_in_calculator], _MOST_KEPT)
        return list(dict.fromkeys([*written, *held, *kept]))


def _in_calculator(value: Decimal) -> Decimal:
    return value


def _ways_to_write(step: Step) -> list[_Writer]:
    """A critical value may also be copied as its table prints it, such as 2.228."""
    if step.exact:
        return [_in_calculator]
    ways: list[_Writer] = [partial(as_asked, halves) for halves in HALVES]
    is_critical = any(name.endswith("_inverse") for name in formula(step.routes[0]).functions)
    return [*ways, partial(to_decimals, decimals=_PRINTED_PLACES)] if is_critical else ways


def is_written_for(step: Step, entry: Decimal, figure: Figure) -> bool:
    """It must hold to the last place asked for. So many results would otherwise leave few short figures wrong."""
    # A result that is rounded away to 0 has no last place of its own.
    allowed = 0 if step.exact else unit(step.decimals(figure.value or entry))
    return settle(figure.low) - allowed <= entry <= settle(figure.high) + allowed or step.is_within(entry, figure.value)
