"""The kind of box that a part has, and the line under it that says how the typed text will be read.

A kind is a short string that can be stored beside a question. It depends on what is asked and never on the key, so
the line can be shown while the student works.
"""

from dataclasses import dataclass

from question_bank.marking.affixes import counts_in_multiples
from question_bank.marking.notation import Reading, Unreadable, echo, lacks_percent_sign, read_number
from question_bank.marking.plotting import read_points
from question_bank.marking.written import MAX_LENGTH, TOO_LONG
from question_bank.model.parts import NumberPart, Part
from question_bank.model.question import Question
from question_bank.model.steps import Step

_TOO_FEW_FIGURES = "If rounded, give more figures."


@dataclass(frozen=True)
class Echo:
    text: str = ""
    unreadable: bool = False
    warning: bool = False
    """The text can be read, but may lose marks for the way in which it is written."""


def box_of(question: Question, part: Part) -> str:
    """The part's kind or, for a number, one of "exact", "proportion", "multiples" and "number"."""
    return number_box(question, question.step(part.step)) if isinstance(part, NumberPart) else part.kind


def number_box(question: Question, step: Step) -> str:
    if step.exact:
        return "exact"
    if step.is_proportion:
        return "proportion"
    headings = [question.dataset.x.heading, question.dataset.y.heading] if question.dataset else []
    wording = (question.prompt, *headings, *(section.prompt for section in question.sections))
    return "multiples" if any(map(counts_in_multiples, wording)) else "number"


def read_in(box: str, text: str, *, decimal_comma: bool = False) -> list[Reading]:
    return read_number(
        text, proportion=box == "proportion", in_multiples=box == "multiples", decimal_comma=decimal_comma
    )


def echo_of(box: str, text: str) -> Echo:
    if box == "text" and len(text) > MAX_LENGTH:
        return Echo(f"{TOO_LONG} It has {len(text):,}.", unreadable=True)
    if box in ("text", "choice") or not text.strip():
        return Echo()
    try:
        return Echo(f"Points plotted: {len(read_points(text))}") if box == "points" else _echo_of_number(box, text)
    except Unreadable as reason:
        return Echo(str(reason), unreadable=True)


def _echo_of_number(box: str, text: str) -> Echo:
    said = echo(text, proportion=box == "proportion", in_multiples=box == "multiples")
    readings = read_in(box, text)
    if box == "proportion" and lacks_percent_sign(text, readings):
        return Echo(said, warning=True)
    if box != "exact" and any(reading.is_short for reading in readings):
        return Echo(f"{said}. {_TOO_FEW_FIGURES}", warning=True)
    return Echo(said)
