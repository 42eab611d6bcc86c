"""Telling, before a question is written, that its figures make it easier or harder than a paper's other variants."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NoReturn

from question_bank.authoring.record import Draft
from question_bank.recipes.draw import Draw, Redraw
from question_bank.writing.expressions import evaluate
from question_bank.writing.scope import FileFault, Missing, Scope


class _NoDraws(Draw):
    def __init__(self) -> None:
        pass

    def __getattr__(self, name: str) -> NoReturn:
        raise Missing("It has not been drawn yet.")


def is_plainly_unlike(wanted: Mapping[str, Any], draft: Draft, scope: Scope) -> bool:
    """By those formulas under `same` that need no more draws. The scope is left as it was."""
    trial = scope.trial(_NoDraws(), draft.final_definitions)
    for each in draft.file.same:
        with suppress(FileFault, Redraw):
            if each.text in wanted and evaluate(each, trial) != wanted[each.text]:
                return True
    return False
