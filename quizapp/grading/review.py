"""The queue of parts that wait for a teacher."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload

from question_bank.marking.result import PartResult
from question_bank.model.parts import Part
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts.models import WHOLE_QUESTION, Attempt, Item, LateAnswer, Review
from quizapp.classes.models import Course
from quizapp.database import db
from quizapp.grading import rulings
from quizapp.grading.rulings import Action, Ruling
from quizapp.refusals import Refused

PAGE_SIZE = 40


@dataclass(frozen=True)
class Waiting:
    item: Item
    part: Part
    result: PartResult

    @property
    def answer(self) -> str:
        return self.item.typed.get(self.part.id, "")

    @property
    def queries(self) -> list[str]:
        return [review.query for review in rulings.waiting_on(self.item, self.part.id) if review.query]

    @property
    def state(self) -> str:
        return rulings.state_of(self.item, self.part.id, self.result.score)

    @property
    def likeness(self) -> str:
        """Answers that earned the same points are read together."""
        earned = [reason.label for reason in self.result.reasons or () if reason.earned]
        return (
            f"Earned: {', '.join(earned)}" if earned else "Earned nothing" if not self.result.score else "Earned marks"
        )


def _waiting(*only: ColumnElement[bool]) -> list[tuple[int, int, str, int]]:
    """The assignment, position, part and item of each answer that waits, oldest first."""
    place = Assignment.id, Item.position, Review.part, Item.id
    rows = select(*place, Review.query, Assignment.voided).select_from(Review).join(Item).join(Attempt).join(Assignment)
    unsettled = rows.where(Review.settled_at.is_(None), Attempt.marked_at.is_not(None), *only).order_by(Review.id)
    # A doubt about a voided question can be dropped, but a student's query is always owed an answer.
    owed = (row for row in db.session.execute(unsettled) if row.query is not None or row.position not in row.voided)
    return list(dict.fromkeys(row[:4] for row in owed))


def waiting_parts(assignment: Assignment) -> dict[tuple[int, str], list[int]]:
    """For each position and part, the ids of the items that wait, oldest first."""
    waiting = defaultdict(list)
    for _, position, part, item_id in _waiting(Assignment.id == assignment.id):
        waiting[position, part].append(item_id)
    return dict(sorted(waiting.items()))


def waiting_counts(course: Course) -> Counter[int]:
    """By assignment, how many answers wait for a mark."""
    return Counter(assignment_id for assignment_id, *_ in _waiting(Assignment.course_id == course.id))


def with_late_text(course: Course) -> set[int]:
    """The assignments in which late text waits."""
    rows = select(Assignment.id).select_from(LateAnswer).join(Item).join(Attempt).join(Assignment)
    return set(db.session.scalars(rows.filter_by(course_id=course.id).where(LateAnswer.accepted.is_(None))))


def items_of(assignment: Assignment, ids: Sequence[int]) -> Sequence[Item]:
    wanted = select(Item).join(Attempt).filter_by(assignment_id=assignment.id).where(Item.id.in_(ids))
    return db.session.scalars(wanted.options(*map(selectinload, marks.READ_FROM)).order_by(Item.id)).all()


def answers_in(items: Sequence[Item], part: str) -> list[Waiting]:
    """In reading order. An item with no such marked part is left out."""
    waiting = [
        Waiting(item, item.question.part(part), result)
        for item in items
        if part != WHOLE_QUESTION and marks.has_parts_marked(item) and (result := marks.current(item).parts.get(part))
    ]
    return sorted(waiting, key=lambda each: (-each.result.score, each.likeness, each.answer.casefold()))


def rule_on_many(
    assignment: Assignment, wanted: Mapping[int, Ruling], teacher: User, now: datetime
) -> tuple[str, dict[int, str]]:
    """Stores every ruling that it can. Returns what was stored, in words, and why not for each other item."""
    items, refusals, settled, commented = items_of(assignment, list(wanted)), {}, 0, 0
    for item in items:
        ruling = wanted[item.id]
        try:
            rulings.rule(item, ruling, teacher, now)
        except Refused as reason:
            refusals[item.id] = str(reason)
        else:
            is_settled = bool(ruling.mark) or ruling.action is not Action.SAVE
            settled, commented = settled + is_settled, commented + (not is_settled)
    said = {
        "Answers settled": settled,
        "Given a comment, and still waiting for a mark": commented,
        "Not saved, as the student has been deleted": len(wanted) - len(items),
    }
    return " ".join(f"{words}: {count}." for words, count in said.items() if count), refusals
