"""Opening the site from a command."""

from typing import Any

from flask import Flask

from quizapp.app import create_app
from quizapp.database import engine_of
from quizapp.storage.migrating import migrate


def open_site(**settings: Any) -> Flask:
    app = create_app(**settings)
    migrate(engine_of(app).url, app.config["DATA_DIR"])
    return app
