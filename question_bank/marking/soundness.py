"""A question from outside may have been edited into one that cannot be marked."""

import math

from question_bank.errors import InputError
from question_bank.model.formula import Scope, Undefined, cells, formula
from question_bank.model.parts import NumberPart, TextPart
from question_bank.model.question import Question
from question_bank.model.steps import Convention

_NOISE = 1e-9


def check_question(question: Question) -> None:
    """The limits are well above what any family issues. Marking multiplies these sizes together."""
    columns = [given.value if isinstance(given.value, tuple) else (given.value,) for given in question.givens.values()]
    formulas = (len(step.routes) + sum(len(slip.formulas) for slip in step.slips) for step in question.steps)
    for what, size, limit in (
        ("marks", question.marks, 1000),
        ("parts", len(question.all_parts), 5000),
        ("methods", len(question.methods), 4),
        ("conventions", len(question.conventions), 8),
        ("formulas in a step", max(formulas, default=0), 40),
        ("values in a column", max(map(len, columns), default=0), 1000),
    ):
        if size > limit:
            raise InputError(f"A question may have at most {limit:,} {what}.")
    if not all(column and max(map(abs, column)) < 10**309 for column in columns):
        raise InputError("A given of this question is empty or too large.")
    for method in [None, *(method.id for method in question.methods)]:
        if math.fsum(part.marks for part in question.parts_for(method)) - _NOISE > question.marks:
            raise InputError(f"The parts are worth more than the question's {question.marks} marks.")
    for part in question.all_parts:
        if isinstance(part, TextPart):
            shares = part.points.values()
            if min(shares, default=0) <= 0 or sum(shares) - _NOISE > part.marks:
                raise InputError(f"The points of part {part.id!r} must each have a share of its {part.marks:g} marks.")


def checked_values(question: Question, convention: Convention | None) -> Scope:
    try:
        values = question.values(convention)
        for part in question.all_parts:
            if isinstance(part, NumberPart):
                cells(values[part.step])[part.cell]
            elif isinstance(part, TextPart):
                for text in part.figures.values():
                    formula(text)(values)
    except (Undefined, IndexError) as error:
        raise InputError(f"This question cannot be worked out from its own figures ({error}).") from error
    return values
