from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from quizapp.cli import main


@pytest.fixture
def run(tmp_path, database_url):
    def invoke(*words, folder="data", url=database_url):
        settings = {"QUIZAPP_DATA_DIR": str(tmp_path / folder), "QUIZAPP_DATABASE_URL": url}
        return CliRunner().invoke(main, list(map(str, words)), env=settings, catch_exceptions=False)

    return invoke


@pytest.fixture
def todays_exam(school, clock):
    """An exam that is open by the real time, which a real server keeps."""
    clock.time = datetime.now(UTC)
    opens, closes = (f"{clock.time + timedelta(days=days):%Y-%m-%d}T12:00" for days in (-1, 2))
    return school.assign(opens_at=opens, closes_at=closes)
