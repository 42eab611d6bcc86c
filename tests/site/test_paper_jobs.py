"""Paper jobs that are killed, fail or are overtaken, and the pieces in which their files are kept."""

import io
import os
import signal
import sys
from contextlib import nullcontext

import pytest
from sqlalchemy import event, func, select, update

from quizapp.database import db, engine_of, writing
from quizapp.paper_sets import jobs, stored_files
from quizapp.paper_sets.models import Job, PaperFile

CONTENT = bytes(range(256)) * 4


@pytest.fixture
def page(school):
    return school.print_papers(kind="moodle", size=1)


@pytest.fixture
def small_pieces(monkeypatch):
    """The job runs in this process, and makes one file of eleven pieces."""
    monkeypatch.setattr(stored_files, "PIECE_BYTES", 100)
    monkeypatch.setattr(
        "question_bank.papers.files.made_files", lambda *_: nullcontext({"moodle.xml": io.BytesIO(CONTENT)})
    )


def do_job(app):
    with app.app_context():
        jobs.do_job(db.session.scalar(select(Job.id)))


def pieces(app):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(PaperFile))


def cut_short(app, monkeypatch, happening):
    """Runs the job, with `happening` after its third piece."""
    storing = stored_files.storing

    def interrupted(*arguments):
        for number, statement in enumerate(storing(*arguments)):
            if number == 3:
                happening()
            yield statement

    with monkeypatch.context() as patched:
        patched.setattr(stored_files, "storing", interrupted)
        do_job(app)


def test_each_piece_has_a_transaction_of_its_own_and_the_download_is_whole(app, school, page, small_pieces):
    commits = []
    event.listen(engine_of(app), "commit", lambda connection: commits.append(connection))
    do_job(app)
    assert pieces(app) == 11 <= len(commits)
    assert school.teacher.text(page).count("Download moodle.xml") == 1
    assert school.teacher.client.get(f"{page}/files/moodle.xml").data == CONTENT


def test_a_file_that_was_cut_short_is_never_served_and_is_made_again(app, school, page, small_pieces, monkeypatch):
    with pytest.raises(SystemExit):
        cut_short(app, monkeypatch, sys.exit)
    assert pieces(app) == 3
    assert school.teacher.client.get(f"{page}/files/moodle.xml").status_code == 404
    do_job(app)
    assert school.teacher.client.get(f"{page}/files/moodle.xml").data == CONTENT


def test_a_job_that_another_server_has_taken_over_stores_no_more(app, school, page, small_pieces, monkeypatch):
    def take_over():
        school.clock.advance(minutes=4)
        with app.app_context(), writing() as session:
            session.execute(update(Job).values(heard_at=school.clock()))

    with pytest.raises(jobs.Superseded):
        cut_short(app, monkeypatch, take_over)
    assert pieces(app) == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals")
@pytest.mark.parametrize(
    ("ending", "logged", "shown"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "was ended by signal 9", "ran out of memory"),
        ("os.kill(os.getpid(), signal.SIGTERM)", f"was ended by signal {signal.SIGTERM:d}", "log says"),
        ("os._exit(3)", "failed with exit status 3", "log says"),
    ],
)
def test_a_job_that_dies_is_logged_and_can_be_tried_again(
    app, school, page, small_pieces, monkeypatch, caplog, ending, logged, shown
):
    with pytest.raises(SystemExit):
        cut_short(app, monkeypatch, sys.exit)
    school.clock.advance(minutes=4)
    with monkeypatch.context() as patched:
        dying = [sys.executable, "-c", f"import os, signal; {ending}"]
        patched.setattr("quizapp.server.children.child_command", lambda *_: dying)
        school.make_files(in_own_process=True)
    assert "fell silent" in caplog.text and f"moodle files of paper set 1 {logged}" in caplog.text
    assert shown in school.teacher.text(page) and pieces(app) == 0
    school.teacher.post(page, {"kind": "moodle"})
    school.make_files(in_own_process=True)
    assert school.teacher.client.get(f"{page}/files/moodle.xml").data.rstrip().endswith(b"</quiz>")


def test_a_cancelled_job_stops_keeps_nothing_and_can_be_tried_again(app, school, page, small_pieces, monkeypatch):
    waiting = school.teacher.form(page, "form:has([name=cancel])")
    with pytest.raises(jobs.Superseded):
        cut_short(app, monkeypatch, lambda: waiting.send(cancel="moodle"))
    assert pieces(app) == 0 and "It was cancelled." in school.teacher.text(page)
    school.teacher.post(page, {"kind": "moodle"})
    do_job(app)
    school.teacher.post(page, {"cancel": "moodle"})
    assert school.teacher.client.get(f"{page}/files/moodle.xml").data == CONTENT
