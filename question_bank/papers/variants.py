"""The questions of one variant of a plan."""

import hashlib
from collections.abc import Iterator
from itertools import count

from question_bank.families.generate import generate
from question_bank.model.question import Question
from question_bank.papers.blueprint import Plan, Slot


def derived_seed(seed: int, *labels: object) -> int:
    """A seed that says nothing about the secret one, or about its siblings."""
    return int.from_bytes(hashlib.sha256(repr((seed, *labels)).encode()).digest()[:16])


def variant(plan: Plan, seed: int, label: str, taken: set[str] | None = None) -> list[Question]:
    """`taken` collects the data that has been used, so that variants made with one set never share any."""
    taken = set() if taken is None else taken
    return [next(_fresh(slot, seed, (label, position), taken)) for position, slot in enumerate(plan.slots)]


def _fresh(slot: Slot, seed: int, place: tuple[str, int], taken: set[str]) -> Iterator[Question]:
    if slot.dataset:
        # The teacher's own data gives everyone the same question, down to the value to predict at.
        yield generate(slot.family, derived_seed(seed, place[1]), dataset=slot.dataset)
    for attempt in count():
        question = generate(slot.family, derived_seed(seed, *place, attempt))
        data = question.dataset
        fingerprint = repr(
            (data.x.values, data.y.values) if data else (question.prompt, question.exhibits, question.parts)
        )
        if fingerprint not in taken:
            taken.add(fingerprint)
            yield question
