"""Making a set's files."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from itertools import chain

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from question_bank import InputError
from question_bank.papers.paper_set import Variant, variants
from quizapp import clock
from quizapp.classes.models import Member
from quizapp.database import Packed, db, writing
from quizapp.paper_sets import stored_files
from quizapp.paper_sets.models import Job, PaperSet, StoredVariant

# A job that has been silent for this long lost its process, and is started again.
_SILENCE = timedelta(minutes=3)
_REPORT_EVERY = timedelta(seconds=0.5)
_log = logging.getLogger(__name__)


class Superseded(Exception):
    """The job was silent for so long that another server started it again, or it was cancelled or deleted."""


def claim_next(now: datetime) -> Job | None:
    is_due = ~Job.finished, or_(Job.heard_at.is_(None), Job.heard_at < now - _SILENCE)
    next_due = select(Job).where(*is_due).order_by(Job.id).limit(1)
    if not db.session.scalar(next_due):
        return None
    with writing() as session:
        if not (job := session.scalar(next_due)):
            return None
        if job.heard_at:
            _log.warning("%s fell silent, and is started again", job.process_title)
        job.heard_at, job.done = now, 0
    return job


def give_up(job_id: int, reason: str) -> None:
    with writing() as session:
        job = session.get(Job, job_id)
        if not job or job.finished:
            return
        job.finished, job.error = True, reason
    for statement in stored_files.discarding(job_id):
        with writing(fresh=False) as session:
            session.execute(statement)


def do_job(job_id: int) -> None:
    from question_bank.papers.files import made_files

    job = db.session.get_one(Job, job_id)
    paper_set, done = job.paper_set, 0

    def progress(more: int) -> None:
        nonlocal done
        done += more
        if clock.now() - (job.heard_at or clock.now()) >= _REPORT_EVERY:
            with _writing_for(job):
                job.done = done

    with ExitStack() as stack:
        made, error = {}, ""
        try:
            made = stack.enter_context(
                made_files(job.kind, paper_set.cover, paper_set.plan, _variants(paper_set), progress)
            )
        except InputError as reason:
            error = str(reason)
        # An earlier try may have stored some pieces.
        for statement in chain(stored_files.discarding(job_id), stored_files.storing(job_id, made)):
            with _writing_for(job) as session:
                session.execute(statement)
    with _writing_for(job):
        job.finished, job.error = True, error


@contextmanager
def _writing_for(job: Job) -> Iterator[Session]:
    """A transaction that shows the job to be alive. Two processes' pieces must never make up one file."""
    with writing(fresh=False) as session:
        if not session.scalar(select(Job.id).filter_by(id=job.id, heard_at=job.heard_at, finished=False)):
            raise Superseded
        job.heard_at = clock.now()
        yield session


def _variants(paper_set: PaperSet) -> Iterator[Variant]:
    """The first job makes and stores the variants. Every later one reads them back."""
    enrolled = db.session.scalars(select(Member).filter_by(course_id=paper_set.course_id))
    members = {member.user_id: member for member in enrolled}
    recipients = [members.get(student) for student in paper_set.students]
    names = [(each.user.name, each.student_number) if each else ("", "") for each in recipients]
    stored = select(StoredVariant).filter_by(set_id=paper_set.id)
    fresh = enumerate(variants(paper_set.plan, paper_set.cover.seed, paper_set.size))
    for place in range(paper_set.size):
        if not (row := db.session.scalar(stored.filter_by(place=place))):
            made = next(variant for number, variant in fresh if number == place)
            frozen = Packed({"questions": [question.to_json() for question in made.questions]})
            with writing(fresh=False) as session:
                session.add(row := StoredVariant(set_id=paper_set.id, code=made.code, place=place, frozen=frozen))
        # An open read would keep SQLite's log growing while the files are made.
        db.session.commit()
        name, student_number = names[place] if names else ("", "")
        yield row.thawed(name, student_number)
