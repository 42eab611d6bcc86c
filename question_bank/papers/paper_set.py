"""A set of variants, and its cover."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import BinaryIO, Literal, TypeVar

from question_bank.model.question import Question
from question_bank.model.record import Record
from question_bank.papers.plan import Plan
from question_bank.papers.variants import Dealer, derived_seed

FORMATS = {"pdf": "PDF papers and mark schemes", "moodle": "Moodle quizzes", "qti": "Canvas QTI 1.2"}
MAX_VARIANTS = 1000
_QUESTIONS_AT_ONCE = 220
_USUAL_DATA_ROWS, _DATA_ROWS_A_QUESTION = 24, 80
_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"

T = TypeVar("T")
NewFile = Callable[[str], BinaryIO]
"""Opens the file of this name, for writing."""
OnProgress = Callable[[int], None]
"""Told how many more variants have been done."""


class Cover(Record):
    title: str
    institution: str = ""
    minutes: int
    seed: int
    page_size: Literal["a4", "letter"] = "a4"
    formula_sheet: bool = False


@dataclass(frozen=True)
class Variant:
    code: str
    questions: Sequence[Question]
    name: str = ""
    number: str = ""

    @property
    def size(self) -> int:
        """In questions, of which one on a long dataset takes the memory and time of several."""
        lengths = (each.dataset.n for each in self.questions if each.dataset)
        return len(self.questions) + sum(math.ceil((n - _USUAL_DATA_ROWS) / _DATA_ROWS_A_QUESTION) for n in lengths)

    @property
    def at_once(self) -> int:
        """How many variants like it to work on together."""
        return max(1, _QUESTIONS_AT_ONCE // self.size)


def variants(plan: Plan, seed: int, wanted: int) -> Iterator[Variant]:
    """No two share a code or a dataset. A larger set with the same seed starts with the same ones."""
    dealer, codes = Dealer(plan, seed), islice(_codes(seed), wanted)
    code, is_built = next(codes), all(slot.seed is not None for slot in plan.slots)
    first = Variant(code, dealer.as_built() if is_built else dealer.deal([code])[0])
    yield first
    while batch := list(islice(codes, first.at_once)):
        yield from map(Variant, batch, dealer.deal(batch))


def batches(variants: Iterator[Variant]) -> Iterator[list[Variant]]:
    """As many at a time as are worked on together."""
    for first in variants:
        yield [first, *islice(variants, first.at_once - 1)]


def by_question(batch: Sequence[Variant], work: Callable[[Question], T]) -> list[tuple[T, ...]]:
    """What `work` gives for each question of each variant.

    It goes through every variant's first question, then every second one, and so on. That is quicker than variant by
    variant, since the processor keeps running the same code.
    """
    alike = zip(*(variant.questions for variant in batch), strict=True)
    return list(zip(*[list(map(work, questions)) for questions in alike], strict=True))


def _codes(seed: int) -> Iterator[str]:
    used: set[str] = set()
    for place in count():
        digits = derived_seed(seed, "code", place)
        code = "".join(_UNMISTAKABLE[digits // 31**power % 31] for power in range(4))
        if code not in used:
            used.add(code)
            yield code
