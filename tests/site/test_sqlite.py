"""What is asked of whichever SQLite the user's Python has."""

from contextlib import closing
from pathlib import Path

import pytest

from quizapp.database import engine_of
from quizapp.storage.backups import connect

pytestmark = pytest.mark.sqlite_only


def test_every_connection_syncs_fully(app):
    with engine_of(app).connect() as site, closing(connect(Path(engine_of(app).url.database))) as backup:
        assert [site.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("fullfsync", "synchronous")] == [1, 2]
        assert backup.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("backup", "copy")])
def test_an_older_sqlite_is_refused(app, run, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 33, 0))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.33.0")
    result = run(*command)
    assert result.exit_code == 1 and "needs SQLite 3.34 or later, but this Python has 3.33.0" in result.output
