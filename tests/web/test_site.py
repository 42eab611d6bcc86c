import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from question_bank import InputError
from quizapp.database import Model, engine_of


def test_health(app):
    assert app.test_client().get("/healthz").status_code == 200


def test_a_post_needs_the_csrf_token(app):
    assert app.test_client().post("/practice", data={"pick": "pearson"}).status_code == 400


def test_the_content_security_policy_is_strict(app):
    policy = app.test_client().get("/nowhere").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_the_maths_font_is_served(app):
    with app.test_client().get("/fonts/maths.ttf") as response:
        assert b"MATH" in response.data[:400]


def test_the_migrations_match_the_models(app):
    with engine_of(app).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_the_secret_key_is_generated_once_and_private(app, new_app):
    folder = app.config["DATA_DIR"]
    assert new_app().secret_key == app.secret_key == (folder / "secret-key").read_text()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_database_from_a_newer_version_is_refused(app, new_app):
    with closing(sqlite3.connect(app.config["DATA_DIR"] / "quizapp.sqlite")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer quizapp"):
        new_app()
