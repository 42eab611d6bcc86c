"""Storing a paper set, and bringing its marks into the gradebook."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from question_bank.papers.blueprint import Plan
from question_bank.papers.paper_set import Cover
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment, Release
from quizapp.attempts.models import Attempt, Item, Kind
from quizapp.classes.models import Course
from quizapp.database import db, writing
from quizapp.errors import Refused
from quizapp.grading import marks
from quizapp.grading.models import MarkChange
from quizapp.grading.services import signature
from quizapp.papers.models import Job, PaperSet, StoredVariant


@dataclass(frozen=True)
class PaperMarks:
    """What is new in one student's row of the grid."""

    code: str
    code_changed: bool
    scores: dict[int, float]
    emptied: dict[int, str] | None
    """If no mark is left in the row, which means absent, what its page had shown in each cell."""


def create(owner: User, cover: Cover, plan: Plan, kind: str, now: datetime, **details: object) -> PaperSet:
    paper_set = PaperSet(
        owner_id=owner.id, frozen_cover=cover.to_json(), frozen_plan=plan.to_json(), created_at=now, **details
    )
    with writing() as session:
        session.add(Job(paper_set=paper_set, kind=kind))
    return paper_set


def request_format(paper_set: PaperSet, kind: str) -> None:
    with writing() as session:
        job = next((job for job in paper_set.jobs if job.kind == kind), None)
        if not job:
            session.add(Job(paper_set=paper_set, kind=kind))
        elif job.error:
            job.finished, job.error, job.heard_at = False, "", None


def add_to_gradebook(paper_set: PaperSet, course: Course, now: datetime) -> int:
    """Returns the id of the assignment that holds its marks."""
    with writing() as session:
        if not paper_set.assignment_id:
            assignment = Assignment(
                course_id=course.id,
                title=paper_set.cover.title,
                frozen_plan=paper_set.frozen_plan,
                seed="",
                on_paper=True,
                opens_at=now,
                closes_at=now,
                release=Release.BY_TEACHER,
            )
            session.add(assignment)
            session.flush()
            paper_set.assignment_id, paper_set.course_id = assignment.id, course.id
    return paper_set.assignment_id or 0


def variant_codes(paper_set: PaperSet) -> list[str]:
    return list(
        db.session.scalars(select(StoredVariant.code).filter_by(set_id=paper_set.id).order_by(StoredVariant.place))
    )


def scripts_of(assignment: Assignment) -> dict[int, Attempt]:
    attempts = select(Attempt).filter_by(assignment_id=assignment.id).options(selectinload(Attempt.items))
    return {attempt.user_id: attempt for attempt in db.session.scalars(attempts)}


def enter_marks(
    paper_set: PaperSet, assignment: Assignment, entered: Mapping[int, PaperMarks], teacher: User, now: datetime
) -> None:
    with writing() as session:
        scripts, any_code = scripts_of(assignment), variant_codes(paper_set)[0]
        for user_id, row in entered.items():
            attempt = scripts.get(user_id)
            if row.emptied is not None:
                if attempt:
                    _clear(attempt, row.emptied)
                continue
            if not attempt or (row.code_changed and row.code != attempt.variant):
                questions = session.get_one(StoredVariant, (paper_set.id, row.code or any_code)).thawed().questions
                items = [Item.issuing(question, position) for position, question in enumerate(questions, 1)]
                if not attempt:
                    when = dict.fromkeys(("started_at", "finished_at", "marked_at"), now)
                    attempt = Attempt(
                        user_id=user_id,
                        assignment=assignment,
                        kind=Kind.EXAM,
                        title=assignment.title,
                        items=items,
                        **when,
                    )
                    session.add(attempt)
                for item, replacement in zip(attempt.items, items, strict=True):
                    item.frozen, item.boxes, item.score = replacement.frozen, replacement.boxes, item.score or 0
                attempt.variant = row.code
            for position, score in row.scores.items():
                item = attempt.items[position - 1]
                item.changes.append(
                    MarkChange(
                        at=now, before=item.score, after=score, who=signature(teacher), reason="Entered from paper."
                    )
                )
                item.score = item.unaided_score = score
            marks.total(attempt)


def _clear(script: Attempt, shown: Mapping[int, str]) -> None:
    if any(cell_text(item) != shown[item.position] for item in script.items):
        raise Refused("Somebody else has changed a row that you cleared. Nothing was saved. Reload to see their marks.")
    db.session.delete(script)


def cell_text(item: Item) -> str:
    return f"{item.score:g}"
