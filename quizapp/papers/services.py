"""Storing a paper set, and giving it a place in a gradebook."""

from datetime import datetime

from sqlalchemy import select

from question_bank import Question
from question_bank.papers.blueprint import Plan
from question_bank.papers.paper_set import Cover
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment, Release
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course
from quizapp.database import db, writing
from quizapp.papers.models import Job, PaperSet, StoredVariant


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


def printed_question(script: Attempt, position: int) -> Question | None:
    """None if the script's variant is not known."""
    theirs = select(StoredVariant).filter_by(code=script.variant).join(PaperSet)
    stored = db.session.scalar(theirs.filter_by(assignment_id=script.assignment_id))
    return Question.from_json(stored.frozen["questions"][position - 1]) if stored else None
