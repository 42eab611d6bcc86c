"""A family's worked examples are its oracle: nothing else can tell that a formula is the wrong one."""

from collections.abc import Iterator
from decimal import Decimal

from question_bank.authoring.record import Example
from question_bank.bank import Family
from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.marking.tolerance import agrees
from question_bank.model.question import Question
from question_bank.model.rounding import decimal, in_full, to_figures
from question_bank.model.steps import foundations
from question_bank.model.values import cells

# Enough to meet each case and each version of a part.
_SEEDS = range(20)


def example_faults(family: Family) -> Iterator[str]:
    checked: set[str] = set()
    for place, example in enumerate(family.script.first.file.example, 1):
        try:
            question = _question_for(family, example)
        except InputError as error:
            yield f"example {place}: {error}"
            continue
        rests_on = foundations(question.steps)
        checked.update(example.expect, *(rests_on.get(name, ()) for name in example.expect))
        yield from (f"example {place}: {fault}" for fault in _differences(question, example))
    asked = {
        box.step: None
        for question in map(family.generate, _SEEDS)
        for box in question.numbers(question.all_parts)
        # A step from a shared file has been checked by the bank's own examples.
        if question.step(box.step).routes[0] in family.script.strings
    }
    if unchecked := [name for name in asked if name not in checked]:
        yield f"no [[example]] checks {', '.join(unchecked)}. Work one by hand, and put its answers under expect"


def _question_for(family: Family, example: Example) -> Question:
    for seed in _SEEDS:
        question = family.generate(seed, given=example.given)
        known = [*(step.id for step in question.steps), *(part.id for part in question.parts)]
        if not (unknown := [name for name in example.expect if name not in known]):
            return question
    raise InputError(f"there is no part or step {unknown[0]!r}. There are: {', '.join(dict.fromkeys(known))}")


def _differences(question: Question, example: Example) -> Iterator[str]:
    values = question.values()
    for name, expected in example.expect.items():
        if name not in values:
            part = question.part(name)
            if str(expected).lower() not in (key := kind_of(part).in_words(part, part.key)).lower():
                yield f"the answer to {name} is “{key}”, which does not have “{expected}” in it"
            continue
        found, wanted = cells(values[name]), expected if isinstance(expected, tuple) else (expected,)
        if len(found) != len(wanted) or not all(
            _matches(question, name, *pair) for pair in zip(wanted, found, strict=True)
        ):
            said = (", ".join(in_full(to_figures(value, 7)) for value in found), ", ".join(map(_typed, wanted)))
            yield f"{name} comes to {said[0]}, and the example expects {said[1]}. Check the formula, and the givens"


def _typed(expected: float | str) -> str:
    return f"“{expected}”" if isinstance(expected, str) else in_full(expected, at_most=12)


def _matches(question: Question, name: str, expected: float | str, found: Decimal) -> bool:
    """To the last place that the example gives, and at least as closely as a student must be."""
    if isinstance(expected, str):
        return False
    step, written = question.step(name), decimal(expected).normalize()
    places = max(step.decimals(found), -int(written.as_tuple().exponent))
    return agrees(written, found, found, None if step.exact else places, step.figures)
