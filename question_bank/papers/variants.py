"""The questions of one variant of a plan."""

import hashlib
from contextlib import suppress
from itertools import count

from question_bank.errors import InputError
from question_bank.families.generate import generate
from question_bank.model.question import Question
from question_bank.papers.blueprint import Plan, Slot


def derived_seed(seed: int, *labels: object) -> int:
    """A seed that says nothing about the secret one, or about its siblings."""
    return int.from_bytes(hashlib.sha256(repr((seed, *labels)).encode()).digest()[:16])


def variant(plan: Plan, seed: int, label: str, taken: set[str] | None = None) -> list[Question]:
    """No two questions share fresh data. `taken` collects what has been used, to extend that to a set of variants."""
    taken = set() if taken is None else taken
    return [
        _on_own_data(slot, seed, position) if slot.dataset else _on_fresh_data(slot, seed, (label, position), taken)
        for position, slot in enumerate(plan.slots)
    ]


def _on_own_data(slot: Slot, seed: int, position: int) -> Question:
    """Everyone gets the same question, down to the value to predict at."""
    # The data may not suit what a seed draws, such as two lines to compare. The blueprint has shown that 0 suits.
    with suppress(InputError):
        return generate(slot.family, derived_seed(seed, position), dataset=slot.dataset)
    return generate(slot.family, 0, dataset=slot.dataset)


def _on_fresh_data(slot: Slot, seed: int, place: tuple[str, int], taken: set[str]) -> Question:
    drawn = (generate(slot.family, derived_seed(seed, *place, attempt)) for attempt in count())
    question = next(question for question in drawn if _fingerprint(question) not in taken)
    taken.add(_fingerprint(question))
    return question


def _fingerprint(question: Question) -> str:
    data = question.dataset
    return repr((data.x.values, data.y.values) if data else (question.prompt, question.exhibits, question.parts))
