"""Alembic's way in. `quizapp serve` passes its own connection, and the `alembic` command uses the usual settings."""

from alembic import context
from sqlalchemy import Connection

from quizapp.app import bare_app
from quizapp.database import Model, engine_of
from quizapp.storage.schema import whole_database


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Model.metadata, render_as_batch=True)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with whole_database(engine_of(bare_app()).url, writes=True) as own:
        run(own)
