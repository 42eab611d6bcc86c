"""Storing a paper set, and giving it a place in a gradebook."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from question_bank import Question
from question_bank.papers.paper_set import MAX_VARIANTS, Cover
from question_bank.papers.plan import Plan
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment, Release
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course, Member
from quizapp.classes.services import member_ids
from quizapp.database import db, writing
from quizapp.paper_sets.models import Job, PaperSet, StoredVariant
from quizapp.refusals import Refused


def create_set(owner: User, cover: Cover, plan: Plan, kind: str, now: datetime, **details: object) -> PaperSet:
    paper_set = PaperSet(owner_id=owner.id, frozen_cover=cover.to_json(), plan=plan, created_at=now, **details)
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
                plan=paper_set.plan,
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


def sets_of(teacher: User, **only: int) -> Sequence[PaperSet]:
    """Their own, and those of the classes that they teach."""
    shared = PaperSet.course_id.in_(select(Member.course_id).filter_by(user_id=teacher.id))
    theirs = select(PaperSet).filter_by(**only).where((PaperSet.owner_id == teacher.id) | shared)
    return db.session.scalars(theirs.order_by(PaperSet.id.desc())).all()


def students_to_name(course: Course) -> list[int]:
    if not 1 <= len(students := member_ids(course)) <= MAX_VARIANTS:
        raise Refused(f"Named papers need a class of 1 to {MAX_VARIANTS:,} students.")
    return students


def question_in(paper_set: PaperSet, code: str, position: int) -> Question:
    stored = db.session.get(StoredVariant, (paper_set.id, code))
    if not stored or not 1 <= position <= len(paper_set.slots):
        raise Refused("This set has no such variant or question. The variant's code is at the foot of every page.")
    return stored.thawed().questions[position - 1]
