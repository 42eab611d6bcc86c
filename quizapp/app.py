"""The application factory."""

import hashlib
import mimetypes
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from flask.templating import Environment
from werkzeug.routing import IntegerConverter

# With those that they import, these declare every table.
import quizapp.attempts.models
import quizapp.authoring.models
import quizapp.datasets.models
import quizapp.lms.models
import quizapp.paper_sets.models
import quizapp.receipts  # noqa: F401
from quizapp import bundled, clock
from quizapp.database import engine_of, init_database
from quizapp.storage import data_folder
from quizapp.web.addresses import init_addresses
from quizapp.web.scripts import script_response


class _RowId(IntegerConverter):
    """Short enough for any database's integers."""

    regex = r"[0-9]{1,9}"


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own chain of mappings is slow to search, and each import in a template searches all of it.
        return self.globals | dict(d) if d else self.globals


class _App(Flask):
    jinja_environment = _Templates

    def send_static_file(self, filename: str) -> Response:
        return script_response(self, filename) or super().send_static_file(filename)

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
    return app


def create_app(**overrides: Any) -> Flask:
    # Imported here, so that a worker starts without them.
    from quizapp.housekeeping.backing_up import AutomaticBackups
    from quizapp.pages.routes import BLUEPRINTS
    from quizapp.web import error_pages
    from quizapp.web.display import init_display
    from quizapp.web.security import init_security

    # Windows may list these as plain text, which browsers refuse to use.
    for kind, suffix in (("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = bare_app(**overrides)
    app.secret_key = data_folder.prepare(app.config["DATA_DIR"])
    app.extensions["backups"] = AutomaticBackups(engine_of(app).url, app.config)
    app.url_map.converters["id"] = _RowId
    init_addresses(app)
    init_security(app)
    init_display(app)
    for blueprint in (error_pages.blueprint, *BLUEPRINTS):
        app.register_blueprint(blueprint)
    return app
