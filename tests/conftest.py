import random
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from hypothesis import settings
from werkzeug.security import generate_password_hash

from quizapp.app import create_app
from quizapp.database import engine_of, migrate
from tests.web.school import School

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


class Clock:
    """The server's time, which a test moves."""

    def __init__(self):
        self.time = datetime(2027, 3, 1, 9, 0, tzinfo=UTC)

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    """The real hash at its lowest cost, since tests make hundreds of accounts."""
    cheap = partial(generate_password_hash, method="scrypt:1024:8:1")
    monkeypatch.setattr("quizapp.accounts.services.generate_password_hash", cheap)


@pytest.fixture
def seeded(monkeypatch):
    """The site draws the same questions on every run."""
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
    monkeypatch.setattr("secrets.SystemRandom", lambda: random.Random(1))


@pytest.fixture
def school(app, clock):
    return School(app, clock)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def new_app(tmp_path, clock):
    """Starts the app on this test's data folder. A second call is a restart."""
    apps = []

    def start(**settings):
        app = create_app(
            **{"DATA_DIR": tmp_path / "data", "DATABASE_URL": "", "PUBLIC_URL": "", "CLOCK": clock, "TESTING": True}
            | settings
        )
        migrate(app)
        apps.append(app)
        return app

    yield start
    for app in apps:
        engine_of(app).dispose()


@pytest.fixture
def app(new_app):
    return new_app()
