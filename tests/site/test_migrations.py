import shutil

import pytest

from question_bank import InputError
from quizapp.bundled import ROOT
from quizapp.storage.schema import known_revisions
from tests.site.databases import every_row, sql


@pytest.fixture
def next_version(school, tmp_path, monkeypatch):
    """Installs an invented migration over a site that holds marks."""
    school.sit(school.new_student("ana"), school.assign())

    def install(*lines):
        head = (
            "import sqlalchemy as sa\nfrom alembic import op\nrevision = 'next'\ndown_revision ="
            f" {known_revisions()[0]!r}"
        )
        shutil.copytree(ROOT / "migrations", tmp_path / "migrations")
        (tmp_path / "migrations/versions/next.py").write_text("\n    ".join([f"{head}\ndef upgrade():", *lines]))
        monkeypatch.setattr("quizapp.bundled.ROOT", tmp_path)
        shutil.copy(ROOT / "config.py", tmp_path)

    return install


def test_no_migration_runs_without_a_backup(app, new_app, next_version, tmp_path):
    new_app()
    backups, revision = tmp_path / "data/backups", known_revisions()[0]
    assert not backups.exists()
    next_version("op.execute('DELETE FROM answers')")
    backups.touch()
    with pytest.raises(InputError, match="No backup"):
        new_app()
    assert (answers := len(every_row(app)["answers"]))
    backups.unlink()
    assert not every_row(new_app())["answers"]
    (kept,) = backups.iterdir()
    assert sql(kept, "SELECT version_num, (SELECT count(*) FROM answers) FROM alembic_version") == [(revision, answers)]


def test_altering_a_table_keeps_the_rows_that_refer_to_it(app, new_app, next_version):
    before = every_row(app)
    next_version("with op.batch_alter_table('users') as users: users.alter_column('name', type_=sa.Text())")
    assert every_row(new_app()) == before


def test_a_migration_that_fails_changes_nothing(app, new_app, next_version):
    before = every_row(app)
    next_version("op.drop_table('answers')", "op.execute('SELECT nonsense')")
    with pytest.raises(InputError, match="nonsense"):
        new_app()
    assert every_row(app) == before
