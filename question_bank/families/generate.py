"""Issuing a question from a family."""

import secrets

from question_bank.datasets.draw import Draw, Redraw
from question_bank.errors import InputError
from question_bank.families.family import Family, find_family
from question_bank.families.sheet import Sheet
from question_bank.families.stability import swings_when_rounded
from question_bank.model.dataset import Dataset
from question_bank.model.formula import Undefined
from question_bank.model.question import Question

MAX_PAIRS = 500
_MAX_DRAWS = 200


def generate(
    family: str | Family, seed: int | None = None, *, dataset: Dataset | None = None, at: float | None = None
) -> Question:
    """A fresh question, or one on your own `dataset`. Without a `seed`, a secret one is drawn."""
    chosen = find_family(family) if isinstance(family, str) else family
    seed = secrets.randbits(128) if seed is None else seed
    return issue(chosen, seed, write_sheet(chosen, seed, dataset, at))


def issue(chosen: Family, seed: int, sheet: Sheet) -> Question:
    return sheet.question(chosen.id, chosen.title, chosen.topic, seed, chosen.marks, chosen.minutes)


def write_sheet(chosen: Family, seed: int, dataset: Dataset | None = None, at: float | None = None) -> Sheet:
    if seed < 0:
        raise InputError("A seed must be 0 or more.")
    if dataset and not 3 <= dataset.n <= MAX_PAIRS:
        raise InputError(f"A question needs from 3 to {MAX_PAIRS} pairs, and this dataset has {dataset.n}.")
    draw = Draw(seed, chosen.id)
    for _ in range(_MAX_DRAWS):
        sheet = Sheet(draw, dataset, at)
        try:
            chosen.write(sheet)
        except Redraw:
            if dataset is None or sheet.dataset is dataset:
                continue
        except Undefined as reason:
            if dataset is None:
                raise
            raise InputError(f"The family {chosen.id!r} cannot be worked out on this data ({reason}).") from reason
        if dataset and sheet.dataset is not dataset:
            raise InputError(f"The family {chosen.id!r} makes its own figures, so it cannot use a dataset.")
        if dataset or not swings_when_rounded(sheet.workings, sheet.asked):
            return sheet
    raise RuntimeError(f"{chosen.id} found no suitable data for seed {seed}")
