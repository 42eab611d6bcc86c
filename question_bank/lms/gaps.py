"""The gaps of a Moodle cloze question."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from question_bank.lms.accepted import Accepted, any_holds, figure
from question_bank.lms.markup import rich, words
from question_bank.model.parts import ChoicePart, NumberPart
from question_bank.model.rounding import unit
from question_bank.model.steps import Step


class Answer(NamedTuple):
    text: str
    is_right: bool
    feedback: str = ""
    tolerance: str = ""


class Gap(NamedTuple):
    """A choice is radio buttons, since a drop-down list cannot show maths."""

    answers: tuple[Answer, ...]
    marks: float
    is_choice: bool = False
    unit: str = ""

    @property
    def width(self) -> int:
        return max([len(answer.text) for answer in self.answers])

    def as_wide_as(self, width: int) -> "Gap":
        """Moodle makes a box as wide as its longest answer, which would hint at the key."""
        return Gap((*self.answers, _padding(width)), self.marks, self.is_choice, self.unit)

    def source(self, weight: int) -> str:
        answers = "~".join(map(_source, self.answers))
        return f"{{{weight}:{'MULTICHOICE_V' if self.is_choice else 'NUMERICAL'}:{answers}}}"


def number_gap(part: NumberPart, step: Step, accepted: Accepted) -> Gap:
    # The first match wins, and the first right answer is the one that Moodle shows.
    right = [(figure(Decimal(part.key)), "0")]
    for low, high in accepted.spans:
        reach = (high - low) / 2
        right.append((figure(low + reach), figure(reach)))
    answers = [Answer(middle, True, "", reach) for middle, reach in dict.fromkeys(right)]
    for value, feedback in accepted.slips.items():
        if not any_holds(accepted.spans, value):
            tolerance = "0" if step.exact else _last_place(step.decimals(value))
            answers.append(Answer(figure(value), False, words(feedback), tolerance))
    return Gap(tuple(answers), part.marks, unit=words(part.unit))


def choice_gap(part: ChoicePart) -> Gap:
    answers = (Answer(rich(option.text), option.id == part.key, words(option.feedback)) for option in part.options)
    return Gap(tuple(answers), part.marks, is_choice=True)


@lru_cache(maxsize=256)
def _padding(width: int) -> Answer:
    return Answer("-".ljust(width, "9"), False, tolerance="0")


@lru_cache(maxsize=256)
def _last_place(decimals: int) -> str:
    return figure(unit(decimals))


@lru_cache(maxsize=1024)
def _source(answer: Answer) -> str:
    text, is_right, feedback, tolerance = answer
    # Only a number has a tolerance, and it needs no escaping.
    said = f"{text}:{tolerance}" if tolerance else _inside_gap(text)
    return f"{'=' if is_right else '%0%'}{said}{'#' if feedback else ''}{_inside_gap(feedback)}"


@lru_cache(maxsize=4096)
def _inside_gap(markup: str) -> str:
    """Moodle decodes a gap's entities once, and can take the # of a numeric entity for the start of feedback."""
    return markup.replace("~", "&#126;").replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")
