"""An item's marks as they stand: the latest grading, with the teacher's rulings."""

import logging
import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, exists, func, select
from sqlalchemy.exc import OperationalError

from question_bank import Result, Rules, Status, mark
from question_bank.marking.result import PartResult
from quizapp.assignments.schedule import terms_for
from quizapp.attempts.item_faults import Faults, faults_in
from quizapp.attempts.models import (
    GRACE,
    WHOLE_QUESTION,
    Answer,
    Attempt,
    Grading,
    Item,
    LateAnswer,
    MarkChange,
    Override,
    Review,
)
from quizapp.database import Packed, db
from quizapp.digests import fingerprint

MARKER = "the marker"
READ_FROM = (Item.answers, Item.gradings, Item.overrides, Item.reviews)
"""What to load with items whose marks will be read."""
_LAPSED = "The answer was changed after a teacher marked it."
_OTHER_METHOD = "The other method of working would now earn more. It will count if the teacher's mark is withdrawn."
_TO_ADD_UP = select(
    Item.attempt_id,
    Item.position,
    Item.score,
    (
        exists().where(Review.item_id == Item.id, Review.settled_at.is_(None))
        | exists().where(LateAnswer.item_id == Item.id, LateAnswer.accepted.is_(None))
    ).label("waits_for_teacher"),
    select(func.max(Answer.changed_at)).where(Answer.item_id == Item.id).scalar_subquery().label("changed_at"),
).where(Item.attempt_id.in_(bindparam("attempts")))
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Summary:
    """What is kept with an item, of the marker's result and the rulings on it."""

    score: float
    unaided_score: float
    doubted: set[str]
    faults: Faults


@dataclass(frozen=True)
class Graded:
    """The marker's result, with all that can be worked out before the write lock is taken."""

    parts: list[str]
    packed: Packed
    summary: Summary


def can_open(item: Item) -> bool:
    """False for a script on paper, and for a stored question that is damaged."""
    try:
        return bool(item.question)
    except OperationalError:
        raise
    except Exception:
        return False


def is_graded(item: Item) -> bool:
    """Whether its mark comes from the marker's parts, and is not one that a teacher gives to the whole question."""
    return bool(item.gradings) and all(review.part != WHOLE_QUESTION for review in item.reviews)


def has_parts_marked(item: Item) -> bool:
    return is_graded(item) and can_open(item)


def graded(item: Item, rules: Rules) -> Graded | None:
    """None if the question cannot be opened. One that breaks the marker goes to a teacher, part by part."""
    if not can_open(item):
        _log.error("The question of item %s (%s) could not be opened", item.id, item.family)
        return None
    try:
        result = _in_the_teachers_method(item, rules)
    except OperationalError:
        raise
    except Exception as error:
        # The message and the traceback's variables might quote an answer.
        _log.error("Marking item %s (%s) raised %s", item.id, item.family, type(error).__name__)
        result = _unmarked(item)
    return Graded(list(result.parts), Packed(result.to_json()), summary_of(item, result))


def _unmarked(item: Item) -> Result:
    said = "This could not be marked automatically. A teacher needs to mark it."
    parts = {
        part.id: PartResult(
            score=0, marks=part.marks, status=Status.UNREADABLE, feedback=said, key=part.key, review=True
        )
        for part in item.question.parts
    }
    return Result(score=0, marks=item.marks, parts=parts, method=item.question.usual_method)


def _in_the_teachers_method(item: Item, rules: Rules) -> Result:
    """Once a teacher has marked some working, the script stays in that method, or their mark would vanish."""
    question, typed = item.question, item.typed
    best = mark(question, typed, rules)
    method_of = {part.id: part.method for part in question.all_parts}
    theirs = [name for name, each in rulings_on(item).items() if method_of.get(name) and is_live_mark(item, each)]
    if not theirs or theirs[-1] in best.parts:
        return best
    part = theirs[-1]
    kept = mark(
        question, {name: text for name, text in typed.items() if method_of[name] in (None, method_of[part])}, rules
    )
    if part not in kept.parts:
        return best
    if best.score <= with_rulings(item, kept).score:
        return kept
    return kept.model_copy(update={"parts": kept.parts | {part: _doubting(kept.parts[part], _OTHER_METHOD)}})


def rulings_on(item: Item) -> dict[str, Override]:
    return {override.part: override for override in item.overrides}


def is_live_mark(item: Item, ruling: Override) -> bool:
    return ruling.score is not None and ruling.answer == item.typed.get(ruling.part, "")


def verdict_of(marked: PartResult) -> str:
    """What a teacher settles by agreeing with the marker."""
    return fingerprint(marked.score, marked.doubts)


def _doubting(part: PartResult, doubt: str | None) -> PartResult:
    return part.model_copy(update={"review": bool(doubt), "doubts": (doubt,) if doubt else None})


def _status_of(score: float, most: float) -> Status:
    if score >= most:
        return Status.RIGHT
    return Status.PARTIAL if score else Status.WRONG


def _as_ruled(marked: PartResult, ruling: Override, answer: str) -> PartResult:
    if ruling.answer != answer:
        return marked if ruling.score is None else _doubting(marked, _LAPSED)
    has_nothing_to_add = ruling.score is not None and _OTHER_METHOD not in (marked.doubts or ())
    if has_nothing_to_add or ruling.settles == verdict_of(marked):
        marked = _doubting(marked, None)
    if (score := ruling.score) is None:
        return marked
    changed = {
        "score": score,
        "status": _status_of(score, marked.marks),
        "feedback": f"Marked by your teacher. {ruling.comment}".strip(),
        "reasons": marked.reasons if math.isclose(score, marked.score) else None,
        "by_teacher": True,
    }
    return marked.model_copy(update=changed)


def _as_self_marked(marked: PartResult, ruling: Override) -> PartResult:
    if (score := ruling.score) is None:
        return marked
    reasons = tuple(
        each.model_copy(update={"earned": each.id in ruling.own_points, "spans": (), "feedback": "", "rule": None})
        for each in marked.reasons or ()
    )
    reworded = f"Marked on your rewording, after you saw the model answer: “{ruling.comment}”"
    changed = {
        "score": score,
        "status": _status_of(score, marked.marks),
        "feedback": reworded if ruling.comment else "You marked this yourself.",
        "reasons": reasons,
        "points": {each.id: each.earned for each in reasons},
        "by_student": True,
    }
    return _doubting(marked, None).model_copy(update=changed)


def with_rulings(item: Item, result: Result) -> Result:
    parts, typed = dict(result.parts), item.typed
    for name, ruling in rulings_on(item).items():
        if name in parts and not item.attempt.assignment_id:
            parts[name] = _as_self_marked(parts[name], ruling)
        elif name in parts:
            parts[name] = _as_ruled(parts[name], ruling, typed.get(name, ""))
    return result.model_copy(
        update={"parts": parts, "score": round(math.fsum(part.score for part in parts.values()), 10)}
    )


def by_marker(item: Item) -> Result:
    return Result.from_json(item.gradings[-1].result)


def current(item: Item) -> Result:
    return with_rulings(item, by_marker(item))


def record(item: Item, new: Graded, who: str, reason: str, now: datetime) -> None:
    db.session.add(Grading(item_id=item.id, at=now, result=new.packed))
    db.session.expire(item, ["gradings"])
    item.reviews = [review for review in item.reviews if review.part != WHOLE_QUESTION]
    for review in item.reviews:
        if review.query and not review.settled_at and review.part not in new.parts:
            # Only a part that counts can be ruled on, and the query is still owed an answer.
            review.part, review.query = new.parts[0], f"(About the other method) {review.query}"
    sum_up(item, new.summary, who, reason, now)


def leave_to_teacher(item: Item, now: datetime) -> None:
    item.score = item.unaided_score = None
    item.reviews = [review for review in item.reviews if review.query or review.settled_at]
    item.reviews.append(Review(part=WHOLE_QUESTION, at=now))


def summary_of(item: Item, marked: Result) -> Summary:
    standing = with_rulings(item, marked)
    # Blank working earns marks from a right result, which may have been helped.
    own = {name for name, text in item.typed.items() if text.strip()} if item.helped else set(standing.parts)
    # Teachers' reports go by this, so a student's own mark cannot raise it.
    scores = {
        name: min(part.score, marked.parts[name].score) if part.by_student else part.score
        for name, part in standing.parts.items()
    }
    unaided = math.fsum(scores[name] for name in own & set(scores) - set(item.helped))
    doubted = {name for name, part in standing.parts.items() if part.review}
    return Summary(standing.score, unaided, doubted, faults_in(item, marked, standing))


def sum_up(item: Item, summary: Summary, who: str, reason: str, now: datetime) -> None:
    """Brings the item's score, doubts and faults into line with the summary."""
    if item.attempt.assignment_id:
        item.reviews = [each for each in item.reviews if each.query or each.settled_at or each.part in summary.doubted]
        listed = {review.part for review in item.reviews if not review.settled_at}
        item.reviews += (Review(part=name, at=now) for name in sorted(summary.doubted - listed))
    if who != MARKER or item.score not in (None, summary.score):
        log_change(item, item.score, summary.score, who, reason, now)
    item.score, item.unaided_score, faults = summary.score, summary.unaided_score, summary.faults
    item.slips, item.missed_points, item.missed_parts = faults.slips, faults.missed_points, faults.missed_parts


def log_change(item: Item, before: float | None, after: float | None, who: str, reason: str, now: datetime) -> None:
    db.session.add(MarkChange(item_id=item.id, at=now, before=before, after=after, who=who, reason=reason))


def total(*attempts: Attempt) -> None:
    """The one place where a total is made. Every page and export reads it."""
    items = defaultdict(list)
    for row in db.session.execute(_TO_ADD_UP, {"attempts": [each.id for each in attempts]}):
        items[row.attempt_id].append(row)
    for attempt in attempts:
        voided = attempt.assignment.voided if attempt.assignment else ()
        rows = [row for row in items[attempt.id] if row.position not in voided]
        attempt.answered_at = max(filter(None, (attempt.started_at, *(row.changed_at for row in rows))), default=None)
        attempt.penalty = _late_penalty(attempt)
        attempt.score = round(math.fsum(row.score or 0 for row in rows) * (100 - attempt.penalty) / 100, 10)
        attempt.provisional = any(row.score is None or row.waits_for_teacher for row in rows)


def _late_penalty(attempt: Attempt) -> float:
    if not (attempt.assignment and attempt.assignment.late_penalty and attempt.answered_at):
        return 0
    return terms_for(attempt.assignment, attempt.user_id).penalty_at(attempt.answered_at, GRACE)
