"""What went wrong in one answer, kept with it so that a class's faults can be counted."""

from question_bank import Question, Result, Status
from question_bank.marking.faults import missed_points_in, slips_in
from question_bank.model.parts import PLAIN_LABEL, NumberPart, Part
from question_bank.render.maths import to_text
from quizapp.attempts.models import Item


def part_name(question: Question, part: Part) -> str:
    label = "the written answer" if part.label == PLAIN_LABEL else to_text(part.label)
    return f"{question.letter(part.section)} {label}".strip()


def note_faults(item: Item, marked: Result, standing: Result) -> None:
    """The marker says why a part lost marks, and the teacher has the last word on whether it did."""
    parts = {name: part.model_copy(update={"score": standing.parts[name].score}) for name, part in marked.parts.items()}
    explained = marked.model_copy(update={"parts": parts})
    item.slips, item.missed_points = slips_in(explained), missed_points_in(explained)
    # A question that is wholly blank is counted from its answers.
    was_tried = any(text.strip() for text in item.typed.values())
    item.missed_parts = _missed_parts(item.question, marked, standing) if was_tried else []


def _missed_parts(question: Question, marked: Result, standing: Result) -> list[str]:
    missed = []
    for part in question.parts_for(standing.method):
        before, after = marked.parts[part.id], standing.parts[part.id]
        if after.score < before.score:
            missed.append(f"were marked down on “{part_name(question, part)}”")
        elif after.status is Status.BLANK and not (isinstance(part, NumberPart) and part.working):
            name = f"{question.letter(part.section)} the table" if question.grid_of(part) else part_name(question, part)
            missed.append(f"left “{name.strip()}” blank")
    return list(dict.fromkeys(missed))
