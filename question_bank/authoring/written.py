"""A finished sheet, and the question that is frozen from it."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from question_bank.authoring.record import Draft
from question_bank.model.blocks import Block
from question_bank.model.conventions import USUAL_CONVENTIONS
from question_bank.model.dataset import Dataset, Variable
from question_bank.model.formula import formula
from question_bank.model.marks import total
from question_bank.model.question import Method, Question, Section
from question_bank.model.steps import Convention, Given, Step, foundations
from question_bank.model.table_reading import distributions_in
from question_bank.model.values import cells
from question_bank.recipes.draw import Redraw
from question_bank.writing.expressions import evaluate, holds, numbers
from question_bank.writing.scope import Missing
from question_bank.writing.sheet import Sheet
from question_bank.writing.steps import in_order

_MOST_MINUTES = 240


@dataclass
class Written:
    draft: Draft
    sheet: Sheet
    prompt: str
    exhibits: tuple[Block, ...]
    minutes: int = 0
    redrawn: list[Redraw] = field(default_factory=list)
    """Why each earlier draw was of no use."""
    conventions: list[Convention] = field(default_factory=list)

    def accept_conventions(self) -> None:
        """Those that are open, and about givens that this question has."""
        scope = self.sheet.scope
        self.conventions = [
            Convention(id=name, label=entry.label, givens=entry.given)
            for name, entry in self.draft.conventions.items()
            if entry.given.keys() <= scope.keys() and (not entry.when or holds(entry.when, scope))
        ]

    def workload(self) -> dict[str, Any]:
        """The value of each formula under `same`, as far as this case has what it needs."""
        found = {}
        for each in self.draft.file.same:
            with suppress(Missing):
                found[each.text] = evaluate(each, self.sheet.scope)
        return found

    def unsuited(self) -> str:
        """Why its dataset makes a poor question, if it does."""
        return next((reason for test, reason in self.draft.file.suits.items() if not holds(test, self.sheet.scope)), "")

    def allow_time(self) -> None:
        file = self.draft.file
        extra = numbers(file.extra_minutes, self.sheet.scope)[0] if file.extra_minutes else 0
        self.minutes = min(file.minutes + max(0, math.ceil(extra)), _MOST_MINUTES)

    def question(self, family: str, topic: str, seed: int | None) -> Question:
        draft, sheet, steps = self.draft, self.sheet, in_order(self.sheet.scope.steps)
        methods = list(dict.fromkeys(part.method for part in sheet.parts if part.method))
        usual = [part for part in sheet.parts if part.method in (None, *methods[:1])]
        used = {name for part in sheet.parts for text in part.formulas for name in formula(text).names}
        shown = (*draft.file.variable, *(draft.data.columns if draft.data else ()))
        # What the file drew only on the way to its givens is not the student's to see.
        kept = used.union(*[step.mentions for step in steps], draft.file.symbols, shown)
        givens = {
            name: Given.of(sheet.symbol(name), value)
            for name, value in list(sheet.scope.items())
            if name in kept and sheet.scope.is_given(name) and isinstance(cells(value)[0], Decimal)
        }
        conventions = [each for each in self.conventions if each.givens.keys() <= givens.keys()]
        at = givens["at"].value if "at" in givens else None
        return Question(
            family=family,
            title=draft.file.title,
            topic=topic,
            seed=seed,
            marks=total([part.marks for part in usual]),
            minutes=self.minutes,
            prompt=self.prompt,
            dataset=self._dataset(givens),
            at=None if isinstance(at, tuple) else at,
            exhibits=self.exhibits,
            sections=tuple(Section(**vars(section)) for section in sheet.sections),
            parts=tuple(usual),
            other_parts=tuple([part for part in sheet.parts if part.method in methods[1:]]),
            methods=tuple(Method(id=name, label=draft.methods.get(name, name)) for name in methods),
            conventions=tuple(conventions if len(conventions) > 1 else ()),
            course=None if sheet.scope.conventions == USUAL_CONVENTIONS else sheet.scope.conventions,
            givens=givens,
            steps=steps,
            tables=self._tables(steps) or None,
        )

    def _tables(self, steps: Sequence[Step]) -> tuple[str, ...]:
        """Those that its boxes need, unless it prints an extract of its own."""
        if not any(distributions_in(formula(step.routes[0])) for step in steps):
            return ()
        rests_on = foundations(steps)
        needed = self.sheet.asked.union(*(rests_on[name] for name in self.sheet.asked))
        looked_up = {name for step in steps if step.id in needed for name in distributions_in(formula(step.routes[0]))}
        printed = (slot.formula for cell in self.sheet.scope.cells for slot in cell.slots)
        return tuple(sorted(looked_up.difference(*map(distributions_in, printed))))

    def _dataset(self, givens: Mapping[str, Given]) -> Dataset | None:
        scope = self.sheet.scope
        if scope.own_data or (self.draft.data and self.draft.data.columns):
            return scope.own_data or scope["data"].dataset
        columns = {
            name: Variable(**names.model_dump(), values=given.value)
            for name, names in self.draft.file.variable.items()
            if (given := givens.get(name)) and isinstance(given.value, tuple)
        }
        return Dataset.of(columns) if len({len(column.values) for column in columns.values()}) == 1 else None
