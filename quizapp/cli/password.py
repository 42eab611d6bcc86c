"""The command for a forgotten password."""

import click

from quizapp.cli.site import open_site


@click.command()
@click.argument("username")
def reset_password(username: str) -> None:
    """Sign USERNAME out everywhere, and print a one-time code with which they can choose a new password."""
    from quizapp import clock
    from quizapp.accounts.services import find_account
    from quizapp.accounts.tickets import card_code, reset_passwords

    with open_site().app_context():
        user = find_account(username)
        if not user:
            raise click.ClickException(f"Nobody has the username {username!r}.")
        code = card_code(reset_passwords([user.id], clock.now()), user.id)
        click.echo(f"On the sign-in page choose “I have a one-time code”, and enter {user.username} and {code}")
