"""Simulated students, for verifying the bank, the demo and the benchmarks."""

import random
from decimal import ROUND_DOWN, Decimal

from question_bank.model.formula import Undefined, Value, cells, formula
from question_bank.model.parts import ChoicePart, NumberPart, TextPart
from question_bank.model.question import Question
from question_bank.model.rounding import to_decimals
from question_bank.model.steps import Convention

HABITS = ("keeps every digit", "reuses what was typed", "keeps two more decimals", "truncates")

_WEAK_SENTENCES = (
    "{x} causes {y} to change.",
    "When one of them is different then the other one is kind of different too, going by how the picture looks.",
    "It is either strong or weak, it does not really show.",
    "I think the line is about right, so it is probably fine.",
)


def numbers(
    question: Question,
    rng: random.Random,
    habit: str = HABITS[1],
    *,
    method: str | None = None,
    convention: Convention | None = None,
    slip_rate: float = 0,
) -> dict[str, str]:
    """The numbers of a student who picks each route at random, and works on from their own figures."""
    keys = question.values(convention)
    boxes = [part for part in question.parts_for(method or question.usual_method) if isinstance(part, NumberPart)]
    held: dict[str, Value] = dict(keys)
    written = {}
    for step in question.steps:
        is_asked = any(box.step == step.id for box in boxes)
        slips = is_asked and step.slips and rng.random() < slip_rate
        # A step's first slips are its commonest.
        route = rng.choice(step.slips[:2]).formulas[0] if slips else rng.choice(step.routes)
        try:
            held[step.id] = value = formula(route)(held)
        except Undefined:
            continue
        if is_asked:
            places = (step.decimals(key) for key in cells(keys[step.id]))
            written[step.id] = figures = tuple(map(_WRITE[habit], cells(value), places))
            if habit != HABITS[0]:
                held[step.id] = figures if isinstance(value, tuple) else figures[0]
    return {box.id: f"{written[box.step][box.cell]:f}" for box in boxes if box.step in written}


def script(question: Question, rng: random.Random, ability: float) -> dict[str, str]:
    """Every part, from a student who is right about `ability` of the time."""
    answers = numbers(question, rng, slip_rate=(1 - ability) / 2)
    for part in question.parts:
        if isinstance(part, NumberPart):
            continue
        answers[part.id] = part.key
        if rng.random() > ability and isinstance(part, ChoicePart):
            answers[part.id] = rng.choice(part.options).id
        elif rng.random() > ability and isinstance(part, TextPart):
            names = {"x": part.subject.x.name, "y": part.subject.y.name} if part.subject else {"x": "x", "y": "y"}
            words = part.key.split()
            answers[part.id] = rng.choice(
                (" ".join(words[: len(words) // 2 + 1]), rng.choice(_WEAK_SENTENCES).format_map(names))
            )
    return answers


def _truncated(value: Decimal, decimals: int) -> Decimal:
    return to_decimals(value, decimals, ROUND_DOWN)


def _two_more(value: Decimal, decimals: int) -> Decimal:
    return to_decimals(value, decimals + 2)


_WRITE = dict(zip(HABITS, (to_decimals, to_decimals, _two_more, _truncated), strict=True))
