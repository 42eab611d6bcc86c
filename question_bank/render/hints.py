"""Hints for a step, in stages that stop short of its answer."""

from question_bank.model.blocks import Working
from question_bank.model.formula import formula
from question_bank.model.question import Question
from question_bank.render.working import worked_line

NUMBERS_STAGE = 3


def hints(question: Question, name: str, method: str | None) -> list[str]:
    """The idea, the formula, and the formula with the numbers put in, as far as the step has them."""
    step, values = question.step(name), question.values()
    block = _working(question, name, method)
    sides = worked_line(question, block, values)
    if not isinstance(values[name], tuple):
        sides = sides[:-1]
    earlier = [f"${each.symbol}$" for each in question.steps if each.id in sources(question, name, method)]
    needs = f"It is built from {', '.join(earlier)}, so find {'those' if earlier[1:] else 'that'} first."
    idea = f"{step.label}, ${step.symbol}$. {needs if earlier else 'It comes straight from what the question gives.'}"
    return [idea, *(f"${step.symbol} = {side}$" for side in sides[1:])]


def sources(question: Question, name: str, method: str | None) -> set[str]:
    """What the hinted formula uses."""
    return set(formula(question.step(name).routes[_working(question, name, method).route]).names)


def _working(question: Question, name: str, method: str | None) -> Working:
    blocks = (block for section in question.sections for block in section.solution if isinstance(block, Working))
    return next((b for b in blocks if b.step == name and b.method in (None, method)), Working(step=name))
