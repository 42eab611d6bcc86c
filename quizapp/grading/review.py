"""The queue of parts that wait for a teacher."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Row, func, select
from sqlalchemy.orm import selectinload, undefer

from question_bank.marking.result import PartResult
from question_bank.model.parts import Part
from quizapp.assignments.models import Assignment
from quizapp.attempts.models import Attempt, Item
from quizapp.classes.models import Course
from quizapp.database import db
from quizapp.grading import marks
from quizapp.grading.models import Review

PAGE_SIZE = 40
_WAITING = (Review.settled_at.is_(None), Attempt.marked_at.is_not(None))


@dataclass(frozen=True)
class Waiting:
    review: Review
    item: Item
    part: Part
    result: PartResult
    answer: str

    @property
    def likeness(self) -> str:
        """Answers that earned the same points are read together."""
        earned = [reason.label for reason in self.result.reasons or () if reason.earned]
        return (
            f"Earned: {', '.join(earned)}" if earned else "Earned nothing" if not self.result.score else "Earned marks"
        )


def waiting_counts(course: Course) -> dict[int, int]:
    counted = (
        select(Assignment, Item.position, func.count()).select_from(Review).join(Item).join(Attempt).join(Assignment)
    )
    counts: dict[int, int] = {}
    for assignment, position, count in db.session.execute(
        counted.filter_by(course_id=course.id).where(*_WAITING).group_by(Assignment.id, Item.position)
    ):
        counts[assignment.id] = counts.get(assignment.id, 0) + count * (position not in assignment.voided)
    return counts


def waiting_parts(assignment: Assignment) -> Sequence[Row[int, str, int]]:
    """(position, part, how many) for each part with answers waiting."""
    counted = select(Item.position, Review.part, func.count()).select_from(Review).join(Item).join(Attempt)
    wanted = counted.filter_by(assignment_id=assignment.id).where(*_WAITING, Item.position.not_in(assignment.voided))
    return db.session.execute(wanted.group_by(Item.position, Review.part).order_by(Item.position, Review.part)).all()


def waiting_answers(assignment: Assignment, position: int, part: str, ids: Sequence[int] | None) -> list[Waiting]:
    """One page of them: the reviews with these `ids`, or else the oldest."""
    wanted = select(Review, Item).join(Item).join(Attempt).filter_by(assignment_id=assignment.id)
    wanted = (wanted if ids is None else wanted.where(Review.id.in_(ids))).order_by(Review.id)
    loaded = (
        undefer(Item.frozen),
        selectinload(Item.answers),
        selectinload(Item.gradings),
        selectinload(Item.overrides),
    )
    rows = db.session.execute(
        wanted.where(*_WAITING, Item.position == position, Review.part == part).options(*loaded).limit(PAGE_SIZE)
    )
    waiting = [
        Waiting(
            review,
            item,
            next(each for each in item.question.all_parts if each.id == part),
            result,
            item.typed.get(part, ""),
        )
        for review, item in rows
        if (result := marks.current(item).parts.get(part))
    ]
    return sorted(waiting, key=lambda each: (-each.result.score, each.likeness, each.answer.casefold()))
