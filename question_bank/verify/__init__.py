"""Trying a family on a seed, to find anything that would be unfair, wrong or ugly."""

from collections.abc import Iterator

from question_bank.families.family import find_family
from question_bank.families.generate import issue, write_sheet
from question_bank.model.question import Question
from question_bank.verify.content import data_faults, route_faults, text_faults
from question_bank.verify.fairness import key_faults, rounding_faults, slip_faults


def faults(family_id: str, seed: int) -> list[str]:
    try:
        return list(_faults(family_id, seed))
    except Exception as error:
        # A crash is a fault of this seed like any other, and must not end the run.
        return [f"it raises {error!r}"]


def _faults(family_id: str, seed: int) -> Iterator[str]:
    family = find_family(family_id)
    sheet = write_sheet(family, seed)
    written = issue(family, seed, sheet)
    question = Question.model_validate_json(written.model_dump_json())
    if question != written:
        yield "it changes when it is frozen as JSON"
    yield from data_faults(sheet.drawn)
    for check in (route_faults, text_faults, key_faults, slip_faults, rounding_faults):
        yield from check(question)
