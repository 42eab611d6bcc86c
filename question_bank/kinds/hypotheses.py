"""A pair of hypotheses, typed as symbols. Each earns half, and a slip that runs through both is charged once."""

import random
from contextlib import suppress
from decimal import Decimal
from string import ascii_lowercase
from typing import Any, NamedTuple, get_args
from xml.etree.ElementTree import Element

from question_bank.kinds.base import Echo, Kind, SchemeRow
from question_bank.lms.gaps import Gap, choice_gap
from question_bank.lms.pages import Pages
from question_bank.lms.qti_items import QtiItem
from question_bank.marking.notation import Unreadable
from question_bank.marking.result import PartResult, Status
from question_bank.marking.statements import SAMPLE_LETTERS, Statement, read_hypotheses
from question_bank.marking.work import Work
from question_bank.model.blocks import Text
from question_bank.model.formula import formula
from question_bank.model.markup import literal
from question_bank.model.parts import ChoicePart, HypothesesPart, Option, Parameter
from question_bank.model.question import Question
from question_bank.model.rounding import in_quarters
from question_bank.model.values import Values, cells
from question_bank.writing.expressions import StepFormula, expression, kept, numbers
from question_bank.writing.scope import FileFault
from question_bank.writing.sheet import Name, PartEntry, PartMarks, Sheet
from question_bank.writing.wording import Words, wording

_SYMBOLS: dict[Parameter, tuple[str, tuple[str, ...]]] = {
    "mean": ("μ", ("",)),
    "proportion": ("p", ("",)),
    "difference of means": ("μ", ("1", "2")),
    "difference of proportions": ("p", ("1", "2")),
    "mean difference": ("μ", ("d",)),
    "correlation": ("ρ", ("",)),
    "slope": ("β", ("",)),
}
_SIDES = {"<": -1, "≠": 0, ">": 1}
_RELATION_FOR = {side: relation for relation, side in _SIDES.items()}
# Some books write the null hypothesis as all that the alternative leaves.
_OPPOSITES = {"<": "≥", ">": "≤"}
_FAULTS = {
    "hypotheses-swapped": "They are the wrong way round. The null hypothesis is the one with equality in it.",
    "hypotheses-about-sample": "That symbol is for the sample, which is known. Hypotheses are about the population.",
    "wrong-parameter": "That symbol is not the parameter that this test is about.",
    "wrong-null-value": "Both take the value that is being tested, and not one from the sample.",
    "one-tail-for-two": "Take the alternative from the question's words: does it ask about one direction, or either?",
    "wrong-tail": "The alternative points the wrong way.",
}


class HypothesesEntry(PartEntry):
    what = "pair of hypotheses"
    known_by = ("hypotheses",)

    name: Name
    marks: PartMarks
    label: Words = wording("The hypotheses")
    hypotheses: Words
    """The parameter that they are about."""
    value: StepFormula = expression("0")
    side: StepFormula
    groups: tuple[Words, Words] | None = None

    @property
    def restates(self) -> tuple[str, ...]:
        return self.side.names if self.side.is_a_name else ()

    def write(self, sheet: Sheet) -> None:
        scope, routes = sheet.scope, [kept(each, sheet.scope) for each in (self.value, self.side)]
        value, side = (numbers(route, scope)[0] for route in routes)
        parameter: Any = self.hypotheses.plain(scope)
        if parameter not in _SYMBOLS:
            raise FileFault(f"Hypotheses are about one of: {', '.join(get_args(Parameter))}.", self.hypotheses.text)
        if side not in _RELATION_FOR:
            raise FileFault("The side is -1 for less, 1 for more, or 0 for either.", self.side.text)
        part = HypothesesPart(
            id=self.name,
            label=self.label.fill(scope),
            marks=self.marks,
            key=_as_pair(Statement(*_SYMBOLS[parameter], _RELATION_FOR[int(side)], value)),
            parameter=parameter,
            value=routes[0].text,
            side=routes[1].text,
            groups=tuple(group.plain(scope) for group in self.groups or ()),
            **self.common(sheet),
        )
        sheet.parts.append(part)
        sheet.section.solution.append(Text(text=literal(part.key), role="model", method=self.method))


class _Said(NamedTuple):
    """One hypothesis, with any difference taken the way round that the question has it."""

    statement: Statement
    is_of_the_parameter: bool


class HypothesesKind(Kind[HypothesesPart]):
    name = "hypotheses"
    entries = (HypothesesEntry,)
    has_gap = True

    def echo(self, box: str, text: str) -> Echo:
        if not text.strip():
            return Echo()
        null, alternative = read_hypotheses(text)
        said = f"Read as H₀: {null or 'missing'}; H₁: {alternative or 'missing'}"
        return Echo(said, warning=not (null and alternative))

    def check(self, part: HypothesesPart, values: Values) -> None:
        _due(part, values)

    def mark(self, part: HypothesesPart, answer: str, work: Work) -> PartResult:
        try:
            null, alternative = _as_meant(part, answer, work)
        except Unreadable as reason:
            return PartResult.of(part, Status.UNREADABLE, str(reason))
        due = _as_asked(part, work)
        earned = [_is_right_null(null, alternative, due), _is_right_alternative(null, alternative, due)].count(True)
        if earned == 2:
            return PartResult.of(part, Status.RIGHT, "Right.")
        slip = _slip(null, alternative, due)
        feedback = _FAULTS[slip] if slip else "Give both: H₀ has equality in it, and H₁ has <, > or ≠."
        return PartResult.of(part, Status.PARTIAL if earned else Status.WRONG, feedback, slip, share=earned / 2)

    def restated(self, part: HypothesesPart, answer: str, work: Work) -> dict[str, float]:
        with suppress(Unreadable):
            _, alternative = _as_meant(part, answer, work)
            if alternative and (side := _SIDES.get(alternative.statement.relation)) is not None:
                return {part.side: -side if _is_turned_round(part, work) else side}
        return {}

    def weak_answer(self, part: HypothesesPart, rng: random.Random) -> str:
        guess = rng.choice(list(_SIDES))
        return "".join(guess if character in _SIDES else character for character in part.key)

    def slips(self, part: HypothesesPart, question: Question) -> list[str]:
        return list(_FAULTS)

    def on_paper(self, part: HypothesesPart) -> dict[str, Any]:
        return {"height": 10}

    def scheme_row(self, part: HypothesesPart, question: Question, values: Values) -> SchemeRow:
        half = in_quarters(part.marks / 2)
        notes = [
            f"[{half}] H₀, about the population. In a one-sided test it may have ≤ or ≥.",
            f"[{half}] H₁, with this sign. Do not charge again for a wrong symbol or value in H₀.",
            "After a wrong sign, mark the test by their own alternative.",
        ]
        return SchemeRow(part.label, part.marks, literal(part.key), notes)

    def moodle_gap(self, part: HypothesesPart, pages: Pages) -> Gap:
        return choice_gap(as_choice(part, pages.values))

    def canvas_item(self, part: HypothesesPart, pages: Pages, item: QtiItem) -> Element:
        return item.choice(as_choice(part, pages.values))


def as_choice(part: HypothesesPart, values: Values) -> ChoicePart:
    """For a system that cannot read symbols. The options do not depend on which is right."""
    due = _due(part, values)
    statistic = next(letter for letter, parameter in SAMPLE_LETTERS.items() if parameter == due.letter)
    offered = [due._replace(letter=letter, relation=each) for each in _SIDES for letter in (due.letter, statistic)]
    options = []
    for name, each in zip(ascii_lowercase, offered, strict=False):
        slip = _slip(_said(part, each._replace(relation="=")), _said(part, each), due)
        options.append(Option(id=name, text=literal(_as_pair(each)), feedback=_FAULTS[slip] if slip else "Right."))
    key = options[offered.index(due)].id
    return ChoicePart(id=part.id, label=part.label, marks=part.marks, key=key, options=tuple(options))


def _as_pair(alternative: Statement) -> str:
    return f"H₀: {alternative._replace(relation='=')}; H₁: {alternative}"


def _due(part: HypothesesPart, values: Values) -> Statement:
    """The alternative."""
    value, side = (cells(formula(text)(values))[0] for text in part.formulas)
    return Statement(*_SYMBOLS[part.parameter], _RELATION_FOR[int(side.compare(Decimal(0)))], value)


def _is_turned_round(part: HypothesesPart, work: Work) -> bool:
    """Whether the script is being marked by a convention that subtracts the other way, and so has the other tail."""
    if not (work.convention and work.convention in work.question.conventions):
        return False
    side, given = work.convention.givens.get(part.side), work.question.givens.get(part.side)
    return bool(side and given and given.value == -side)


def _as_asked(part: HypothesesPart, work: Work) -> Statement:
    """The alternative, with any difference taken the way round that the question has it."""
    due = _due(part, work.values)
    return due._replace(relation=due.reversed().relation) if _is_turned_round(part, work) else due


def _as_meant(part: HypothesesPart, answer: str, work: Work) -> tuple[_Said | None, _Said | None]:
    """μd may be the question's, or the student's own if their figures show that they subtracted the other way."""
    null, alternative = read_hypotheses(answer)
    is_their_own = (
        alternative is not None
        and len(alternative.subscripts) == 1
        and _is_turned_round(part, work)
        and alternative.relation == _due(part, work.values).relation
        and _has_the_other_sign(work)
    )
    if is_their_own:
        null, alternative = (each and each.reversed() for each in (null, alternative))
    return null and _said(part, null), alternative and _said(part, alternative)


def _has_the_other_sign(work: Work) -> bool:
    """Whether some figure is right only by the convention. The key that a box holds is the question's own."""
    verdicts = ((work.verdicts.get(box.id), Decimal(box.key)) for box in work.boxes)
    return any(each and each.status is Status.RIGHT and each.reading.value * key < 0 for each, key in verdicts)


def _said(part: HypothesesPart, statement: Statement) -> _Said:
    letter, subscripts = _SYMBOLS[part.parameter]
    places = [_group_of(part, each) for each in statement.subscripts]
    is_a_difference = len(subscripts) == 2 or part.parameter == "mean difference"
    if len(places) == 2:
        fits = is_a_difference and set(places) == {0, 1} and statement.letter == letter
        return _Said(statement.reversed() if places == [1, 0] else statement, fits)
    names_a_difference = statement.letter == "δ" or statement.subscripts[0] in ("d", "diff", "difference")
    if is_a_difference and names_a_difference:
        return _Said(statement, statement.letter in (letter, "δ"))
    return _Said(statement, statement.letter == letter and len(subscripts) == 1)


def _group_of(part: HypothesesPart, subscript: str) -> int | None:
    """By the start of its name, or of a word in it. In paired data, 1 is the earlier, from which the change is."""
    for names in ([[group] for group in part.groups], [group.split() for group in part.groups]):
        named = [at for at, own in enumerate(names) if subscript and any(n.lower().startswith(subscript) for n in own)]
        if len(named) == 1:
            return named[0]
    orders = ("21",) if part.parameter == "mean difference" else ("12", "ab", "xy")
    return next((order.index(subscript) for order in orders if subscript in list(order)), None)


def _is_right_null(null: _Said | None, alternative: _Said | None, due: Statement) -> bool:
    if not null:
        return False
    relations = (due.relation, alternative.statement.relation if alternative else "")
    has_equality = null.statement.relation in ("=", *map(_OPPOSITES.get, relations))
    return null.is_of_the_parameter and null.statement.value == due.value and has_equality


def _is_right_alternative(null: _Said | None, alternative: _Said | None, due: Statement) -> bool:
    if not alternative or alternative.statement.relation != due.relation:
        return False
    has_right_value = alternative.statement.value == due.value
    if alternative.is_of_the_parameter and has_right_value:
        return True
    # One wrong symbol or value is not charged again, if the null has it too.
    is_as_in_null = null is not None and null.statement._replace(relation=due.relation) == alternative.statement
    return is_as_in_null and (alternative.is_of_the_parameter or has_right_value)


def _slip(null: _Said | None, alternative: _Said | None, due: Statement) -> str | None:
    both = list(filter(None, (null, alternative)))
    relation = alternative.statement.relation if alternative else due.relation
    found = {
        "hypotheses-swapped": null and null.statement.relation in _SIDES and relation not in _SIDES,
        "hypotheses-about-sample": any(each.statement.letter in SAMPLE_LETTERS for each in both),
        "wrong-parameter": not all(each.is_of_the_parameter for each in both),
        "wrong-null-value": any(each.statement.value != due.value for each in both),
        "one-tail-for-two": relation in _SIDES and (relation == "≠") != (due.relation == "≠"),
        "wrong-tail": relation in _SIDES and relation != due.relation,
    }
    return next((slip for slip, is_made in found.items() if is_made), None)
