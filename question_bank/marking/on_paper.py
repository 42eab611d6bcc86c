"""What comes of rounding, to the precision that is asked for, figures that the student did not type."""

from collections.abc import Callable, Collection, Hashable, Mapping
from decimal import Decimal
from itertools import islice, takewhile
from typing import Any

from question_bank.marking.held import Figure, Held, Outcome, follow
from question_bank.marking.memo import memoised
from question_bank.marking.pauses import HALVES, as_asked, with_pauses
from question_bank.model.rounding import settle, unit
from question_bank.model.steps import Step
from question_bank.model.table_reading import with_readings
from question_bank.model.values import MARKING_ALLOWANCE, Values, cells, work_left

_MOST_CARRIED = 10
_RESERVE = MARKING_ALLOWANCE * 9 // 10
"""The search stops when only this much work is left, which leaves a long question enough to be marked."""


class OnPaper:
    """The working behind a script: its blank boxes, the steps that have no box, and the pauses within a formula."""

    def __init__(
        self, steps: Mapping[str, Step], values: Values, entered: Collection[str], held: Callable[[str], list[Held]]
    ) -> None:
        self._steps, self._values, self._entered, self._held = steps, values, entered, held
        self.memory: dict[Hashable, Any] = {}

    def outcomes(self, name: str) -> list[Outcome]:
        """What a step may come to, before it is itself rounded."""
        step, size = self._steps[name], len(cells(self._values[name]))
        routes = with_readings(step.routes)
        if not step.exact:
            routes += [paused for text in step.routes for paused in with_pauses(text)]
        made = (outcome for route in routes for outcome in follow(route, self._carried))
        return [each for each in takewhile(lambda _: work_left() > _RESERVE, made) if len(each.figures) == size]

    @memoised
    def _carried(self, name: str) -> list[Held]:
        """What the script holds for a name and, if it was not typed, what would have been written down for it."""
        held = self._held(name)
        if name not in self._steps or name in self._entered:
            return held
        step = self._steps[name]
        written = dict.fromkeys(
            tuple(
                Figure.exactly(figure.value if step.exact else as_asked(halves, figure.value), figure.from_error)
                for figure in outcome.figures
            )
            for outcome in self.outcomes(name)
            if not (step.bounds and any(step.bounds.exclude(figure.value) for figure in outcome.figures))
            for halves in HALVES
        )
        # They go first, so that the student who rounds at every step is never among those left untried.
        likeliest = (Held.of(figures, self._values[name]) for figures in islice(written, _MOST_CARRIED))
        return list(dict.fromkeys([*likeliest, *held]))


def is_written_for(step: Step, entry: Decimal, figure: Figure) -> bool:
    """It must hold to the last place asked for. So many results would otherwise leave few short figures wrong."""
    allowed = 0 if step.exact else unit(step.decimals(figure.value))
    return settle(figure.low) - allowed <= entry <= settle(figure.high) + allowed or step.is_within(entry, figure.value)
