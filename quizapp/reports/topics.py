"""How each student of a class does in each topic, from set work and from practice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Select, func, or_, select

from question_bank import built_in
from quizapp.assignments.models import Assignment
from quizapp.assignments.services import assignments_of, students_in
from quizapp.attempts.models import Attempt, Item
from quizapp.classes.models import Course
from quizapp.database import db

WEAK_UNDER = 50
# One short question says too little about a topic.
_ENOUGH_MARKS = 4


class Share(NamedTuple):
    earned: float
    """Without help."""
    marks: float

    @property
    def percent(self) -> float:
        return 100 * self.earned / self.marks

    @property
    def is_weak(self) -> bool:
        return self.marks >= _ENOUGH_MARKS and self.percent < WEAK_UNDER


@dataclass(frozen=True)
class TopicGrid:
    topics: list[str]
    by_student: dict[int, dict[str, Share]]

    def class_percent(self, topic: str) -> float:
        """The mean of its students' percentages, so that a keen one does not outweigh the rest."""
        percents = [shares[topic].percent for shares in self.by_student.values() if topic in shares]
        return sum(percents) / len(percents)


def topic_grid(course: Course) -> TopicGrid:
    by_student: dict[int, dict[str, Share]] = defaultdict(dict)
    for user_id, topic, earned, marks in db.session.connection().execute(_sums(course, assignments_of(course))):
        by_student[user_id][topic] = Share(earned or 0, marks)
    met = {topic for shares in by_student.values() for topic in shares}
    return TopicGrid(
        [each for each in dict.fromkeys([*built_in().topics, *sorted(met)]) if each in met], dict(by_student)
    )


def _sums(course: Course, assignments: Sequence[Assignment]) -> Select[int, str, float | None, float]:
    voided = (
        ~((func.coalesce(Attempt.assignment_id, 0) == each.id) & Item.position.in_(each.voided))
        for each in assignments
        if each.voided
    )
    is_theirs = or_(Attempt.assignment_id.is_(None), Attempt.assignment_id.in_([each.id for each in assignments]))
    return (
        select(Attempt.user_id, Item.topic, func.sum(Item.unaided_score), func.sum(Item.marks))
        .join(Item.attempt)
        .where(Attempt.user_id.in_(students_in(course.id)), is_theirs, Item.unaided_score.is_not(None), *voided)
        .group_by(Attempt.user_id, Item.topic)
    )
