"""Scripts of students who work on faithfully from whatever they wrote."""

from contextlib import suppress

from question_bank import list_families, mark
from question_bank.model.formula import formula
from question_bank.model.rounding import decimal, to_decimals
from question_bank.model.values import Undefined, cells
from tests.examples import issued

WITH_NUMBERS = [f.id for f in list_families() if any(part.kind == "number" for part in issued(f.id, 0).parts)]


def worked(question, write=None, **changed):
    """`changed` replaces givens or steps. `write` rounds each inexact box, in place of the usual precision."""
    boxes = [part for part in question.parts if part.kind == "number"]
    changed = {
        name: tuple(map(decimal, v)) if isinstance(v, tuple | list) else decimal(v) for name, v in changed.items()
    }
    held, written = question.values() | changed, {}
    for step in question.steps:
        with suppress(Undefined):
            held[step.id] = changed[step.id] if step.id in changed else formula(step.routes[0])(held)
        if any(box.step == step.id for box in boxes):
            value = held[step.id]
            figures = (write(v) if write and not step.exact else to_decimals(v, step.decimals(v)) for v in cells(value))
            written[step.id] = tuple(figures)
            held[step.id] = written[step.id] if isinstance(value, tuple) else written[step.id][0]
    return {box.id: f"{written[box.step][box.cell]:f}" for box in boxes}


def lost(question, answers):
    """The result of each box that was filled in and lost its marks."""
    return {name: part for name, part in mark(question, answers).parts.items() if name in answers and not part.score}
