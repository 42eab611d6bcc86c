"""The application factory."""

from importlib import import_module
from typing import Any

from flask import Flask
from werkzeug.routing import IntegerConverter

from quizapp import bundled, clock, data_folder
from quizapp.database import init_database
from quizapp.display import init_display
from quizapp.public_url import init_public_url
from quizapp.security import init_security

_VIEWS = (
    "site",
    "accounts.views",
    "practice.views",
    "attempts.views",
    "classes.views",
    "classes.student_views",
    "assignments.views",
    "assignments.student_views",
    "grading.views",
    "reports.views",
    "papers.views",
    "papers.mark_views",
    "datasets.views",
    "reference.views",
)


class _RowId(IntegerConverter):
    """Short enough for any database's integers."""

    regex = r"[0-9]{1,9}"


def create_app(**overrides: Any) -> Flask:
    app = Flask("quizapp")
    app.config.update(bundled.settings() | {"CLOCK": clock.system_time} | overrides)
    app.secret_key = data_folder.prepare(app.config["DATA_DIR"])
    app.url_map.converters["id"] = _RowId
    init_database(app)
    init_public_url(app)
    init_security(app)
    init_display(app)
    for module in _VIEWS:
        app.register_blueprint(import_module(f"quizapp.{module}").blueprint)
    return app
