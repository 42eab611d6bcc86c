"""What needs a teacher today."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from quizapp.assignments.models import Assignment, Release
from quizapp.assignments.schedule import Terms, allowances_in
from quizapp.assignments.services import assignments_of
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.database import db
from quizapp.grading.review import backlogs

SOON = timedelta(days=3)


@dataclass(frozen=True)
class OpenWork:
    assignment: Assignment
    not_started: list[Member]
    closes_soon: bool


def open_work(assignments: Sequence[Assignment], members: Sequence[Member], now: datetime) -> list[OpenWork]:
    """The first to close comes first."""
    running = sorted((a for a in assignments if a.opens_at <= now < a.ends_at), key=lambda each: each.closes_at)
    ids = [each.id for each in running]
    allowances = allowances_in(running)
    begun = select(Attempt.assignment_id, Attempt.user_id).where(Attempt.started_at.is_not(None)).distinct()
    started = set(map(tuple, db.session.execute(begun.where(Attempt.assignment_id.in_(ids)))))

    def has_yet_to_start(assignment: Assignment, member: Member) -> bool:
        if (key := (assignment.id, member.user_id)) in started:
            return False
        terms = Terms.of(assignment, member, allowances.get(key))
        return terms.is_owed and terms.opens_at <= now

    return [
        OpenWork(
            each, [member for member in members if has_yet_to_start(each, member)], now < each.closes_at <= now + SOON
        )
        for each in running
    ]


def awaiting_release(assignments: Sequence[Assignment], now: datetime) -> list[Assignment]:
    """Closed work with marks that only a teacher's word will bring out."""
    held = [a for a in assignments if a.release == Release.BY_TEACHER and not a.released_at and a.closes_at <= now]
    has_marks = (
        select(Attempt.id).where(Attempt.assignment_id == Assignment.id, Attempt.marked_at.is_not(None)).exists()
    )
    marked = set(db.session.scalars(select(Assignment.id).where(Assignment.id.in_([a.id for a in held]), has_marks)))
    return [each for each in held if each.id in marked]


def waiting_by_class(courses: Sequence[Course]) -> tuple[Counter[int], Counter[int]]:
    """By class, how many answers are to be reviewed, and how many queries are new."""
    found, to_review, queries = backlogs(courses), Counter[int](), Counter[int]()
    for assignment in assignments_of(*courses):
        if backlog := found.get(assignment.id):
            to_review[assignment.course_id] += backlog.to_review
            queries[assignment.course_id] += len(backlog.new_queries)
    return to_review, queries
