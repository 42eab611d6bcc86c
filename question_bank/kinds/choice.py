"""A choice of one option, which may follow from an earlier choice or from the student's own figures."""

import random
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from question_bank.kinds.base import Kind, SchemeRow
from question_bank.lms.gaps import choice_gap
from question_bank.lms.markup import paragraph, rich
from question_bank.lms.pages import Pages
from question_bank.lms.qti_items import Item
from question_bank.marking.result import PartResult, Status
from question_bank.marking.work import Work
from question_bank.model.formula import Scope, formula
from question_bank.model.parts import ChoicePart, Option
from question_bank.model.question import Question
from question_bank.render.maths import to_text


class Choice(Kind[ChoicePart]):
    name = "choice"
    has_gap = True

    def mark(self, part: ChoicePart, answer: str, work: Work) -> PartResult:
        chosen = next((option for option in part.options if work.has_chosen(part.id, option.id)), None)
        if chosen is None:
            offered = ", ".join(option.id for option in part.options)
            return PartResult.of(part, Status.UNREADABLE, f"Choose one of: {offered}.")
        if chosen.id == part.key:
            return PartResult.of(part, Status.RIGHT, chosen.feedback)
        if work.rules.follow_through and chosen.after and work.has_chosen(*chosen.after):
            return PartResult.of(part, Status.FOLLOWED_THROUGH, "Full marks: this follows from your earlier choice.")
        if work.rules.follow_through and chosen.when and (holds := work.script.own_value(chosen.when)) and holds.value:
            return PartResult.of(part, Status.FOLLOWED_THROUGH, "Full marks: this follows from your own figures.")
        return PartResult.of(part, Status.WRONG, chosen.feedback, chosen.slip)

    def weak_answer(self, part: ChoicePart, rng: random.Random) -> str:
        return rng.choice(part.options).id

    def faults(self, part: ChoicePart, question: Question) -> Iterator[str]:
        if len({option.text for option in part.options}) < len(part.options):
            yield f"two options of {part.id} are the same"
        for option in part.options:
            if option.id != part.key and option.when and formula(option.when)(question.values()):
                yield f"the wrong option {option.text!r} of {part.id} fits the keys"

    def options(self, part: ChoicePart) -> tuple[Option, ...]:
        return part.options

    def in_words(self, part: ChoicePart, answer: str) -> str:
        return next((to_text(option.text) for option in part.options if option.id == answer), "")

    def scheme_row(self, part: ChoicePart, question: Question, values: Scope) -> SchemeRow:
        right = next(option for option in part.options if option.id == part.key)
        return SchemeRow(part.label, part.marks, f"{right.id.upper()}  {right.text}", [])

    def moodle_gap(self, part: ChoicePart, pages: Pages, weight: int) -> str:
        return f"{paragraph(rich(part.label))}<div>{choice_gap(part, weight)}</div>"

    def canvas_item(self, part: ChoicePart, pages: Pages, item: Item) -> Element:
        return item.choice(part)
