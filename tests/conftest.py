import os
import random
import shutil
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from hypothesis import settings
from werkzeug.security import generate_password_hash

from quizapp.cli.site import open_site
from quizapp.database import engine_of
from tests.forking import Forked
from tests.lti.platform import Lms
from tests.servers import Served, running_postgresql
from tests.web.school import School

pytest_plugins = ["tests.shortcuts"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Use a PostgreSQL server, which the tests start.")
    parser.addoption("--firefox", action="store_true", help="Use Firefox in place of Chromium.")


def pytest_xdist_auto_num_workers():
    # One is usually waiting, for a server or a browser.
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(config, items):
    unwanted = {"sqlite_only" if config.getoption("postgresql") else "postgresql_only"}
    if config.getoption("firefox"):
        unwanted.add("chromium_only")
    left_out = {item for item in items if any(map(item.get_closest_marker, unwanted))}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
    # The longest tests use a browser. If one began last, the other workers would have nothing to do meanwhile.
    items.sort(key=lambda item: "browser" not in item.fixturenames)


class Clock:
    """The server's time, which a test moves."""

    def __init__(self):
        self.time = datetime(2027, 3, 1, 9, 0, tzinfo=UTC)

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


@pytest.fixture(scope="session", autouse=True)
def quick_hashes():
    """The real hash at its lowest cost, since tests make hundreds of accounts."""
    cheap = partial(generate_password_hash, method="scrypt:128:8:1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("quizapp.accounts.services.generate_password_hash", cheap)
        yield


@pytest.fixture
def seeded(monkeypatch):
    """The site draws the same questions on every run."""
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
    monkeypatch.setattr("secrets.SystemRandom", lambda: random.Random(1))


@pytest.fixture
def school(app, clock, database_url, ready_school):
    return School(app, clock) if database_url else ready_school.in_a_copy(app, clock)


@pytest.fixture
def new_lms(quick_keys):
    started = []
    yield lambda **settings: started.append(Lms(**settings)) or started[-1]
    for each in started:
        each.close()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql() as server:
        yield server


@pytest.fixture
def database_url(request):
    """Empty, for SQLite in the data folder, unless the run is on PostgreSQL."""
    if not request.config.getoption("postgresql"):
        return ""
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture(scope="session")
def empty_site(tmp_path_factory):
    """A data folder that is migrated once, since that would be a third of most tests' time."""
    folder = tmp_path_factory.mktemp("empty") / "data"
    engine_of(open_site(DATA_DIR=folder, DATABASE_URL="", PUBLIC_URL="", REDIS_URL="")).dispose()
    return folder


@pytest.fixture(scope="session")
def ready_school(empty_site, tmp_path_factory, compiled_templates):
    """Set up once, in a data folder that tests copy."""
    folder, clock = shutil.copytree(empty_site, tmp_path_factory.mktemp("school") / "data"), Clock()
    app = open_site(DATA_DIR=folder, DATABASE_URL="", PUBLIC_URL="", REDIS_URL="", CLOCK=clock, TESTING=True)
    app.jinja_env.bytecode_cache = compiled_templates
    school = School(app, clock)
    engine_of(app).dispose()
    return school


@pytest.fixture
def new_app(tmp_path, clock, database_url, compiled_templates, share_statements):
    """Starts the app on this test's data folder and database. A second call is a restart."""
    apps = []

    def start(**settings):
        usual = {"DATA_DIR": tmp_path / "data", "DATABASE_URL": database_url, "PUBLIC_URL": "", "REDIS_URL": ""}
        apps.append(open_site(**usual | {"BACKUP_DIR": "", "CLOCK": clock, "TESTING": True} | settings))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        share_statements(engine_of(apps[-1]))
        return apps[-1]

    yield start
    for app in apps:
        engine_of(app).dispose()


@pytest.fixture
def serve(app, tmp_path):
    """Starts the real `quizapp serve` on the same site as `app`. It has the real time."""
    servers = []

    def start(launch=Forked, **settings):
        usual = {name: app.config[name] for name in ("DATA_DIR", "DATABASE_URL", "PUBLIC_URL", "REDIS_URL")}
        servers.append(Served(usual | settings, tmp_path / f"server-{len(servers)}.log", launch))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def data_folder(request, empty_site, database_url, tmp_path):
    """Puts a migrated site where `new_app` looks. It has the school in it, if the test uses that."""
    if "school" in request.fixturenames and not database_url:
        shutil.copytree(request.getfixturevalue("ready_school").app.config["DATA_DIR"], tmp_path / "data")
    elif not (database_url or (tmp_path / "data").exists()):
        shutil.copytree(empty_site, tmp_path / "data", ignore=shutil.ignore_patterns("secret-key"))


@pytest.fixture
def app(new_app, data_folder):
    return new_app()
