"""What the editor says beside each box: its mistake, or what it comes to for one student."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

import tomlkit

from question_bank import InputError, Question, built_in, mark
from question_bank.authoring.inheriting import tables_in
from question_bank.model.blocks import Working
from question_bank.model.markup import literal
from question_bank.model.rounding import in_full, in_quarters, to_figures
from question_bank.model.values import MARKING_ALLOWANCE, Rows, cells, metered
from question_bank.recipes.draw import Redraw
from question_bank.render.working import worked_line
from question_bank.toml_file import parse
from question_bank.writing.expressions import evaluate, expression
from question_bank.writing.scope import Scope
from question_bank.writing.wording import wording
from quizapp.authoring.editor.controls import NEEDED, Box, Group, Note
from quizapp.authoring.editor.faults import box_at_fault, in_form_words, without_place
from quizapp.authoring.editor.layout import form_for
from quizapp.authoring.editor.names import names_in

_MOST_VALUES = 12


class Remark(NamedTuple):
    text: str
    """As markup."""
    tone: str = ""


@dataclass
class Notes:
    by_box: dict[str, Remark] = field(default_factory=dict)
    overall: Remark | None = None
    first_fault: str = ""
    """The id of a box."""


def notes_on(source: str, family_id: str, sent: Mapping[str, str], seed: int = 0) -> Notes:
    raw, notes = parse(source, "file"), Notes()
    boxes = form_for(raw, {}).every_box
    unfinished = [box for box in boxes if box.problem]
    try:
        question, written = built_in().unchecked_family(family_id, _finished_part_of(source)).write(seed)
    except InputError as error:
        said, culprit = in_form_words(error), box_at_fault(boxes, error)
        notes.overall = Remark(literal(said), "unreadable")
        # What is half typed was left out, and is not a mistake in whatever uses it.
        lacks_what_is_unfinished = bool(unfinished) and any(
            re.search(f"Nothing is called “{re.escape(name)}[”.]", said) for name in names_in(raw)
        )
        if culprit and not lacks_what_is_unfinished:
            notes.by_box[culprit.id] = notes.overall = Remark(literal(without_place(said)), "unreadable")
            notes.first_fault = culprit.id
    else:
        with metered(MARKING_ALLOWANCE):
            for box in (each for each in boxes if not each.problem):
                with suppress(ValueError, Redraw, ArithmeticError):
                    notes.by_box[box.id] = _remark(box, question, written.sheet.scope, sent.get(box.id, ""))
    for box in unfinished:
        notes.by_box[box.id] = Remark(literal(box.problem), "warning" if box.problem == NEEDED else "unreadable")
    if unfinished and not notes.first_fault:
        notes.overall = Remark(f"Boxes to finish: {len(unfinished)}.", "warning")
        notes.first_fault = unfinished[0].id
    return notes


def _finished_part_of(source: str) -> str:
    """Without what is half typed, and with a stand-in for what it lacks, so that the rest can show its values."""
    raw = parse(source, "file")
    # From the end, so that no removal shifts the place of the next.
    for group in reversed(list(form_for(raw, {}).walk())):
        if group.remove and not group.is_section and _is_unfinished(group):
            group.remove.do()
    raw["section"] = [
        *tables_in(raw, "section"),
        {"ask": "", "part": [{"name": "stand_in", "formula": "1", "marks": 1}]},
    ]
    return tomlkit.dumps({"title": raw.pop("title", "") or "Untitled"} | raw)


def _is_unfinished(group: Group) -> bool:
    kept = (inner for inner in group.groups if not inner.remove)
    return any(box.problem for box in (*group.boxes, *group.more)) or any(map(_is_unfinished, kept))


def _remark(box: Box, question: Question, scope: Scope, typed: str) -> Remark:
    if box.note is Note.TRIAL and typed.strip():
        return _marked(question, box.about, typed)
    if box.note is Note.TEXT and isinstance(box.held, str) and re.search(r"(?<!\\)[{$]", box.held):
        return Remark(wording(box.held).fill(scope))
    if box.note is Note.FORMULA and isinstance(box.held, str):
        return Remark(f"This gives {_figures(evaluate(expression(box.held), scope))}")
    if box.note is Note.NAMED and box.about in scope.definitions:
        return Remark(_value_in_words(box, question, scope[box.about]))
    return Remark("")


def _value_in_words(box: Box, question: Question, value: Any) -> str:
    """A step's line of working, or a figure's value if its box does not already show that plainly."""
    if any(step.id == box.about for step in question.steps):
        sides = worked_line(question, Working(step=box.about), question.values())
        line = " ".join(f"${{}}= {side}$" if at else f"${side}$" for at, side in enumerate(sides))
        return f"{line}: {_figures(value)}" if isinstance(value, tuple) else line
    shown = _figures(value)
    is_large = isinstance(value, Decimal) and abs(value) >= 1000
    if shown == box.value and not is_large:
        return ""
    return f"Such as {shown}" if isinstance(box.held, str) else f"Read as {shown}"


def _figures(value: Any) -> str:
    every = [
        in_full(to_figures(cell, 10), at_most=12) if isinstance(cell, Decimal) else str(cell) for cell in cells(value)
    ]
    listed = ", ".join(every[:_MOST_VALUES]) + (", …" if len(every) > _MOST_VALUES else "")
    if isinstance(value, Rows):
        return f"{len(value.lengths)} rows: {listed}"
    return f"{len(every)} values: {listed}" if isinstance(value, tuple) else listed


def _marked(question: Question, name: str, answer: str) -> Remark:
    is_asked = any(part.id == name for part in question.parts)
    result = mark(question, {name: answer} if is_asked else {}).parts.get(name)
    if not result:
        return Remark("Finish this answer's boxes first.", "warning")
    points = (f"{'✓' if reason.earned else '✗'} {reason.label}." for reason in result.reasons or ())
    doubts = [f"It would come to you for review. {result.doubts[0]}"] if result.doubts else []
    said = " ".join([f"{in_quarters(result.score)} of {in_quarters(result.marks)}.", *points, *doubts])
    return Remark(literal(said), "warning" if doubts else "")
