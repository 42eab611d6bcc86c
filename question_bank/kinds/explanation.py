"""A written answer whose points the question lists, each with example phrases that do and do not earn it."""

import math
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field

from question_bank.errors import InputError
from question_bank.kinds.base import Echo, Kind, SchemeRow
from question_bank.kinds.text import length_echo, ruled_lines
from question_bank.lms.markup import marking_points
from question_bank.marking.result import PartResult, PointResult, Status
from question_bank.marking.work import Work
from question_bank.marking.written import MAX_LENGTH, TOO_LONG
from question_bank.marking.written.unsaid import question_sentences
from question_bank.model.blocks import Text
from question_bank.model.markup import literal
from question_bank.model.parts import PLAIN_LABEL, ExplanationPart, ListedPoint
from question_bank.model.question import Question
from question_bank.model.record import Entry, OneOrMore
from question_bank.model.rounding import in_quarters
from question_bank.model.values import Values
from question_bank.render.maths import to_text
from question_bank.writing.sheet import Name, PartEntry, PartMarks, Sheet
from question_bank.writing.wording import Wording, Words, wording

if TYPE_CHECKING:
    from question_bank.marking.written.phrases import Match

_LONGEST_PHRASE = 200
_NEARLY = 0.5


def _phrase(phrase: Wording) -> Wording:
    if not 0 < len(phrase.text.strip()) <= _LONGEST_PHRASE:
        raise ValueError(f"A phrase needs from 1 to {_LONGEST_PHRASE} characters.")
    return phrase


_Phrases = OneOrMore[Annotated[Words, AfterValidator(_phrase)]]


class PointEntry(Entry):
    what = "marking point"

    label: Words
    weight: float = Field(default=1, gt=0, le=100, strict=True)
    earns: _Phrases = Field(min_length=1, max_length=20)
    misses: _Phrases = Field(default=(), max_length=20)


class ExplanationEntry(PartEntry):
    what = "written part"
    known_by = ("point",)

    name: Name
    marks: PartMarks
    label: Words = wording(PLAIN_LABEL)
    answer: Words
    point: OneOrMore[PointEntry] = Field(min_length=1, max_length=12)

    def write(self, sheet: Sheet) -> None:
        scope, weights = sheet.scope, math.fsum(point.weight for point in self.point)
        points = tuple(
            ListedPoint(
                id=f"point_{number}",
                label=point.label.plain(scope),
                marks=self.marks * point.weight / weights,
                earns=tuple(phrase.plain(scope) for phrase in point.earns),
                misses=tuple(phrase.plain(scope) for phrase in point.misses),
            )
            for number, point in enumerate(self.point, 1)
        )
        label, key = self.label.fill(scope), self.answer.plain(scope)
        sheet.parts.append(
            ExplanationPart(id=self.name, label=label, marks=self.marks, key=key, points=points, **self.common(sheet))
        )
        sheet.section.solution.append(Text(text=self.answer.fill(scope), role="model", method=self.method))


class ExplanationKind(Kind[ExplanationPart]):
    name = "explanation"
    entries = (ExplanationEntry,)

    def echo(self, box: str, text: str) -> Echo:
        return length_echo(text)

    def mark(self, part: ExplanationPart, answer: str, work: Work) -> PartResult:
        from question_bank.marking.written.phrases import Match, Sentences, best_match, own_words_in

        if len(answer) > MAX_LENGTH:
            return PartResult.of(part, Status.UNREADABLE, TOO_LONG).model_copy(update={"review": True})
        asked = to_text(" ".join((work.question.prompt, work.question.sections[part.section].prompt, part.label)))
        own_words = own_words_in([asked, *(phrase for point in part.points for phrase in point.earns + point.misses)])
        said = Sentences(answer, own_words, question_sentences(asked))
        reasons, doubts = [], []
        for point in part.points:
            accepted = [each.phrase for each in work.rules.accepted if (each.part, each.point) == (part.id, point.id)]
            made = best_match([Sentences(phrase, own_words) for phrase in (*point.earns, *accepted)], said)
            missed = best_match([Sentences(phrase, own_words) for phrase in point.misses], said)
            is_earned, doubt = _verdict(point, made, missed)
            deciding = made if is_earned else missed if missed.is_whole else Match(0)
            spans = tuple(sorted((token.start, token.end) for token in deciding.words))
            reasons.append(
                PointResult(id=point.id, label=point.label, marks=point.marks, earned=is_earned, spans=spans)
            )
            if doubt:
                doubts.append(doubt)
        return PartResult.of_points(part, reasons, doubts)

    def weak_answer(self, part: ExplanationPart, rng: random.Random) -> str:
        model = part.key.split()
        return rng.choice([" ".join(model[: len(model) // 2 + 1]), *(p for point in part.points for p in point.misses)])

    def faults(self, part: ExplanationPart, question: Question) -> Iterator[str]:
        from question_bank.marking.written.phrases import Sentences, best_match, own_words_in

        for point in part.points:
            own_words = own_words_in(point.earns + point.misses)
            earns, misses = ([Sentences(each, own_words) for each in both] for both in (point.earns, point.misses))
            for phrase, said in zip(point.earns + point.misses, earns + misses, strict=True):
                is_earned, _ = _verdict(point, best_match(earns, said), best_match(misses, said))
                if is_earned != (said in earns):
                    yield f"the phrase “{phrase}” {'earns' if is_earned else 'does not earn'} the point “{point.label}”"

    def check_correction(self, part: ExplanationPart, issued: ExplanationPart) -> None:
        # Phrases that a teacher has accepted are kept by the place of their point.
        places = {point.label: point.id for point in issued.points}
        if any(places.get(point.label, point.id) != point.id for point in part.points):
            raise InputError("Its marking points are in another order.")

    def rescaled(self, part: ExplanationPart, factor: float) -> ExplanationPart:
        points = tuple(point.model_copy(update={"marks": point.marks * factor}) for point in part.points)
        return super().rescaled(part, factor).model_copy(update={"points": points})

    def on_paper(self, part: ExplanationPart) -> dict[str, Any]:
        return ruled_lines(part)

    def scheme_row(self, part: ExplanationPart, question: Question, values: Values) -> SchemeRow:
        notes = [f"[{in_quarters(point.marks)}] {point.label}, as in “{point.earns[0]}”" for point in part.points]
        return SchemeRow(part.label, part.marks, literal(part.key), notes)

    def marking_guide(self, part: ExplanationPart) -> str:
        points = tuple((point.label, point.marks) for point in part.points)
        return marking_points(points) + super().marking_guide(part)


def _verdict(point: ListedPoint, made: "Match", missed: "Match") -> tuple[bool, str]:
    """Whether the point is earned, and any doubt. Where both sorts of phrase fit, the one that says more wins."""
    if not made.is_whole:
        # A few phrases cannot foresee every wording. The likelier mark stands until a teacher has looked.
        is_nearly_said = made.share >= _NEARLY and made.share > missed.share and not made.is_scattered
        return is_nearly_said, "" if missed.is_whole else f"It may make the point “{point.label}” in other words."
    if made.is_scattered:
        is_clearly_missed = missed.is_whole and not missed.is_scattered
        return False, "" if is_clearly_missed else f"The words for “{point.label}” are in different clauses."
    if not missed.is_whole or missed.is_scattered or made.places > missed.places:
        return True, ""
    if missed.places > made.places:
        return False, ""
    if missed.places == made.places and made.is_in_order != missed.is_in_order:
        return made.is_in_order, ""
    return made.is_in_order and not missed.is_in_order, f"It gives mixed signals on “{point.label}”."
