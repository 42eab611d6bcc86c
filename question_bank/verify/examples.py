"""A family's worked examples are its oracle: nothing else can tell that a formula is the wrong one."""

from collections.abc import Iterator
from decimal import Decimal
from typing import cast

from question_bank.authoring.record import Example
from question_bank.authoring.table_values import was_unpacked
from question_bank.bank import Family
from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.marking.tolerance import agrees
from question_bank.model.parts import Part
from question_bank.model.question import Question
from question_bank.model.rounding import decimal, in_full, places_in, to_figures
from question_bank.model.steps import foundations
from question_bank.model.values import cells
from question_bank.writing.steps import StepEntry

# Enough to meet each case and each version of a part.
_SEEDS = range(20)
_TRIES = 4
NO_EXAMPLE = "no [[example]] checks"


def example_faults(family: Family) -> Iterator[str]:
    faults, checked = [], set[str]()
    for place, example in enumerate(family.script.first.file.example, 1):
        try:
            questions = _questions_for(family, example)
        except InputError as error:
            faults.append(f"example {place}: {error}")
            continue
        rests_on = foundations(questions[0].steps)
        needed = set(example.expect).union(*(rests_on.get(name, ()) for name in example.expect))
        checked |= needed
        drawn = [
            name for name in questions[0].givens if name in needed and len({q.givens.get(name) for q in questions}) > 1
        ]
        cure = f"It does not give {', '.join(drawn)}, which is drawn at random" if drawn else "Check the formula"
        differences = next(filter(None, (list(_differences(question, example)) for question in questions)), [])
        faults += (f"example {place}: {difference}. {cure}" for difference in differences)
    yield from faults
    if not faults and (unchecked := [name for name in _own_results(family) if name not in checked]):
        yield f"{NO_EXAMPLE} {', '.join(unchecked)}. Work one by hand, and put its answers under expect"


def _own_results(family: Family) -> dict[str, None]:
    """A step from a shared file has been checked by the bank's own examples."""
    own: dict[str, None] = {}
    for sheet in (family.write(seed)[1].sheet for seed in _SEEDS):
        for name in filter(sheet.asked.__contains__, sheet.scope.steps):
            route = cast(StepEntry, sheet.scope.definitions[name]).formula[0]
            if route.text in family.script.strings or was_unpacked(route):
                own[name] = None
    return own


def _questions_for(family: Family, example: Example) -> list[Question]:
    """A few that have all that it expects. What it does not give differs between them."""
    found: list[Question] = []
    for seed in _SEEDS:
        question = family.generate(seed, given=example.given)
        known = [*(step.id for step in question.steps), *(part.id for part in question.parts)]
        if not (unknown := [name for name in example.expect if name not in known]):
            found.append(question)
        if len(found) == _TRIES:
            break
    if not found:
        raise InputError(f"there is no part or step {unknown[0]!r}. There are: {', '.join(dict.fromkeys(known))}")
    return found


def _differences(question: Question, example: Example) -> Iterator[str]:
    values = question.values()
    for name, expected in example.expect.items():
        if name not in values:
            yield from _word_differences(question.part(name), str(expected))
            continue
        found, wanted = cells(values[name]), expected if isinstance(expected, tuple) else (expected,)
        if len(found) != len(wanted) or not all(
            _matches(question, name, *pair) for pair in zip(wanted, found, strict=True)
        ):
            said = (", ".join(in_full(to_figures(value, 7)) for value in found), ", ".join(map(_typed, wanted)))
            yield f"{name} comes to {said[0]}, and the example expects {said[1]}"


def _word_differences(part: Part, expected: str) -> Iterator[str]:
    kind = kind_of(part)
    key = kind.in_words(part, part.key)
    others = [kind.in_words(part, option.id) for option in kind.options(part) if option.id != part.key]
    if expected.lower() not in key.lower():
        yield f"the answer to {part.id} is “{key}”, which does not have “{expected}” in it"
    elif expected.lower() != key.lower() and any(expected.lower() in other.lower() for other in others):
        yield f"the answer to {part.id} is “{key}”, and “{expected}” fits another option too"


def _typed(expected: float | str) -> str:
    return f"“{expected}”" if isinstance(expected, str) else in_full(expected, at_most=12)


def _matches(question: Question, name: str, expected: float | str, found: Decimal) -> bool:
    """To the last place that the example gives, and at least as closely as a student must be."""
    if isinstance(expected, str):
        return False
    step, written = question.step(name), decimal(expected).normalize()
    places = max(step.decimals(found), places_in(written))
    return agrees(written, found, found, None if step.exact else places, step.figures)
