"""Making a set's files. Each job runs in its own process, so that it never holds up a student's save."""

import os
import sys
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from sqlalchemy import or_, select, update

from question_bank import InputError
from question_bank.papers.paper_set import Variant, variants
from quizapp import clock
from quizapp.app import bare_app
from quizapp.classes.models import Member
from quizapp.database import db, writing
from quizapp.papers.models import Job, PaperFile, PaperSet, StoredVariant
from quizapp.server.children import child_app, end_with_parent, run_child

# A job that has been silent for this long lost its process, and is started again.
_SILENCE = timedelta(minutes=3)
_FAILED = "The files could not be made. The server's log has the details."


def run_next_job() -> bool:
    """Returns whether there was one."""
    now = clock.now()
    due = (~Job.finished, or_(Job.heard_at.is_(None), Job.heard_at < now - _SILENCE))
    job_id = db.session.scalar(select(Job.id).where(*due).order_by(Job.id).limit(1))
    if not job_id:
        return False
    with writing() as session:
        claimed = session.scalar(
            update(Job).filter_by(id=job_id).where(*due).values(heard_at=now, done=0).returning(Job.id)
        )
    if claimed and run_child(__name__, str(job_id)):
        with writing() as session:
            session.execute(update(Job).filter_by(id=job_id).values(finished=True, error=_FAILED))
    return True


def do_job(job_id: int) -> None:
    from question_bank.papers.files import make_files

    job = db.session.get_one(Job, job_id)
    paper_set, done = job.paper_set, 0

    def progress(more: int) -> None:
        nonlocal done
        done += more
        if more > 1 or done % 10 == 0:
            with writing(fresh=False):
                job.done, job.heard_at = done, clock.now()

    files, error = {}, ""
    try:
        files = make_files(job.kind, paper_set.cover, paper_set.plan, _variants(paper_set), progress)
    except InputError as reason:
        error = str(reason)
    with writing():
        job.files = [PaperFile(name=name, content=content) for name, content in files.items()]
        job.finished, job.error = True, error


def _variants(paper_set: PaperSet) -> Iterator[Variant]:
    """The first job makes and stores the variants. Every later one reads them back."""
    members = {
        member.user_id: member for member in db.session.scalars(select(Member).filter_by(course_id=paper_set.course_id))
    }
    named = [(m.user.name, m.student_number) if (m := members.get(student)) else () for student in paper_set.students]
    stored = select(StoredVariant).filter_by(set_id=paper_set.id)
    fresh = enumerate(islice(variants(paper_set.plan, paper_set.cover.seed), paper_set.size))
    for place in range(paper_set.size):
        if not (row := db.session.scalar(stored.filter_by(place=place))):
            made = next(variant for number, variant in fresh if number == place)
            frozen = {"questions": [question.to_json() for question in made.questions]}
            with writing(fresh=False) as session:
                session.add(row := StoredVariant(set_id=paper_set.id, code=made.code, place=place, frozen=frozen))
        yield row.thawed(*named[place] if named else ())


if __name__ == "__main__":
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(10)
    with child_app(bare_app).app_context():
        do_job(int(sys.argv[1]))
