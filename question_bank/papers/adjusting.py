"""Fitting a question to its place in a paper: without some of its lettered parts, or for other marks."""

from collections.abc import Collection

from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.model.marks import total
from question_bank.model.question import Question


def without_sections(question: Question, dropped: Collection[int]) -> Question:
    """Their steps stay, so that what rests on them is still marked."""
    kept = [place for place in range(len(question.sections)) if place not in dropped]
    parts, other_parts = (
        tuple(part.model_copy(update={"section": kept.index(part.section)}) for part in each if part.section in kept)
        for each in (question.parts, question.other_parts)
    )
    if not parts:
        raise InputError("At least one part must be left to answer.")
    changes = {
        "sections": tuple(question.sections[place] for place in kept),
        "parts": parts,
        "other_parts": other_parts,
    }
    methods = question.methods if other_parts else ()
    return question.model_copy(update=changes | {"marks": total(part.marks for part in parts), "methods": methods})


def rescaled(question: Question, marks: float) -> Question:
    """Each part keeps its share."""
    if marks == question.marks:
        return question
    parts, other_parts = (
        tuple(kind_of(part).rescaled(part, marks / question.marks) for part in each)
        for each in (question.parts, question.other_parts)
    )
    return question.model_copy(update={"marks": marks, "parts": parts, "other_parts": other_parts})
