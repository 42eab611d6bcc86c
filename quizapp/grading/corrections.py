"""Correcting the key of a teacher's question in work that is already set."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from sqlalchemy import select

from question_bank import Family, InputError, Question
from question_bank.papers.correcting import corrected
from question_bank.papers.plan import Frozen, Plan
from question_bank.papers.variants import one_question
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts.models import Attempt, Item
from quizapp.attempts.services import mark_again
from quizapp.authoring.questions import offered_to
from quizapp.database import db, writing
from quizapp.refusals import Refused

_SAMPLES = 10


def newer_versions(assignment: Assignment, teacher: User) -> dict[int, Family]:
    """By position. Printed papers have no answers to mark again."""
    offered = offered_to(teacher)
    own = {position: slot for position, slot in enumerate(assignment.slots, 1) if slot.family in offered}
    if assignment.on_paper or not own:
        return {}
    plan = assignment.plan
    latest = {position: offered[slot.family].family for position, slot in own.items()}
    return {at: family for at, family in latest.items() if family.source != plan.family(own[at]).source}


def with_versions(plan: Plan, families: Mapping[int, Family]) -> Plan:
    """The plan, with these versions at their positions. Raises Refused if one changes more than the key."""
    sources, slots, shared = list(plan.sources), list(plan.slots), dict(plan.shared)
    for position, family in families.items():
        slots[position - 1] = slots[position - 1].model_copy(update={"source": len(sources), "is_corrected": True})
        sources.append(Frozen(unit=family.unit, topic=family.topic, text=family.source))
        shared = dict(family.shared) | shared
    newer = plan.model_copy(update={"slots": tuple(slots), "sources": tuple(sources), "shared": shared})
    for position, seed in product(families, range(_SAMPLES)):
        _with_its_key(one_question(plan, seed, "", position - 1), newer, position)
    return newer


def _with_its_key(issued: Question, plan: Plan, position: int) -> Question:
    slot = plan.slots[position - 1]
    try:
        return corrected(issued, plan.family(slot), slot)
    except InputError as reason:
        advice = "Make a version that changes only the key, or void the question."
        raise Refused(f"Question {position} cannot take its new version. {reason} {advice}") from reason


def corrected_items(assignment: Assignment, plan: Plan, *only: Any) -> Iterator[tuple[Item, Question]]:
    """Each item whose key differs from the plan's, started or not, with its question as it should be."""
    positions = [position for position, slot in enumerate(plan.slots, 1) if slot.is_corrected]
    if not positions:
        return
    theirs = select(Item.id).join(Attempt).where(Attempt.assignment_id == assignment.id, Item.position.in_(positions))
    for item_id in db.session.scalars(theirs.where(*only).order_by(Item.id)).all():
        item = db.session.get(Item, item_id)
        if not (item and marks.can_open(item)):
            continue
        question = _with_its_key(Question.from_json(item.question_json), plan, item.position)
        if question.to_json() != item.question_json:
            yield item, question


def correct_keys(assignment: Assignment) -> None:
    """Running it again finishes whatever was cut short."""
    for item, question in corrected_items(assignment, assignment.plan):
        attempt_id = item.attempt_id
        with writing(fresh=False) as session:
            if attempt := session.get(Attempt, attempt_id, populate_existing=True):
                item.reissue(question)
                if attempt.finished_at and not attempt.marked_at:
                    mark_again(attempt, attempt.finished_at)
