"""The givens and steps of a question that is being written, with their values."""

from collections.abc import Sequence
from decimal import Decimal

from question_bank.families.common.library import LIBRARY
from question_bank.marking.tolerance import agrees, attempt, from_rounded_keys, is_near, stays_close
from question_bank.model.formula import Column, Undefined, Value, cells, formula
from question_bank.model.rounding import decimals_for, to_decimals, unit
from question_bank.model.steps import Given, Slip, Step

_WIDEST_UNIT = unit(2)


class Workings:
    """Naming a step brings in the steps that it rests on. A route that needs something not to be had is left out."""

    def __init__(self) -> None:
        self.givens: dict[str, Given] = {}
        self.steps: dict[str, Step] = {}
        self.values: dict[str, Value] = {}
        self._declared = dict(LIBRARY)
        self._evaluated: dict[str, Value] = {}
        self._under_way: set[str] = set()

    def give(self, name: str, symbol: str, value: float | Sequence[float]) -> None:
        self.givens[name] = Given(symbol=symbol, value=tuple(value) if isinstance(value, Sequence) else value)
        self.values[name] = self.givens[name].exact()
        self._evaluated.clear()

    def declare(self, *steps: Step) -> None:
        """Adds a family's own steps, or its own versions of the library's."""
        self._declared |= {step.id: step for step in steps}

    def value(self, name: str) -> Value:
        if not self._obtain(name):
            raise Undefined(name)
        return self.values[name]

    def evaluate(self, text: str) -> Value:
        if text not in self._evaluated:
            self._evaluated[text] = formula(text)({name: self.value(name) for name in formula(text).names})
        return self._evaluated[text]

    def ask(self, name: str) -> Step:
        """The step with the slips that can be told from its key on this data."""
        self.value(name)
        if not self.steps[name].slips:
            slips = self._telling_slips(self.steps[name])
            self.steps[name] = self.steps[name].model_copy(update={"slips": slips})
        return self.steps[name]

    def in_order(self) -> tuple[Step, ...]:
        """Each step after all that its routes and slips use."""
        ordered: dict[str, Step] = {}

        def place(name: str) -> None:
            if name in self.steps and name not in ordered:
                step = self.steps[name]
                for text in (*step.routes, *(text for slip in step.slips for text in slip.formulas)):
                    for needed in formula(text).names:
                        place(needed)
                ordered[name] = step

        for name in self.steps:
            place(name)
        return tuple(ordered.values())

    def _obtain(self, name: str) -> bool:
        if name in self.values:
            return True
        if name not in self._declared or name in self._under_way:
            return False
        step = self._declared[name]
        self._under_way.add(name)
        routes = tuple(filter(self._can_work, step.routes))
        self._under_way.remove(name)
        if not routes:
            return False
        try:
            self.values[name] = formula(routes[0])(self.values)
        except Undefined:
            return False
        self.steps[name] = step.model_copy(update={"routes": routes, "slips": ()})
        return True

    def _can_work(self, text: str) -> bool:
        names = formula(text).names
        return all(map(self.values.__contains__, names)) or all(map(self._obtain, names))

    def _telling_slips(self, step: Step) -> tuple[Slip, ...]:
        kept, seen = [], list[Column]()
        for slip in self._declared[step.id].slips:
            formulas = []
            for text in slip.formulas:
                result = attempt(formula(text), self.values) if self._can_work(text) else None
                if result and not any(_look_alike(result, earlier) for earlier in seen):
                    seen.append(result)
                    if not all(self._passes(step, cell, value) for cell, value in enumerate(result)):
                        formulas.append(text)
            if formulas:
                whole = len(formulas) == len(slip.formulas)
                kept.append(slip if whole else slip.model_copy(update={"formulas": tuple(formulas)}))
        return tuple(kept)

    def _passes(self, step: Step, cell: int, value: Decimal) -> bool:
        key = cells(self.values[step.id])[cell]
        if step.exact:
            return value == key
        if not is_near(value, key, key):
            return False
        entry = to_decimals(value, step.decimals(value))
        rounded = (result[cell] for result in from_rounded_keys(step, self.values, [*self.steps]))
        points = [key, *(point for point in rounded if stays_close(point, key))]
        return any(agrees(entry, point, point, step.decimals(key), step.figures) for point in points)


def _look_alike(first: Column, second: Column) -> bool:
    """Within a unit in the last place, so that a typed figure could be either."""
    return all(
        abs(a - b) <= _WIDEST_UNIT and abs(a - b) <= unit(min(decimals_for(a), decimals_for(b)))
        for a, b in zip(first, second, strict=True)
    )
