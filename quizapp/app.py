"""The application factory."""

from typing import Any

from flask import Flask

from quizapp import bundled, clock, data_folder, site
from quizapp.attempts import views as attempts
from quizapp.database import init_database
from quizapp.display import init_display
from quizapp.practice import views as practice
from quizapp.security import init_security


def create_app(**overrides: Any) -> Flask:
    app = Flask("quizapp")
    app.config.update(bundled.settings() | {"CLOCK": clock.system_time} | overrides)
    app.secret_key = data_folder.prepare(app.config["DATA_DIR"])
    init_database(app)
    init_security(app)
    init_display(app)
    for feature in (site, practice, attempts):
        app.register_blueprint(feature.blueprint)
    return app
