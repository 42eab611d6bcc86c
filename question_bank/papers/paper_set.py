"""A set of variants, and its cover."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import BinaryIO, Literal

from question_bank.model.question import Question
from question_bank.model.record import Record
from question_bank.papers.plan import Plan
from question_bank.papers.variants import as_built, derived_seed, variant

FORMATS = {"pdf": "PDF papers and mark schemes", "moodle": "Moodle quizzes", "qti": "Canvas QTI 1.2"}
MAX_VARIANTS = 1000
_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"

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


def variants(plan: Plan, seed: int) -> Iterator[Variant]:
    """As many as are wanted. No two share a code or a dataset."""
    codes: set[str] = set()
    taken: set[str] = set()
    families = list(map(plan.family, plan.slots))
    for place in count():
        digits = derived_seed(seed, "code", place)
        code = "".join(_UNMISTAKABLE[digits // 31**power % 31] for power in range(4))
        if code not in codes:
            codes.add(code)
            if place == 0 and all(slot.seed is not None for slot in plan.slots):
                yield Variant(code, [as_built(plan, at, taken) for at in range(len(plan.slots))])
            else:
                yield Variant(code, variant(plan, seed, code, taken, families))
