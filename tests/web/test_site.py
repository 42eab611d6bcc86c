import stat
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from question_bank import InputError
from quizapp.database import Model, engine_of
from tests.web.visitor import Visitor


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
@pytest.mark.sqlite_only
@pytest.mark.parametrize("shared", [False, True])
def test_a_folder_that_was_made_beforehand_keeps_the_site_private(new_app, tmp_path, shared):
    (folder := tmp_path / "data").mkdir(mode=0o755)
    if shared:
        (folder / "notes.txt").touch()
    Visitor(new_app()).start()
    assert stat.S_IMODE(folder.stat().st_mode) == (0o755 if shared else 0o700)
    ours = [file for file in folder.iterdir() if file.name != "notes.txt"]
    assert folder / "quizapp.sqlite-wal" in ours
    assert {stat.S_IMODE(file.stat().st_mode) for file in ours} == {0o600}


def test_static_files_are_cached_and_marks_are_not(school):
    sheet = school.teacher.page("/").find("link", rel="stylesheet")["href"]
    with school.teacher.client.get(sheet) as response:
        assert response.cache_control.max_age > 10**7
    assert school.teacher.client.get(f"{school.course}/gradebook.csv").headers["Cache-Control"] == "no-store"


def test_text_that_no_database_can_hold_is_no_server_error(school):
    for address in ("/attempts/a%00b", "/invitation/%00", f"{school.course}/gradebook?search=%00"):
        assert school.teacher.client.get(address).status_code < 500
    assert school.teacher.post(f"{school.course}/teachers", {"username": "a\0"}).status_code < 500
    assert school.teacher.post(f"{school.course}/teachers", {"remove": 10**30}).status_code < 500
    assert school.teacher.post("/practice", {"pick": "pearson", "form_key": "\0"}).status_code < 500


@pytest.mark.parametrize("url", ["mysql://me:hunter2@db/quiz", "postgresql://me:hunter2@db:hunter2/quiz", "sqlite://"])
def test_a_bad_database_url_is_refused_without_repeating_it(new_app, url):
    with pytest.raises(InputError, match="QUIZAPP_DATABASE_URL") as refusal:
        new_app(DATABASE_URL=url)
    assert "hunter2" not in str(refusal.value)


def test_a_database_from_a_newer_version_is_refused(app, new_app):
    with engine_of(app).begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer quizapp"):
        new_app()
