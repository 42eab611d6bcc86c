"""Moving a site into PostgreSQL, and backing it up there."""

import pytest

from question_bank import InputError
from quizapp.database import engine_of
from tests.site.databases import every_row
from tests.web.school import School
from tests.web.visitor import Visitor

pytestmark = pytest.mark.postgresql_only


def fill(app, clock):
    school = School(app, clock)
    exam, zoe = school.assign(), school.new_student("zoë", "Zoë 张")
    attempt = school.sit(zoe, exam, first="It is either strong or weak 𝑥")
    school.teacher.post(f"{exam}{attempt}", {"part": "answer", "score": "0.25", "comment": "Nearly"})
    school.allow(zoe, exam, extra_minutes=5)
    school.save_data()
    school.print_papers(size=1)
    school.make_files(in_own_process=True)
    return school


def test_a_site_moves_whole_and_carries_on(new_app, clock, run, tmp_path):
    old = new_app(DATABASE_URL="")
    school = fill(old, clock)
    assert "Set QUIZAPP_DATABASE_URL" in run("move-to-postgresql", url="").output
    assert "in use" in run("move-to-postgresql").output
    before = every_row(old)
    engine_of(old).dispose()
    # A server was started too soon, and made empty tables.
    engine_of(new_app()).dispose()
    assert run("move-to-postgresql").exit_code == 0
    assert "no database" in run("backup", tmp_path / "copy", url="").output
    with pytest.raises(InputError, match="site is in PostgreSQL"):
        new_app(DATABASE_URL="")
    (kept,) = (tmp_path / "data/backups").iterdir()
    assert "already holds data" in run("restore", kept).output
    new = new_app()
    assert every_row(new) == before
    school.app, school.teacher = new, school.teacher.after_restart(new)
    school.sit(school.new_student("ben"), school.assign(title="Second"))
    assert school.gradebook()["Ben"][-1].startswith("7")


def test_a_backup_restores_into_either_database(app, new_app, clock, run, postgresql, tmp_path):
    fill(app, clock)
    before, copy = every_row(app), tmp_path / "copy"
    assert run("backup", copy).exit_code == 0
    assert copy.stat().st_mode & 0o777 == 0o600
    Visitor(app).start()
    assert "already holds data" in run("restore", copy, "--replace").output
    for folder, url in (("sqlite", ""), ("other", postgresql.new_database())):
        assert run("restore", copy, folder=folder, url=url).exit_code == 0
        assert every_row(new_app(DATA_DIR=tmp_path / folder, DATABASE_URL=url)) == before


def test_a_database_that_cannot_be_reached_is_one_clear_message(run, database_url, tmp_path):
    result = run("backup", tmp_path / "copy", url=database_url.replace("quiz@/site", "quiz:hunter2@/absent"))
    assert "does not exist" in result.output and "hunter2" not in result.output
    assert not (tmp_path / "copy").exists()


def test_a_database_that_is_not_unicode_is_refused(new_app, postgresql):
    with pytest.raises(InputError, match="UTF8"):
        new_app(DATABASE_URL=postgresql.new_database("ENCODING LATIN1 TEMPLATE template0"))


def test_a_deleted_id_is_not_given_again_after_a_backup_or_a_move(new_app, clock, run, tmp_path):
    old = new_app(DATABASE_URL="")
    school = School(old, clock)
    gone = school.new_student("ana").id
    school.teacher.confirm(f"{school.course}/students/change", {"action": "delete", "who": gone})
    engine_of(old).dispose()
    assert run("move-to-postgresql").exit_code == run("backup", tmp_path / "copy").exit_code == 0
    for school.app in (new_app(), new_app(DATABASE_URL=f"sqlite:///{tmp_path / 'copy'}")):
        assert school.new_student("ben").id > gone
