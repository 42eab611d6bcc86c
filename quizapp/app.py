"""The application factory."""

import hashlib
import mimetypes
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask, request
from werkzeug.routing import IntegerConverter

from quizapp import bundled, clock
from quizapp.addresses import init_addresses
from quizapp.database import init_database
from quizapp.storage import data_folder

_WITH_MODELS = ("accounts", "assignments", "attempts", "classes", "datasets", "grading", "habits", "papers")
_VIEWS = (
    "site",
    "health",
    "accounts.views",
    "practice.views",
    "attempts.views",
    "classes.views",
    "classes.roster_views",
    "assignments.views",
    "assignments.arrangement_views",
    "assignments.student_views",
    "grading.views",
    "grading.regrade_views",
    "grading.late_views",
    "reports.views",
    "papers.views",
    "papers.mark_views",
    "datasets.views",
    "reference.views",
)


class _RowId(IntegerConverter):
    """Short enough for any database's integers."""

    regex = r"[0-9]{1,9}"


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        # Flask would log the path, which may hold an invitation.
        self.logger.error("A request to %s failed", request.endpoint, exc_info=exc_info)


def _static_version() -> str:
    """Part of each static file's address, so that browsers need never ask whether one has changed."""
    files = sorted((Path(__file__).parent / "static").glob("*.*"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]


def bare_app(**overrides: Any) -> Flask:
    """Settings and a database, which is all that background work needs."""
    app = _App("quizapp", static_url_path=f"/static-{_static_version()}")
    app.config.update(bundled.settings() | {"CLOCK": clock.system_time} | overrides)
    init_database(app)
    for feature in _WITH_MODELS:
        import_module(f"quizapp.{feature}.models")
    return app


def create_app(**overrides: Any) -> Flask:
    from quizapp.display import init_display
    from quizapp.security import init_security

    # Windows may list these as plain text, which browsers refuse to use.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = bare_app(**overrides)
    app.secret_key = data_folder.prepare(app.config["DATA_DIR"])
    app.url_map.converters["id"] = _RowId
    init_addresses(app)
    init_security(app)
    init_display(app)
    for module in _VIEWS:
        app.register_blueprint(import_module(f"quizapp.{module}").blueprint)
    return app
