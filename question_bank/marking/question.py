"""Marking a whole question, under whichever method and convention scores best."""

import math
from collections.abc import Mapping
from decimal import Decimal

from question_bank.errors import InputError
from question_bank.marking.boxes import number_box, read_in
from question_bank.marking.choices import mark_choice
from question_bank.marking.notation import Reading, Unreadable, uses_decimal_comma
from question_bank.marking.number_feedback import IMPLIED, explain
from question_bank.marking.numeric import Cell, Script
from question_bank.marking.plotting import mark_points
from question_bank.marking.result import PartResult, Result, Rules, Status
from question_bank.marking.soundness import check_question, checked_values
from question_bank.marking.verdict import charge_once
from question_bank.marking.written import mark_text
from question_bank.model.formula import cells, formula
from question_bank.model.parts import ChoicePart, NumberPart, Part, PointsPart, TextPart
from question_bank.model.question import Question
from question_bank.model.rounding import typed
from question_bank.model.steps import Convention, foundations

USUAL_RULES = Rules()


def mark(question: Question, answers: Mapping[str, str], rules: Rules = USUAL_RULES) -> Result:
    """`answers` maps a part's id to what the student typed."""
    check_question(question)
    known = [part.id for part in question.all_parts]
    if unknown := [name for name in answers if name not in known]:
        raise InputError(f"This question has no part {unknown[0]!r}. Its parts are: {', '.join(known)}.")
    answers = {name: text for name, text in answers.items() if text.strip()}
    # A method whose boxes are all empty was not the student's, and would score by implied working alone.
    used = {part.method for part in question.all_parts if part.id in answers}
    methods: list[str | None] = [method.id for method in question.methods if method.id in used]
    try:
        results = [
            _Marking(question, answers, rules, method, convention).result()
            for method in methods or [question.usual_method]
            for convention in question.conventions or [None]
        ]
    except RecursionError as error:
        raise InputError("This question's steps or formulas are nested too deeply to mark.") from error
    return max(results, key=lambda result: (result.score, sum(bool(part.slip) for part in result.parts.values())))


class _Marking:
    def __init__(
        self,
        question: Question,
        answers: Mapping[str, str],
        rules: Rules,
        method: str | None,
        convention: Convention | None,
    ) -> None:
        self.question, self.answers, self.rules, self.method, self.convention = (
            question,
            answers,
            rules,
            method,
            convention,
        )
        self.parts = question.parts_for(method)
        self.values = checked_values(question, convention)
        self.steps = {step.id: step for step in question.steps}
        self.rests_on = foundations(question.steps)
        self.unreadable: dict[str, str] = {}
        entries: dict[Cell, list[Reading]] = {}
        filled = [part for part in self.parts if isinstance(part, NumberPart) and part.id in answers]
        decimal_comma = uses_decimal_comma([answers[part.id] for part in filled])
        for part in filled:
            box = number_box(question, self.steps[part.step])
            try:
                entries[part.step, part.cell] = read_in(box, answers[part.id], decimal_comma=decimal_comma)
            except Unreadable as reason:
                self.unreadable[part.id] = str(reason)
        self.script = Script(question, self.values, entries, rules)
        order = {name: place for place, name in enumerate(self.steps)}
        entered = [part for part in self.parts if isinstance(part, NumberPart) and (part.step, part.cell) in entries]
        entered.sort(key=lambda part: (part.section, order[part.step], part.cell))
        self.verdicts = charge_once({part.id: self.script.verdict(part.step, part.cell) for part in entered})

    def result(self) -> Result:
        results = {part.id: self._mark(part) for part in self.parts}
        if not self.rules.require_working:
            results |= {part.id: self._scored(part, Status.RIGHT, IMPLIED) for part in self._implied(results)}
        return Result(
            score=min(round(math.fsum(result.score for result in results.values()), 10), self.question.marks),
            marks=self.question.marks,
            parts=results,
            method=self.method,
            convention=self.convention.id if self.convention else None,
        )

    def _mark(self, part: Part) -> PartResult:
        answer = self.answers.get(part.id, "")
        if isinstance(part, TextPart):
            return self._mark_text(part, answer)
        if not answer:
            return self._scored(part, Status.BLANK, "Left blank.")
        if isinstance(part, ChoicePart):
            return mark_choice(part, self.answers, self.script if self.rules.follow_through else None)
        if isinstance(part, PointsPart):
            return mark_points(part, self.answers, follow_through=self.rules.follow_through)
        if part.id in self.unreadable:
            return self._scored(part, Status.UNREADABLE, self.unreadable[part.id])
        verdict = self.verdicts[part.id]
        slip = verdict.slip.id if verdict.slip and not verdict.status.credited else None
        followed = self.rules.follow_through and (verdict.explained or not self.script.rests_on_uncarried(part.step))
        return self._scored(part, verdict.status, explain(self.steps[part.step], verdict, followed=followed), slip)

    def _mark_text(self, part: TextPart, answer: str) -> PartResult:
        keys: dict[str, Decimal] = {name: cells(formula(text)(self.values))[0] for name, text in part.figures.items()}
        own, from_error = dict(keys), False
        for name, text in part.figures.items() if answer else ():
            if figure := self.script.own_value(text):
                own[name], from_error = figure.value, from_error or figure.from_error
        return mark_text(
            part,
            answer,
            keys,
            own if own != keys else None,
            from_error=from_error,
            asked=self._asked(part),
            accepted=self.rules.accepted,
        )

    def _asked(self, part: TextPart) -> list[str]:
        return [self.question.prompt, self.question.sections[part.section].prompt, part.label]

    def _scored(self, part: Part, status: Status, feedback: str, slip: str | None = None) -> PartResult:
        key = part.key
        if isinstance(part, NumberPart) and self.convention and self.convention.givens:
            value = self.script.key(part.step, part.cell)
            key = typed(value, self.steps[part.step].decimals(value))
        score = part.marks if status.credited else 0
        return PartResult(score=score, marks=part.marks, status=status, feedback=feedback, key=key, slip=slip)

    def _implied(self, results: Mapping[str, PartResult]) -> list[NumberPart]:
        """Blank working, where every result of its section that rests on it has earned its marks."""
        numbers = [part for part in self.parts if isinstance(part, NumberPart)]
        implied = []
        for part in numbers:
            if part.working and results[part.id].status is Status.BLANK:
                resting = [
                    p
                    for p in numbers
                    if p.section == part.section and not p.working and part.step in self.rests_on[p.step]
                ]
                if resting and all(self._vouches(p) for p in resting):
                    implied.append(part)
        return implied

    def _vouches(self, part: NumberPart) -> bool:
        """A rough figure such as r = 0.9 can be had with no working, so it is no evidence of any."""
        verdict = self.verdicts.get(part.id)
        return verdict is not None and verdict.status.credited and not verdict.over_rounded
