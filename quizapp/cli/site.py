"""Opening the site from a command. Flask is imported late, so that the other commands start without it."""

from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from flask import Flask


def open_site(**settings: Any) -> "Flask":
    from quizapp.app import create_app
    from quizapp.database import engine_of
    from quizapp.storage.migrating import migrate

    app = create_app(**settings)
    migrate(engine_of(app).url, app.config["DATA_DIR"])
    return app


@click.command()
@click.argument("username")
def reset_password(username: str) -> None:
    """Sign USERNAME out everywhere, and print a one-time code with which they can choose a new password."""
    from quizapp import clock
    from quizapp.accounts.services import find_account, reset_passwords

    with open_site().app_context():
        user = find_account(username)
        if not user:
            raise click.ClickException(f"Nobody has the username {username!r}.")
        code = reset_passwords([user], clock.now())[user]
        click.echo(f"On the sign-in page choose “I have a one-time code”, and enter {user.username} and {code}")
