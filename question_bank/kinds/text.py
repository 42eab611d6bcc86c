"""A written answer, marked by its rubric against the keys or the student's own figures."""

import math
import random
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import Any

from question_bank.errors import InputError
from question_bank.kinds.base import Echo, Kind, SchemeRow
from question_bank.lms.markup import marking_points
from question_bank.marking.held import Figure
from question_bank.marking.result import PartResult
from question_bank.marking.work import Work
from question_bank.marking.written import MAX_LENGTH, TOO_LONG, mark_text, point_guidance, point_labels, rubric
from question_bank.marking.written.elsewhere import OtherStudy
from question_bank.model.formula import Formula, formula
from question_bank.model.marks import NOISE
from question_bank.model.markup import literal
from question_bank.model.parts import PLAIN_LABEL, BasePart, Subject, TextPart
from question_bank.model.question import Question
from question_bank.model.rounding import in_full, in_quarters
from question_bank.model.values import Values, cells
from question_bank.recipes.catalogue import variable_pairs
from question_bank.recipes.contexts import GROUP_VARIABLES
from question_bank.recipes.draw import Redraw
from question_bank.writing.definitions import Local
from question_bank.writing.expressions import StepFormula, kept, numbers
from question_bank.writing.scope import FileFault, Missing, Scope
from question_bank.writing.sheet import Name, PartEntry, PartMarks, Sheet, text_of
from question_bank.writing.wording import Words, wording

_MOST_LINES = 24
_WEAK_SENTENCES = (
    "{x} causes {y} to change.",
    "When one of them is different then the other one is kind of different too, going by how the picture looks.",
    "It is either strong or weak, it does not really show.",
    "I think the line is about right, so it is probably fine.",
)


class TextEntry(PartEntry):
    """Its label and its model answer call its two variables x and y, and its figures what the rubric calls them."""

    what = "written part"
    known_by = ("rubric", "answer")

    name: Name
    marks: PartMarks
    label: Words = wording(PLAIN_LABEL)
    rubric: str
    answer: Words
    points: tuple[Words, ...] | dict[str, PartMarks] = ()
    """Some of the rubric's points, perhaps with their weights. By default, all that are not optional."""
    figures: dict[str, StepFormula] = {}
    """By default, each of the rubric's parameters is the step or given of the same name."""
    about: tuple[str, str] = ("x", "y")

    def write(self, sheet: Sheet) -> None:
        scope, weights = sheet.scope, self._weights(sheet)
        figures = {name: formula(name) for name in rubric(self.rubric).parameters}
        figures |= {name: kept(route, scope) for name, route in self.figures.items()}
        figures |= self._settings(scope)
        for name in (name for route in figures.values() for name in route.names):
            # A branch that these figures do not take may be taken by a student's.
            scope.work_out(name)
        meanings: dict[str, Any] = {name: numbers(route, scope)[0] for name, route in figures.items()}
        if self.about != ("x", "y"):
            for letter, variable in zip("xy", self.about, strict=True):
                meanings |= {f"{letter}.{fact}": scope[f"{variable}.{fact}"] for fact in ("name", "unit", "units")}
        local, total = Local(scope, meanings), math.fsum(weights.values())
        part = TextPart(
            id=self.name,
            label=self.label.fill(local),
            marks=self.marks,
            key=self.answer.plain(local),
            rubric=self.rubric,
            points={point: self.marks * weight / total for point, weight in weights.items()},
            figures={name: route.text for name, route in figures.items()},
            subject=self._subject(sheet),
            **self.common(sheet),
        )
        sheet.parts.append(part)
        sheet.section.solution.append(text_of(text=literal(part.key), role="model", method=self.method))

    def _settings(self, scope: Scope) -> dict[str, Formula]:
        """Each that the file has a given for, if that differs from its usual value."""
        found: dict[str, Formula] = {}
        for name, usual in rubric(self.rubric).settings.items():
            if name in self.figures or not scope.is_given(name):
                continue
            with suppress(Missing, Redraw):
                value = scope[name]
                if isinstance(value, Decimal) and value != usual:
                    found[name] = formula(in_full(value))
        return found

    def _weights(self, sheet: Sheet) -> dict[str, float]:
        offered = {point.id: point.weight for point in rubric(self.rubric).point}
        wanted = self.points if isinstance(self.points, dict) else [point.plain(sheet.scope) for point in self.points]
        if unknown := [point for point in wanted if point not in offered]:
            raise FileFault(f"The rubric has no point “{unknown[0]}”. It has: {', '.join(offered)}.", unknown[0])
        if isinstance(wanted, dict) and wanted:
            return wanted
        asked = wanted or [point.id for point in rubric(self.rubric).point if not point.optional]
        return {point: weight for point, weight in offered.items() if point in asked}

    def _subject(self, sheet: Sheet) -> Subject | None:
        variables = sheet.scope.variables
        if not variables.keys() >= set(self.about):
            return None
        x, y = (variables[name].names() for name in self.about)
        if self.about == ("y", "x"):
            return Subject(x=x, y=y, swapped=True)
        groups = tuple(variables[name].name for name in GROUP_VARIABLES if name in variables)
        others = (names.name for name, names in variables.items() if name not in (*self.about, *GROUP_VARIABLES))
        return Subject(x=x, y=y, confounders=(*sheet.scope.confounders, *others), groups=groups)


class TextKind(Kind[TextPart]):
    name = "text"
    entries = (TextEntry,)

    def echo(self, box: str, text: str) -> Echo:
        return length_echo(text)

    def check(self, part: TextPart, values: Values) -> None:
        shares = part.points.values()
        if min(shares, default=0) <= 0 or sum(shares) - NOISE > part.marks:
            raise InputError(f"The points of part {part.id!r} must each have a share of its {part.marks:g} marks.")
        _figures(part, values)

    def mark(self, part: TextPart, answer: str, work: Work) -> PartResult:
        def own_figures() -> dict[str, Figure]:
            return {name: figure for name, text in part.figures.items() if (figure := work.script.own_value(text))}

        asked = [work.question.prompt, work.question.sections[part.section].prompt, part.label]
        return mark_text(
            part,
            answer,
            _figures(part, work.values),
            own_figures,
            asked=asked,
            accepted=work.rules.accepted,
            others=_siblings(part.subject),
        )

    def mark_blank(self, part: TextPart, work: Work) -> PartResult:
        return self.mark(part, "", work)

    def weak_answer(self, part: TextPart, rng: random.Random) -> str:
        model = part.key.split()
        return rng.choice((" ".join(model[: len(model) // 2 + 1]), rng.choice(_WEAK_SENTENCES).format_map(part.names)))

    def slips(self, part: TextPart, question: Question) -> list[str]:
        return [each.id for each in rubric(part.rubric).misconception]

    def on_paper(self, part: TextPart) -> dict[str, Any]:
        return ruled_lines(part)

    def rescaled(self, part: TextPart, factor: float) -> TextPart:
        points = {name: share * factor for name, share in part.points.items()}
        return super().rescaled(part, factor).model_copy(update={"points": points})

    def scheme_row(self, part: TextPart, question: Question, values: Values) -> SchemeRow:
        notes = [f"[{in_quarters(marks)}] {said}" for marks, said in point_guidance(part, _figures(part, values))]
        return SchemeRow(part.label, part.marks, literal(part.key), notes)

    def marking_guide(self, part: TextPart) -> str:
        labels = point_labels(part)
        points = tuple((labels[name], marks) for name, marks in part.points.items())
        return marking_points(points) + super().marking_guide(part)


@cache
def _studies() -> tuple[OtherStudy, ...]:
    return tuple(OtherStudy(*pair) for pair in variable_pairs())


@cache
def _either_way_round() -> frozenset[tuple[str, ...]]:
    return frozenset(names for study in _studies() for names in (study, study[::-1]))


def _siblings(subject: Subject | None) -> tuple[OtherStudy, ...]:
    """The bank's studies, one of which an answer may have been learnt from.

    Empty for a teacher's own variables, since their students might use any words for them, the bank's included.
    """
    names = (subject.x.name, subject.y.name) if subject else ()
    return _studies() if names in _either_way_round() else ()


def length_echo(text: str) -> Echo:
    return Echo(f"{TOO_LONG} It has {len(text):,}.", unreadable=True) if len(text) > MAX_LENGTH else Echo()


def ruled_lines(part: BasePart) -> dict[str, Any]:
    lines = min(max(2, math.ceil(1.75 * part.marks)), _MOST_LINES)
    return {"lines": lines, "height": 7.5 * lines}


def _figures(part: TextPart, values: Values) -> dict[str, Decimal]:
    return {name: cells(formula(text)(values))[0] for name, text in part.figures.items()}
