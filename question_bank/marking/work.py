"""A student's answers to one question, with the numbers read and judged, since any part may follow from those."""

from collections.abc import Mapping

from question_bank.marking import ranges
from question_bank.marking.affixes import counts_in_multiples
from question_bank.marking.notation import Reading, Unreadable, is_bare_figure, read_number, uses_decimal_comma
from question_bank.marking.numeric import Cell, Script
from question_bank.marking.result import Rules
from question_bank.marking.verdict import charge_once
from question_bank.model.question import Question
from question_bank.model.steps import Convention, Step
from question_bank.model.values import Values


def number_box(question: Question, step: Step) -> str:
    """The way of reading a step's boxes. It depends on what is asked, and never on the key."""
    if step.either_sign:
        return "size"
    if step.exact:
        return "exact"
    if step.may_be_a_range:
        return ranges.BOX
    if step.is_proportion:
        return "proportion"
    if any(part.step == step.id and part.unit == "%" for part in question.numbers()):
        return "percentage"
    headings = [column.heading for column in question.dataset.columns.values()] if question.dataset else []
    wording = (question.prompt, *headings, *(section.prompt for section in question.sections))
    return "multiples" if any(map(counts_in_multiples, wording)) else "number"


def _read(text: str, question: Question, step: Step, *, decimal_comma: bool) -> list[Reading]:
    # Most entries are bare digits, which read the same in nearly every box.
    if is_bare_figure(text) and not (decimal_comma or step.either_sign or step.may_be_a_range):
        return read_number(text)
    return ranges.read_entry(text, number_box(question, step), decimal_comma=decimal_comma)


class Work:
    """The answers, read as worked by one method and under one convention. `answers` leaves out those that are blank."""

    def __init__(
        self,
        question: Question,
        answers: Mapping[str, str],
        rules: Rules,
        method: str | None,
        convention: Convention | None,
        values: Values,
    ) -> None:
        self.question, self.answers, self.rules = question, answers, rules
        self.method, self.convention, self.values = method, convention, values
        self.parts = question.parts_for(method)
        self.boxes = question.numbers(self.parts)
        self.steps = {step.id: step for step in question.steps}
        self.unreadable: dict[str, str] = {}
        entries: dict[Cell, list[Reading]] = {}
        filled = [part for part in self.boxes if part.id in answers]
        decimal_comma = uses_decimal_comma([answers[part.id] for part in filled])
        for part in filled:
            step = self.steps[part.step]
            try:
                readings = _read(answers[part.id], question, step, decimal_comma=decimal_comma)
            except Unreadable as reason:
                self.unreadable[part.id] = str(reason)
                continue
            if step.size_will_do:
                readings = readings + [each._replace(value=-each.value) for each in readings if each.value > 0]
            entries[part.step, part.cell] = readings
        self.script = Script(question, values, entries, rules)
        order = {name: place for place, name in enumerate(self.steps)}
        entered = [part for part in self.boxes if (part.step, part.cell) in entries]
        entered.sort(key=lambda part: (part.section, order[part.step], part.cell))
        self.verdicts = charge_once({part.id: self.script.verdict(part.step, part.cell) for part in entered})

    def has_chosen(self, part: str, option: str) -> bool:
        return self.answers.get(part, "").strip().lower() == option
