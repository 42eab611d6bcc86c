"""Storing, renaming, copying and deleting a paper set, and giving it places in gradebooks."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Text, cast, delete, select
from sqlalchemy.orm import joinedload

from question_bank import Question
from question_bank.papers.paper_set import MAX_VARIANTS, Cover
from question_bank.papers.plan import Plan
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment, Release
from quizapp.attempts.models import Attempt
from quizapp.classes.models import Course
from quizapp.classes.services import courses_of, member_ids
from quizapp.classes.sharing import taught_by
from quizapp.database import changed_a_row, db, write_in_turns, writing
from quizapp.paper_sets import stored_files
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
    """Returns the id of the assignment that holds its marks in that class."""
    with writing() as session:
        column = session.scalar(select(Assignment).filter_by(paper_set_id=paper_set.id, course_id=course.id))
        if not column:
            column = Assignment(
                course_id=course.id,
                paper_set_id=paper_set.id,
                batch=f"papers {paper_set.id}",
                title=paper_set.cover.title,
                plan=paper_set.plan,
                seed="",
                on_paper=True,
                opens_at=now,
                closes_at=now,
                release=Release.BY_TEACHER,
            )
            session.add(column)
    return column.id


def columns_of(paper_set: PaperSet) -> Sequence[Assignment]:
    """Its places in gradebooks."""
    fed = select(Assignment).filter_by(paper_set_id=paper_set.id).options(joinedload(Assignment.course))
    return db.session.scalars(fed.order_by(Assignment.id)).all()


def set_marked_in(assignment: Assignment) -> PaperSet | None:
    return db.session.get(PaperSet, assignment.paper_set_id) if assignment.paper_set_id else None


def rename_set(paper_set: PaperSet, title: str) -> None:
    """The title is printed, so the files are made again, from the same variants."""
    if title == paper_set.cover.title:
        return
    kinds, cover = [job.kind for job in paper_set.jobs], paper_set.cover.model_copy(update={"title": title})
    _discard_files(paper_set)
    with writing() as session:
        session.connection().execute(delete(Job).filter_by(set_id=paper_set.id))
        session.add_all(Job(set_id=paper_set.id, kind=kind) for kind in kinds)
        paper_set.frozen_cover, paper_set.cover = cover.to_json(), cover


def copy_set(paper_set: PaperSet, owner: User, title: str, course: Course | None, now: datetime) -> PaperSet:
    """The same kinds of question, with fresh data. With a class, each of its students gets a named paper."""
    cover = paper_set.cover.model_copy(update={"title": title, "seed": secrets.randbits(128)})
    students = students_to_name(course) if course else []
    details = {"size": len(students) or paper_set.size, "students": students, "course_id": course and course.id}
    return create_set(owner, cover, paper_set.plan.unseeded(), paper_set.jobs[0].kind, now, **details)


def delete_set(paper_set: PaperSet) -> None:
    """Marks that were entered from it stay in their gradebooks."""
    set_id = paper_set.id
    _discard_files(paper_set)
    stored = delete(StoredVariant).filter_by(set_id=set_id)
    write_in_turns(variant_codes(paper_set), lambda code: changed_a_row(stored.filter_by(code=code)))
    with writing() as session:
        session.connection().execute(delete(PaperSet).filter_by(id=set_id))


def _discard_files(paper_set: PaperSet) -> None:
    """Stops its jobs first, so that no file can be read while pieces of it are missing."""
    with writing():
        for job in paper_set.jobs:
            job.finished, job.error = True, "Its files were discarded."
    pieces = [each for job in paper_set.jobs for each in stored_files.discarding(job.id)]
    write_in_turns(pieces, changed_a_row)


def variant_codes(paper_set: PaperSet) -> list[str]:
    return list(
        db.session.scalars(select(StoredVariant.code).filter_by(set_id=paper_set.id).order_by(StoredVariant.place))
    )


def printed_question(script: Attempt, position: int) -> Question | None:
    """None if the script's variant is not known."""
    set_id = script.assignment and script.assignment.paper_set_id
    stored = db.session.get(StoredVariant, (set_id, script.variant)) if set_id else None
    return Question.from_json(stored.frozen["questions"][position - 1]) if stored else None


def sets_of(teacher: User, **only: int) -> Sequence[PaperSet]:
    """Their own, those that are named for a class that they teach, and unnamed ones that are marked in one."""
    taught = taught_by(teacher)
    marked = select(Assignment.paper_set_id).where(Assignment.course_id.in_(taught))
    is_unnamed = cast(PaperSet.students, Text) == "[]"
    shared = PaperSet.course_id.in_(taught) | (PaperSet.id.in_(marked) & is_unnamed)
    theirs = select(PaperSet).filter_by(**only).where((PaperSet.owner_id == teacher.id) | shared)
    return db.session.scalars(theirs.order_by(PaperSet.id.desc())).all()


def check_may_change(paper_set: PaperSet, teacher: User) -> None:
    uses = {paper_set.course_id, *(each.course_id for each in columns_of(paper_set))} - {None}
    if paper_set.owner_id != teacher.id and uses - {course.id for course in courses_of(teacher)}:
        raise Refused("A class that you do not teach uses this set too, so only the teacher who made it can do that.")


def students_to_name(course: Course) -> list[int]:
    if not 1 <= len(students := member_ids(course)) <= MAX_VARIANTS:
        raise Refused(f"Named papers need a class of 1 to {MAX_VARIANTS:,} students.")
    return students


def question_in(paper_set: PaperSet, code: str, position: int) -> Question:
    stored = db.session.get(StoredVariant, (paper_set.id, code))
    if not stored or not 1 <= position <= len(paper_set.slots):
        raise Refused("This set has no such variant or question. The variant's code is at the foot of every page.")
    return stored.thawed().questions[position - 1]
