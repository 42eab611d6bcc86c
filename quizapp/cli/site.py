"""Opening the site from a command. Flask is imported late, so that the other commands start without it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask


def open_site(**settings: Any) -> "Flask":
    from quizapp.app import create_app
    from quizapp.database import engine_of
    from quizapp.storage.migrating import migrate

    app = create_app(**settings)
    migrate(engine_of(app).url, app.config["DATA_DIR"])
    return app
