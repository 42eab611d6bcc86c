"""A written answer, marked by its rubric against the keys or the student's own figures."""

import math
import random
from decimal import Decimal
from typing import Any

from question_bank.errors import InputError
from question_bank.kinds.base import Echo, Kind, SchemeRow
from question_bank.lms.markup import words
from question_bank.lms.weights import worth
from question_bank.marking.result import PartResult
from question_bank.marking.work import Work
from question_bank.marking.written import MAX_LENGTH, TOO_LONG, mark_text, point_guidance, rubric
from question_bank.model.formula import Scope, cells, formula
from question_bank.model.marks import NOISE
from question_bank.model.markup import literal
from question_bank.model.parts import TextPart
from question_bank.model.question import Question
from question_bank.model.rounding import in_quarters

_MOST_LINES = 24
_WEAK_SENTENCES = (
    "{x} causes {y} to change.",
    "When one of them is different then the other one is kind of different too, going by how the picture looks.",
    "It is either strong or weak, it does not really show.",
    "I think the line is about right, so it is probably fine.",
)


class Text(Kind[TextPart]):
    name = "text"

    def echo(self, box: str, text: str) -> Echo:
        return Echo(f"{TOO_LONG} It has {len(text):,}.", unreadable=True) if len(text) > MAX_LENGTH else Echo()

    def check(self, part: TextPart, values: Scope) -> None:
        shares = part.points.values()
        if min(shares, default=0) <= 0 or sum(shares) - NOISE > part.marks:
            raise InputError(f"The points of part {part.id!r} must each have a share of its {part.marks:g} marks.")
        _figures(part, values)

    def mark(self, part: TextPart, answer: str, work: Work) -> PartResult:
        keys = _figures(part, work.values)
        own, from_error = dict(keys), False
        for name, text in part.figures.items() if answer else ():
            if figure := work.script.own_value(text):
                own[name], from_error = figure.value, from_error or figure.from_error
        asked = [work.question.prompt, work.question.sections[part.section].prompt, part.label]
        differing = own if own != keys else None
        return mark_text(
            part, answer, keys, differing, from_error=from_error, asked=asked, accepted=work.rules.accepted
        )

    def mark_blank(self, part: TextPart, work: Work) -> PartResult:
        return self.mark(part, "", work)

    def weak_answer(self, part: TextPart, rng: random.Random) -> str:
        model = part.key.split()
        return rng.choice((" ".join(model[: len(model) // 2 + 1]), rng.choice(_WEAK_SENTENCES).format_map(part.names)))

    def on_paper(self, part: TextPart) -> dict[str, Any]:
        lines = min(max(2, math.ceil(1.75 * part.marks)), _MOST_LINES)
        return {"lines": lines, "height": 7.5 * lines}

    def scheme_row(self, part: TextPart, question: Question, values: Scope) -> SchemeRow:
        notes = [f"[{in_quarters(marks)}] {said}" for marks, said in point_guidance(part, _figures(part, values))]
        return SchemeRow(part.label, part.marks, literal(part.key), notes)

    def marking_guide(self, part: TextPart, scale: int = 1) -> str:
        labels = {point.id: point.label for point in rubric(part.rubric).point}
        points = "".join(f"<li>{words(labels[name])} ({worth(m * scale)})</li>" for name, m in part.points.items())
        return f"<p><strong>Marking points</strong></p><ul>{points}</ul>{super().marking_guide(part)}"


def _figures(part: TextPart, values: Scope) -> dict[str, Decimal]:
    return {name: cells(formula(text)(values))[0] for name, text in part.figures.items()}
