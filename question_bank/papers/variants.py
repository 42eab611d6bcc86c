"""The questions of one variant of a plan."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product

from question_bank.authoring.stories import StoryTold
from question_bank.bank import Family
from question_bank.bank.family import remembered
from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.model.dataset import Dataset
from question_bank.model.question import Question
from question_bank.papers.plan import Plan, PlanSlot

_MOST_TRIES, _QUICK_TRIES, _HANDFUL = 30, 30, 8


def derived_seed(seed: int, *labels: object) -> int:
    """A seed that says nothing about the secret one, or about its siblings."""
    return int.from_bytes(hashlib.sha256(repr((seed, *labels)).encode()).digest()[:16])


class Dealer:
    """Makes a plan's variants. No two share fresh data, while their families have more."""

    def __init__(self, plan: Plan, seed: int) -> None:
        self._plan, self._seed = plan, seed
        self._families = list(map(plan.family, plan.slots))
        self._taken: set[str] = set()
        self._places: dict[str, list[int]] = {}
        for place, slot in enumerate(plan.slots):
            self._places.setdefault(slot.family, []).append(place)

    def as_built(self) -> list[Question]:
        """The questions that the paper's builder shows."""
        whole = [whole_as_built(self._plan, place) for place in range(len(self._families))]
        self._taken.update(map(_fingerprint, whole))
        return [slot.fitted(question) for slot, question in zip(self._plan.slots, whole, strict=True)]

    def deal(self, labels: Sequence[str]) -> list[list[Question]]:
        """A variant for each label. It is the same however many are dealt with it.

        They are made family by family, which is a seventh quicker, since the processor keeps running the same code.
        """
        made: dict[tuple[str, int], Question] = {}
        told = {label: set[str]() for label in labels}
        for places in self._places.values():
            for label, place in product(labels, places):
                slot, family = self._plan.slots[place], self._families[place]
                made[label, place] = _question(slot, family, self._seed, (label, place), self._taken, told[label])
        return [[made[label, place] for place in range(len(self._families))] for label in labels]


def variant(plan: Plan, seed: int, label: str) -> list[Question]:
    """No two questions share a scenario or fresh data, while their families have more."""
    return Dealer(plan, seed).deal([label])[0]


def one_question(plan: Plan, seed: int, label: str, place: int) -> Question:
    slot = plan.slots[place]
    return _question(slot, plan.family(slot), seed, (label, place), set(), set())


def _question(
    slot: PlanSlot, family: Family, seed: int, place: tuple[str, int], taken: set[str], told: set[str]
) -> Question:
    if slot.dataset:
        own_seed = derived_seed(seed, place[1]) if slot.seed is None else slot.seed
        return slot.fitted(_on_own_data(family, slot.dataset, own_seed))
    return slot.fitted(_on_fresh_data(family, seed, place, taken, told))


def whole_as_built(plan: Plan, place: int) -> Question:
    """The question that its slot's own seed gives, before any part is dropped."""
    slot = plan.slots[place]
    family, seed = plan.family(slot), slot.seed or 0
    return _on_own_data(family, slot.dataset, seed) if slot.dataset else family.from_seed_on(seed)


@remembered
def repeats_itself(family: Family) -> bool:
    """Whether its figures are fixed, or so few that most of a handful of variants are alike."""
    questions = map(family.from_seed_on, range(_HANDFUL))
    return 2 * len({repr(each.givens or (each.prompt, each.exhibits)) for each in questions}) <= _HANDFUL


def _on_own_data(family: Family, dataset: Dataset, seed: int) -> Question:
    """Everyone gets the same question, down to the value to predict at."""
    # The data may not suit what a seed draws, such as two lines to compare. The blueprint has shown that 0 suits.
    with suppress(InputError):
        return family.generate(seed, dataset=dataset)
    return family.generate(0, dataset=dataset)


def _on_fresh_data(family: Family, seed: int, place: tuple[str, int], taken: set[str], told: set[str]) -> Question:
    seeds = (derived_seed(seed, *place, attempt) for attempt in count())
    # A family with fixed figures, or few, runs out of new ones. It is then asked only once for each variant.
    run_out = f"all of {family.id}"
    for _ in range(1 if run_out in taken else _MOST_TRIES):
        question, stories = _with_a_new_story(family, seeds, told)
        if (fingerprint := _fingerprint(question)) not in taken:
            taken.add(fingerprint)
            break
    else:
        taken.add(run_out)
    told |= stories
    return question


def _with_a_new_story(family: Family, seeds: Iterator[int], told: set[str]) -> tuple[Question, set[str]]:
    # It is quickest to give a seed up as soon as it draws a story that was told.
    for seed in islice(seeds, _QUICK_TRIES):
        with suppress(StoryTold):
            return family.with_stories(seed, told)
    # A family that redraws often meets such a story on nearly every seed, although it may end on another.
    for seed in islice(seeds, _HANDFUL):
        question, stories = family.with_stories(seed)
        if told.isdisjoint(stories):
            return question, stories
    # The paper is longer than the list of stories, so it starts on them again.
    told.clear()
    return family.with_stories(next(seeds))


def _fingerprint(question: Question) -> str:
    """A digest, since a large set keeps 60,000 of them."""
    if data := question.dataset:
        figures = repr([column.values for column in data.columns.values()])
    else:
        givens = [given.value for given in question.givens.values()]
        shown = [block.model_dump_json() for block in question.exhibits]
        asked = [
            (part.label, part.key, [option.text for option in kind_of(part).options(part)]) for part in question.parts
        ]
        figures = repr((question.prompt, givens, shown, asked))
    return hashlib.sha256(figures.encode()).hexdigest()
