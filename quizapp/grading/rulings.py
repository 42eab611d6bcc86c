"""A teacher's word on one part of a script."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from question_bank.model.markup import sentence_case
from question_bank.model.rounding import in_quarters
from quizapp.accounts.models import User
from quizapp.attempts import marks
from quizapp.attempts import services as attempts
from quizapp.attempts.item_faults import part_name
from quizapp.attempts.models import WHOLE_QUESTION, Item, Override, Review
from quizapp.database import writing
from quizapp.digests import fingerprint, is_stale
from quizapp.grading import conversations
from quizapp.grading.typed_marks import typed_mark
from quizapp.refusals import Refused, Stale


class Action(StrEnum):
    SAVE = "save"
    """Stores the mark and the comment, where they are given. A mark settles what was waiting."""
    AGREE = "agree"
    """Settles what was waiting, and leaves the mark as it is. A regrade can still change the marker's."""
    WITHDRAW = "withdraw"
    """Takes away the teacher's mark and comment."""


@dataclass(frozen=True)
class Ruling:
    part: str
    action: Action
    mark: str = ""
    comment: str = ""
    shown: str | None = None
    """The `state_of` the part on the teacher's page."""


def waiting_on(item: Item, part: str) -> list[Review]:
    return [review for review in item.reviews if review.part == part and not review.settled_at]


def state_of(item: Item, part: str, score: float | None) -> str:
    """All that a ruling depends on: the answer, its mark, the last ruling and what is waiting."""
    answer, ruling = item.answers.get(part), marks.rulings_on(item).get(part)
    waiting = [review.id for review in waiting_on(item, part)]
    return fingerprint(answer.text if answer else "", score, ruling and ruling.id, waiting)


def rule(item: Item, ruling: Ruling, teacher: User, now: datetime) -> str:
    """Returns a sentence that says what was stored."""
    conversations.check_comment(ruling.comment)
    if ruling.action is Action.SAVE and not (ruling.mark or ruling.comment):
        raise Refused("Type a mark or a comment.")
    if ruling.action is not Action.SAVE and ruling.mark:
        raise Refused("You typed a mark too. Save it, or clear it and press that button again.")
    attempt, by_parts = item.attempt, marks.has_parts_marked(item)
    with writing():
        if not attempt.marked_at:
            raise Stale("That script has been reopened, or is being marked again.")
        said = _rule_on_part(item, ruling, teacher, now) if by_parts else _mark_whole(item, ruling, teacher, now)
        marks.total(attempt)
        if ruling.action is Action.WITHDRAW and by_parts and item.question.methods:
            # The mark may have been keeping the script in one method of working.
            attempts.mark_again(attempt, now)
    attempts.catch_up(attempt, now)
    return said


def _check_unchanged(item: Item, ruling: Ruling, score: float | None) -> None:
    if is_stale(ruling.shown, state_of(item, ruling.part, score)):
        raise Stale("That answer, its mark or its queries have changed since you opened the page.")


def _rule_on_part(item: Item, ruling: Ruling, teacher: User, now: datetime) -> str:
    marked, name = marks.by_marker(item), ruling.part
    if name not in marked.parts:
        raise Stale("That part is not in the method of working that the script is now marked by.")
    before = marks.with_rulings(item, marked).parts[name]
    _check_unchanged(item, ruling, before.score)
    last, answer = marks.rulings_on(item).get(name), item.typed.get(name, "")
    is_queried = any(review.query for review in waiting_on(item, name))
    new = Override(at=now, part=name, answer=answer, comment="", settles="")
    if ruling.action is Action.WITHDRAW:
        if not last or (last.score is None and not last.comment):
            raise Refused("That part has no teacher's mark or comment to withdraw.")
    elif ruling.mark or ruling.action is Action.AGREE:
        kept = last.score if last and marks.is_live_mark(item, last) else None
        new.score = typed_mark(ruling.mark, before.marks) if ruling.mark else kept
        new.settles = marks.verdict_of(marked.parts[name])
        for review in waiting_on(item, name):
            review.settled_at = now
    elif last:
        new.answer, new.score, new.settles = last.answer, last.score, last.settles
    # A comment goes with the answer that it was about, and with the mark that it explained.
    if ruling.comment:
        new.comment = ruling.comment
    elif last and ruling.action is not Action.WITHDRAW:
        still_applies = last.answer == new.answer and last.score in (None, new.score)
        new.comment = last.comment if still_applies else ""
    item.overrides.append(new)
    after = marks.with_rulings(item, marked).parts[name]
    label = part_name(item.question, item.question.part(name))
    whose = "" if after.by_teacher else ", the marker's mark"
    said = f"{sentence_case(label)}: {in_quarters(after.score)} of {in_quarters(after.marks)}{whose}."
    marks.sum_up(item, marks.summary_of(item, marked), teacher.signature, f"{said} {ruling.comment}".strip(), now)
    if ruling.action is Action.WITHDRAW and last:
        conversations.take_back(item, name, last.comment)
    if ruling.comment:
        conversations.reply(item, name, ruling.comment)
    if is_queried and not waiting_on(item, name):
        outcome = "stays at" if after.score == before.score else "is now"
        conversations.reply(item, name, f"The mark {outcome} {in_quarters(after.score)} of {in_quarters(after.marks)}.")
    if ruling.comment or is_queried or after.score != before.score:
        conversations.announce(item.attempt, item.position)
    if ruling.comment:
        return f"{said} The student will see your comment."
    return f"{said} Your earlier comment is removed." if last and last.comment and not new.comment else said


def _mark_whole(item: Item, ruling: Ruling, teacher: User, now: datetime) -> str:
    if ruling.part != WHOLE_QUESTION or not ruling.mark:
        raise Refused("This question needs one mark for all of it.")
    _check_unchanged(item, ruling, item.score)
    score = typed_mark(ruling.mark, item.marks)
    marks.log_change(item, item.score, score, teacher.signature, "Marked by hand.", now)
    item.score = item.unaided_score = score
    for review in item.reviews:
        review.settled_at = review.settled_at or now
    return f"Question {item.position}: {in_quarters(score)} of {in_quarters(item.marks)}."
