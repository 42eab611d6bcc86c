"""What whoever asks for a question may bring to it: a dataset or a context, figures, and a value to predict at."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from decimal import Decimal
from typing import Any

from question_bank.authoring.record import Draft, FamilyScript
from question_bank.authoring.stories import StoryTold, stories_in
from question_bank.errors import InputError, did_you_mean
from question_bank.model.conventions import USUAL_CONVENTIONS
from question_bank.model.dataset import About, Dataset
from question_bank.model.values import MAX_CELLS, cells
from question_bank.recipes.draw import Redraw
from question_bank.stats import analyse
from question_bank.writing.definitions import GivenFigure, as_value
from question_bank.writing.scope import FileFault, NoValue, Scope

MAX_ROWS = 500


class Wishes:
    def __init__(
        self,
        script: FamilyScript,
        family: str,
        dataset: Dataset | None,
        given: Mapping[str, Any],
        at: float | None,
        about: About | None = None,
        told: Set[str] = frozenset(),
    ):
        self._family, self.about = family, about
        drafts = script.drafts.values()
        if about and not all(draft.data and draft.data.recipe.takes_about for draft in drafts):
            raise InputError(f'The family {family!r} has stories of its own, so it cannot use "about".')
        self.conventions = USUAL_CONVENTIONS
        self.same: Mapping[str, Any] = {}
        """By formula, what the paper's other variants have."""
        self.told = told
        """The stories of the paper's other questions."""
        figures = (name for draft in drafts for name, entry in draft.definitions.items() if entry.is_given)
        known = dict.fromkeys(figures if given else ())
        self.given: dict[str, Any] = {}
        for name, value in given.items():
            if name not in known:
                cure = did_you_mean(name, known) or f" Its givens are: {', '.join(known) or 'none'}."
                raise InputError(f"The family {family!r} has no given {name[:60]!r}.{cure}")
            try:
                self.given[name] = as_value(value)
            except InputError as error:
                raise InputError(f"The given {name!r} cannot be used. {error}") from error
            if len(cells(self.given[name])) > MAX_CELLS:
                raise InputError(f"The given {name!r} may have at most {MAX_CELLS:,} values.")
        drawn_together = next((draft.data.columns for draft in drafts if draft.data and draft.data.columns), ())
        if self.given.keys() & {*drawn_together, "n"} and drawn_together:
            if dataset or not self.given.keys() >= set(drawn_together) or "n" in self.given:
                raise InputError(f"Give {' and '.join(drawn_together)} together, with no n and no dataset.")
            names = {"name": about.quantity, "unit": about.unit} if about else {}
            dataset = Dataset.from_json({n: {"name": n, "values": given[n]} | names for n in drawn_together})
            self.given = {name: value for name, value in self.given.items() if name not in drawn_together}
        self.dataset = dataset
        self.fixed = ({} if at is None else {"at": as_value(at)}) | self.given

    def apply(self, draft: Draft, scope: Scope) -> None:
        """Once the case is known."""
        scope.variables |= draft.file.variable
        if missing := [name for name in self.given if not scope.is_given(name)]:
            raise Redraw(f"{missing[0]} is not given with the other figures")
        if self.dataset:
            self._use_dataset(self.dataset, draft, scope)
        for name, value in list(scope.fixed.items()):
            entry = draft.definitions.get(name)
            if not isinstance(entry, GivenFigure) or type(value) is not tuple:
                continue
            for size in entry.sizes():
                if scope.fixed.get(size, len(value)) != len(value):
                    raise InputError(f"{name} has {len(value)} values, so {size} must be {len(value)}.")
                scope.fixed = {**scope.fixed, size: Decimal(len(value))}

    def _use_dataset(self, dataset: Dataset, draft: Draft, scope: Scope) -> None:
        if not (wanted := draft.columns):
            raise InputError(f"The family {self._family!r} makes its own figures, so it cannot use a dataset.")
        if not dataset.columns.keys() >= set(wanted):
            raise InputError(f"The family {self._family!r} needs a dataset with the columns {' and '.join(wanted)}.")
        if not draft.data:
            scope.fixed = {name: as_value(dataset.columns[name].values) for name in wanted} | self.fixed
            scope.variables |= {name: dataset.columns[name] for name in wanted}
            scope.confounders = dataset.confounders

    def check_story(self, scope: Scope) -> None:
        if self.told and not self.told.isdisjoint(stories_in(scope, self._family)):
            raise StoryTold

    def check_used(self, scope: Scope) -> None:
        if unused := [name for name in self.given if name not in scope]:
            raise Redraw(f"it makes no use of {unused[0]}")

    def refusal(self, failures: Sequence[Redraw]) -> InputError:
        """Why no question could be written."""
        commonest = Counter(map(str, failures)).most_common(1)[0][0]
        failure = next(each for each in failures if str(each) == commonest)
        if self.dataset:
            return InputError(f"This dataset does not suit the question: {self._reason(failure)}.")
        if self.about and not self.fixed:
            return InputError(f"This context does not suit the question: {failure}.")
        if self.fixed:
            return InputError(f"These figures do not suit the question: {failure}.")
        cure = "Check its formula," if isinstance(failure, NoValue) else "Loosen the condition,"
        cure += " or change the ranges that the givens are drawn from."
        return FileFault(f"None of {len(failures)} draws was of use, because {failure}. {cure}", failure.near)

    def _reason(self, failure: Redraw) -> str:
        if not (isinstance(failure, NoValue) and self.dataset and self.dataset.is_pairs):
            return str(failure)
        undefined = analyse(self.dataset.x.values, self.dataset.y.values).undefined
        reason = undefined.get(failure.near) or next(iter(undefined.values()), "it cannot be worked out")
        return f"{failure.near} is undefined, as {reason}"
