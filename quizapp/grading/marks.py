"""An item's marks as they stand: the latest grading with the teacher's overrides."""

import logging
import math
from datetime import datetime

from question_bank import Result, Rules, Status, mark
from question_bank.marking.faults import missed_points_in, slips_in
from question_bank.marking.result import PartResult
from quizapp.attempts.models import Attempt, Item
from quizapp.grading.models import Grading, MarkChange, Review

MARKER = "the marker"
_LAPSED = "The answer was changed after a teacher marked it."
_log = logging.getLogger(__name__)


def graded(item: Item, rules: Rules) -> Result:
    """A question that breaks the marker goes to a teacher, and holds up nothing else."""
    try:
        return mark(item.question, item.typed, rules)
    except Exception as error:
        # The message and the traceback's variables might quote an answer.
        _log.error("Marking item %s (%s) raised %s", item.id, item.family, type(error).__name__)
    said = "This could not be marked automatically. A teacher needs to mark it."
    parts = {
        part["id"]: PartResult(
            score=0, marks=part["marks"], status=Status.UNREADABLE, feedback=said, key=part["key"], review=True
        )
        for part in item.frozen["parts"]
    }
    return Result(score=0, marks=item.marks, parts=parts, method=next((m["id"] for m in item.frozen["methods"]), None))


def with_overrides(item: Item, result: Result) -> Result:
    parts = dict(result.parts)
    for name, override in {override.part: override for override in item.overrides}.items():
        if override.score is None or name not in parts:
            continue
        if override.answer != item.typed.get(name, ""):
            parts[name] = parts[name].model_copy(update={"review": True, "doubts": (_LAPSED,)})
        else:
            old, score = parts[name], override.score
            status = Status.RIGHT if score >= old.marks else Status.PARTIAL if score else Status.WRONG
            feedback = f"Marked by your teacher. {override.comment}".strip()
            reasons = old.reasons if math.isclose(score, old.score) else None
            changed = {
                "score": score,
                "status": status,
                "feedback": feedback,
                "reasons": reasons,
                "review": False,
                "doubts": None,
            }
            parts[name] = old.model_copy(update=changed | {"by_teacher": True})
    return result.model_copy(
        update={"parts": parts, "score": round(math.fsum(part.score for part in parts.values()), 10)}
    )


def current(item: Item) -> Result:
    return with_overrides(item, Result.from_json(item.gradings[-1].result))


def record(item: Item, result: Result, who: str, reason: str, now: datetime) -> None:
    """Adds a grading, and brings the item's doubts into line with it."""
    item.gradings.append(Grading(at=now, result=result.to_json()))
    standing = with_overrides(item, result)
    if item.attempt.assignment_id:
        doubted = {name for name, part in standing.parts.items() if part.review}
        item.reviews = [
            review for review in item.reviews if review.query or review.settled_at or review.part in doubted
        ]
        listed = {review.part for review in item.reviews if not review.settled_at}
        item.reviews += (Review(part=name, at=now) for name in sorted(doubted - listed))
    sum_up(item, standing, who, reason, now)


def sum_up(item: Item, standing: Result, who: str, reason: str, now: datetime) -> None:
    if who != MARKER or item.score not in (None, standing.score):
        item.changes.append(MarkChange(at=now, before=item.score, after=standing.score, who=who, reason=reason))
    item.score, item.slips, item.missed_points = standing.score, slips_in(standing), missed_points_in(standing)
    # Blank working earns marks from a right result, which may have been helped.
    own = {name for name, text in item.typed.items() if text.strip()} if item.helped else set(standing.parts)
    item.unaided_score = math.fsum(standing.parts[name].score for name in own & set(standing.parts) - set(item.helped))


def total(attempt: Attempt) -> None:
    """The one place where a total is made. Every page and export reads it."""
    voided = attempt.assignment.voided if attempt.assignment else ()
    items = [item for item in attempt.items if item.position not in voided]
    attempt.score = round(math.fsum(item.score or 0 for item in items), 10)
    attempt.provisional = any(not review.settled_at for item in items for review in item.reviews)
