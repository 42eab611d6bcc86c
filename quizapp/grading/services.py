"""What a teacher, or a student with a query, can do to marks."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment, rules_at
from quizapp.attempts.models import Attempt, Item
from quizapp.attempts.services import WHOLE_ITEMS
from quizapp.database import db, writing
from quizapp.errors import Refused
from quizapp.grading import marks
from quizapp.grading.models import MarkChange, Override, Review

MAX_COMMENT = 1000


@dataclass(frozen=True)
class Ruling:
    item: Item
    part: str
    score: float | None
    """None hands the part back to the marker."""
    comment: str = ""


@dataclass(frozen=True)
class Difference:
    user_id: int
    position: int
    before: float
    after: float


def signature(teacher: User) -> str:
    return f"{teacher.name} ({teacher.username})"


def override(rulings: Iterable[Ruling], teacher: User, now: datetime) -> None:
    with writing():
        for ruling in rulings:
            item, attempt = ruling.item, ruling.item.attempt
            part = marks.current(item).parts.get(ruling.part) if attempt.marked_at and item.gradings else None
            if not part:
                raise Refused("That part has not been marked, so it cannot be changed.")
            # A share of a grid is shown to two decimals.
            score = (
                part.marks if ruling.score and math.isclose(ruling.score, part.marks, abs_tol=0.006) else ruling.score
            )
            if score is not None and not 0 <= score <= part.marks:
                raise Refused(f"The mark for that part must be from 0 to {part.marks:.3g}.")
            comment = ruling.comment[:MAX_COMMENT]
            item.overrides.append(
                Override(at=now, part=ruling.part, answer=item.typed.get(ruling.part, ""), score=score, comment=comment)
            )
            for review in item.reviews:
                review.settled_at = review.settled_at or (now if review.part == ruling.part else None)
            marks.sum_up(item, marks.current(item), signature(teacher), f"Marked {ruling.part}. {comment}".strip(), now)
            marks.total(attempt)


def query(item: Item, part: str, note: str, now: datetime) -> None:
    with writing():
        if not item.gradings or part not in marks.current(item).parts:
            raise Refused("Choose the part that you want to ask about.")
        waiting = next((review for review in item.reviews if review.part == part and not review.settled_at), None)
        if not waiting:
            item.reviews.append(waiting := Review(part=part, at=now))
        waiting.query = note[:MAX_COMMENT] or "No reason given."
        marks.total(item.attempt)


def set_voided(assignment: Assignment, position: int, *, void: bool, teacher: User, now: datetime) -> None:
    with writing() as session:
        voided = sorted({*assignment.voided, position} if void else set(assignment.voided) - {position})
        if len(voided) == len(assignment.plan.slots):
            raise Refused("At least one question must count.")
        if voided == assignment.voided:
            return
        assignment.voided = voided
        marked = _marked(assignment).options(selectinload(Attempt.items).selectinload(Item.reviews))
        for attempt in session.scalars(marked):
            item = attempt.items[position - 1]
            before, after = (item.score, None) if void else (None, item.score)
            reason = "Voided the question." if void else "Restored the question."
            session.add(
                MarkChange(item_id=item.id, at=now, before=before, after=after, who=signature(teacher), reason=reason)
            )
            marks.total(attempt)


def preview_regrade(assignment: Assignment, rules: dict[str, Any], accepted: dict[str, Any]) -> list[Difference]:
    differences = []
    for attempt in _whole_attempts(assignment):
        for item in attempt.items:
            after = marks.with_overrides(item, marks.graded(item, rules_at(rules, accepted, item.position))).score
            if after != item.score:
                differences.append(Difference(attempt.user_id, item.position, item.score or 0, after))
    return differences


def regrade(
    assignment: Assignment, rules: dict[str, Any], accepted: dict[str, Any], teacher: User, now: datetime
) -> int:
    """Re-marks from the answers as typed, and returns how many marks moved. Running it again changes nothing."""
    with writing():
        assignment.rules, assignment.accepted, assignment.regrading = rules, accepted, True
    moved = 0
    for attempt in _whole_attempts(assignment):
        graded_before = {item: item.gradings[-1] for item in attempt.items}
        results = {item: marks.graded(item, rules_at(rules, accepted, item.position)) for item in attempt.items}
        changed = {item: result for item, result in results.items() if result.to_json() != graded_before[item].result}
        with writing():
            if (assignment.rules, assignment.accepted) != (rules, accepted):
                raise Refused("Another regrade began meanwhile, and its rules will stand.")
            if changed and attempt.marked_at:
                for item, result in changed.items():
                    before = item.score
                    # Whoever has graded it since used these rules too.
                    if item.gradings[-1] is graded_before[item]:
                        marks.record(item, result, signature(teacher), "Regraded.", now)
                    moved += item.score != before
                marks.total(attempt)
    with writing():
        assignment.regrading = False
    return moved


def _marked(assignment: Assignment) -> Any:
    return select(Attempt).filter_by(assignment_id=assignment.id).where(Attempt.marked_at.is_not(None))


def _whole_attempts(assignment: Assignment) -> Iterator[Attempt]:
    """One at a time, to keep a large class out of memory. Marks from paper have nothing to re-mark."""
    ids: Sequence[int] = (
        [] if assignment.on_paper else db.session.scalars(_marked(assignment).with_only_columns(Attempt.id)).all()
    )
    for attempt_id in ids:
        yield from db.session.scalars(_marked(assignment).filter_by(id=attempt_id).options(WHOLE_ITEMS)).all()
