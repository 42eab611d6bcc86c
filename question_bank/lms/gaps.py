"""The gaps of a Moodle cloze question."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from question_bank.lms.accepted import Span, figure
from question_bank.lms.markup import rich, words
from question_bank.marking.slips import LOST_SIGN
from question_bank.model.formula import attempt, formula
from question_bank.model.parts import ChoicePart, NumberPart
from question_bank.model.rounding import to_decimals, unit
from question_bank.model.steps import Step
from question_bank.model.values import Values, cells


def number_gap(part: NumberPart, step: Step, values: Values, spans: Sequence[Span], weight: int) -> str:
    # The first match wins, and the first right answer is the one that Moodle shows.
    key = Decimal(part.key)
    answers = [f"={_within(span)}" for span in dict.fromkeys([Span(key, key), *spans])]
    slips: dict[Decimal, str] = {}
    for value, feedback in _slips(step, part.cell, values):
        slips.setdefault(to_decimals(value, step.decimals(value)), feedback)
    for value, feedback in slips.items():
        if not any(span.holds(value) for span in spans):
            reach = 0 if step.exact else unit(step.decimals(value))
            answers.append(f"%0%{_within(Span(value - reach, value + reach))}#{_inside_gap(words(feedback))}")
    return f"{{{weight}:NUMERICAL:{'~'.join(answers)}}}"


def choice_gap(part: ChoicePart, weight: int) -> str:
    """Radio buttons, since a drop-down list cannot show maths."""
    answers = (
        f"{'=' if option.id == part.key else '%0%'}{_inside_gap(rich(option.text))}"
        f"#{_inside_gap(words(option.feedback))}"
        for option in part.options
    )
    return f"{{{weight}:MULTICHOICE_V:{'~'.join(answers)}}}"


def _slips(step: Step, cell: int, values: Values) -> Iterator[tuple[Decimal, str]]:
    for slip in step.slips:
        for text in slip.formulas:
            if result := attempt(formula(text), values):
                yield result[min(cell, len(result) - 1)], slip.feedback
    yield -cells(values[step.id])[cell], LOST_SIGN.feedback


def _within(span: Span) -> str:
    reach = (span.high - span.low) / 2
    return f"{figure(span.low + reach)}:{figure(reach)}"


def _inside_gap(markup: str) -> str:
    """Moodle decodes a gap's entities once, and can take the # of a numeric entity for the start of feedback."""
    return markup.replace("~", "&#126;").replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")
