"""A choice of one option, which may follow from an earlier choice or from the student's own figures."""

import random
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase
from typing import Annotated, Self
from xml.etree.ElementTree import Element

from pydantic import BeforeValidator, Field, model_validator

from question_bank.kinds.base import Kind, SchemeRow
from question_bank.lms.gaps import Gap, choice_gap
from question_bank.lms.pages import Pages
from question_bank.lms.qti_items import QtiItem
from question_bank.marking.result import PartResult, Status
from question_bank.marking.work import Work
from question_bank.model.formula import Formula, formula
from question_bank.model.markup import literal
from question_bank.model.parts import ChoicePart, Option
from question_bank.model.question import Question
from question_bank.model.record import Entry
from question_bank.model.values import Values
from question_bank.render.maths import to_text
from question_bank.writing.expressions import Expression, evaluate, holds, kept
from question_bank.writing.scope import FileFault, NoRightOption
from question_bank.writing.sheet import Name, PartEntry, PartMarks, Sheet, text_of
from question_bank.writing.wording import Words, wording

_RIGHT = "Right."
# Most questions of a family have the very same options.
_option_of = lru_cache(maxsize=1024)(Option)


class OptionEntry(Entry):
    what = "option"

    say: Words | None = None
    when: Expression | None = None
    """It is right if this holds. If that rests on steps, it also follows through from the student's own."""
    follows: str = ""
    """The name of an earlier option. This one follows through from it, and is right if that one is."""
    name: str = ""
    slip: str | None = Field(default=None, max_length=60)
    slip_when: Expression | None = None
    """Choosing it shows that slip only if this holds."""


_Options = dict[
    Words, Annotated[OptionEntry, BeforeValidator(lambda given: given if isinstance(given, dict) else {"say": given})]
]


class ChoiceEntry(PartEntry):
    """Either one `right` option and some `wrong` ones, of which three are shown, or each `option` and its condition."""

    what = "choice"
    known_by = ("option", "right", "wrong")

    name: Name
    marks: PartMarks
    label: Words = wording("Choose one")
    option: _Options = Field(default={}, max_length=12)
    right: _Options = Field(default={}, max_length=1)
    wrong: _Options = Field(default={}, max_length=20)
    say: Words | None = None
    """For an option that says nothing of its own."""
    if_right: Words | None = None

    @model_validator(mode="after")
    def _has_a_right_answer(self) -> Self:
        by_condition = len(self.option) > 1 and any(each.when or each.follows for each in self.option.values())
        is_complete = (by_condition and not (self.right or self.wrong)) if self.option else (self.right and self.wrong)
        if not is_complete:
            raise ValueError('Give one right."…" and some wrong."…", or some option."…" that say when they are right.')
        if any(each.when for each in (self.right | self.wrong).values()):
            raise ValueError('Only an option."…" can have when.')
        return self

    def write(self, sheet: Sheet) -> None:
        scope, label = sheet.scope, self.label.fill(sheet.scope)
        offered = [(text.fill(scope), entry) for text, entry in (self.option | self.right | self.wrong).items()]
        right = offered.pop(self._place_of_right(sheet) if self.option else 0)
        order = scope.draw.shuffled([right, *(offered if self.option else scope.draw.sample(offered, 3))])
        scope.prefer(len({text for text, _ in order}) == len(order), "two options are the same", self.label.text)
        options = tuple(
            self._option(sheet, letter, *each, is_right=each is right)
            for letter, each in zip(ascii_lowercase, order, strict=False)
        )
        key = options[order.index(right)]
        sheet.parts.append(
            ChoicePart(id=self.name, label=label, marks=self.marks, key=key.id, options=options, **self.common(sheet))
        )
        sheet.section.solution.append(text_of(text=key.text, role="model", method=self.method))
        if key.feedback != _RIGHT:
            sheet.section.solution.append(text_of(text=literal(key.feedback), method=self.method))

    def _place_of_right(self, sheet: Sheet) -> int:
        keys = {(part.id, part.key) for part in sheet.parts}

        def is_right(entry: OptionEntry) -> bool:
            if entry.when:
                return holds(entry.when, sheet.scope)
            return bool(entry.follows) and sheet.option_named(entry.follows) in keys

        right = [place for place, entry in enumerate(self.option.values()) if is_right(entry)]
        if len(right) > 1:
            raise FileFault(f"Two options of “{self.name}” are right at once. Narrow their conditions.", self.name)
        if not right:
            raise NoRightOption(
                "its figures lie exactly on the edge between two answers, so no option is right", self.name
            )
        return right[0]

    def _option(self, sheet: Sheet, letter: str, text: str, entry: OptionEntry, *, is_right: bool) -> Option:
        say = (self.if_right if is_right else None) or entry.say or self.say
        if entry.name:
            sheet.options[entry.name] = (self.name, letter)
        usual = _RIGHT if is_right else "This is not the right option."
        return _option_of(
            id=letter,
            text=text,
            feedback=say.plain(sheet.scope) if say else usual,
            slip=entry.slip if not entry.slip_when or holds(entry.slip_when, sheet.scope) else None,
            when=_kept(entry.when, sheet) if entry.when else None,
            after=sheet.option_named(entry.follows) if entry.follows else None,
        )


def _kept(condition: Formula, sheet: Sheet) -> str | None:
    """The condition, if the marker can test it again on the student's own steps."""
    if not any(name in sheet.scope.steps for name in condition.names):
        return None
    route = kept(condition, sheet.scope)
    if isinstance(evaluate(route, sheet.scope), tuple):
        raise FileFault("An option's condition must be on one number, such as min(x) > 5.", condition.text)
    return route.text


class ChoiceKind(Kind[ChoicePart]):
    name = "choice"
    entries = (ChoiceEntry,)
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

    def scheme_row(self, part: ChoicePart, question: Question, values: Values) -> SchemeRow:
        right = next(option for option in part.options if option.id == part.key)
        return SchemeRow(part.label, part.marks, f"{right.id.upper()}  {right.text}", [])

    def moodle_gap(self, part: ChoicePart, pages: Pages) -> Gap:
        return choice_gap(part)

    def canvas_item(self, part: ChoicePart, pages: Pages, item: QtiItem) -> Element:
        return item.choice(part)
