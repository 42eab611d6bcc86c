import os
import shutil
import sqlite3

import pytest

from quizapp.database import engine_of
from tests.site.databases import sql
from tests.web.visitor import Visitor, typed_at

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def saved(app, run, tmp_path):
    """A backup of a running site, in which an answer changes afterwards."""
    guest = Visitor(app)
    attempt = guest.start("interpret-slope")
    guest.save(attempt, answer="before")
    assert run("backup", tmp_path / "copy").exit_code == 0
    guest.save(attempt, answer="after")
    return tmp_path / "copy", attempt


def test_a_backup_is_one_private_file_that_restores_elsewhere(saved, run, new_app, tmp_path):
    copy, attempt = saved
    assert {file.name for file in tmp_path.iterdir()} == {"data", "copy"}
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600
    assert "already exists" in run("backup", copy).output
    assert run("restore", copy, folder="other").exit_code == 0
    assert typed_at(new_app(DATA_DIR=tmp_path / "other"), attempt) == {"answer": "before"}


@pytest.mark.parametrize("folder", ["share", "file:100% #1?mode=memory"])
def test_files_are_opened_by_their_plain_paths(app, run, tmp_path, monkeypatch, folder):
    """SQLite refuses the URI of a Windows share, file://server/share, for its authority."""
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr("sqlite3.connect", lambda name, **options: opened.append(name) or connect(name, **options))
    monkeypatch.chdir(tmp_path)
    (tmp_path / folder).mkdir()
    assert run("backup", f"{folder}/copy").exit_code == 0
    assert run("restore", f"{folder}/copy", folder="other").exit_code == 0
    assert opened and not [name for name in opened if str(name).startswith("file:")]
    assert sql(tmp_path / "other/quizapp.sqlite", "SELECT count(*) FROM alembic_version") == [(1,)]


def test_a_failed_backup_leaves_nothing(run, tmp_path):
    assert "no database" in run("backup", tmp_path / "copy").output
    (tmp_path / "data").mkdir()
    (tmp_path / "data/quizapp.sqlite").write_text("rubbish" * 999)
    assert "could not be made" in run("backup", tmp_path / "copy").output
    assert [file.name for file in tmp_path.iterdir()] == ["data"]


def test_replacing_needs_asking_and_a_stopped_site_and_keeps_a_copy(app, saved, run, new_app, tmp_path):
    copy, attempt = saved
    assert "--replace" in run("restore", copy).output
    assert "in use" in run("restore", copy, "--replace").output
    engine_of(app).dispose()
    assert run("restore", copy, "--replace").exit_code == 0
    assert typed_at(new_app(), attempt) == {"answer": "before"}
    (kept,) = (tmp_path / "data/backups").iterdir()
    assert sql(kept, "SELECT text FROM answers") == [("after",)]


@pytest.mark.parametrize("state", ["crashed", "lost", "rubbish", "torn"])
def test_restoring_over_a_wreck(saved, run, new_app, tmp_path, state):
    copy, attempt = saved
    wreck = shutil.copytree(tmp_path / "data", tmp_path / "wreck")
    assert (wreck / "quizapp.sqlite-wal").stat().st_size
    if state == "lost":
        (wreck / "quizapp.sqlite").unlink()
    elif state != "crashed":
        (wreck / "quizapp.sqlite-wal").unlink()
        (wreck / "quizapp.sqlite").write_bytes(b"rubbish" * 999 if state == "rubbish" else copy.read_bytes()[:20000])
    assert run("restore", copy, "--replace", folder="wreck").exit_code == 0
    assert typed_at(new_app(DATA_DIR=wreck), attempt) == {"answer": "before"}
    kept = min((wreck / "backups").iterdir())
    assert state != "crashed" or sql(kept, "SELECT text FROM answers") == [("after",)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:20000]), "damaged"),
        (lambda file: file.write_bytes(b""), "not a quizapp backup"),
        (lambda file: sql(file, "DROP TABLE answers"), "not a quizapp backup"),
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9999'"), "newer quizapp"),
    ],
)
def test_a_bad_backup_changes_nothing(app, saved, run, spoil, message):
    copy, attempt = saved
    engine_of(app).dispose()
    spoil(copy)
    result = run("restore", copy, "--replace")
    assert result.exit_code == 1 and message in result.output
    assert typed_at(app, attempt) == {"answer": "after"}
