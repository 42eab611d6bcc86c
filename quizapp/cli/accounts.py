"""The commands for a forgotten password, for a teacher who has left, and for the key that an LMS trusts."""

import click

from quizapp import clock
from quizapp.accounts.services import find_account, find_teacher
from quizapp.accounts.tickets import card_code
from quizapp.classes.locks import make_cards
from quizapp.cli.site import open_site
from quizapp.housekeeping.leaving import Leaving
from quizapp.platforms.keys import rotate
from quizapp.refusals import Refused


@click.command()
@click.argument("username")
def reset_password(username: str) -> None:
    """Sign USERNAME out everywhere, and print a one-time code with which they can choose a new password."""
    with open_site().app_context():
        user = find_account(username)
        if not user:
            raise click.ClickException(f"Nobody has the username {username!r}.")
        code = card_code(make_cards(None, [user.id], clock.now()), user.id)
        click.echo(f"On the sign-in page choose “I have a one-time code”, and enter {user.username} and {code}")


@click.command()
@click.argument("username")
@click.option("--to", "heir", metavar="USERNAME", help="The teacher who takes over their classes, papers and data.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def close_account(username: str, heir: str | None, yes: bool) -> None:
    """Close the account of the teacher USERNAME."""
    with open_site().app_context():
        try:
            leaving = Leaving(find_teacher(username), find_teacher(heir) if heir else None)
            click.echo("\n".join(filter(None, leaving.consequences())))
            if not yes:
                click.confirm("Close it?", abort=True)
            leaving.close()
        except Refused as reason:
            raise click.ClickException(str(reason)) from reason
    click.echo("The account is closed.")


@click.command()
@click.option("--revoke", is_flag=True, help="Withdraw the old keys at once, as when a backup has been stolen.")
def rotate_lti_key(revoke: bool) -> None:
    """Sign messages to learning platforms with a new key. The old one is still published for a week."""
    with open_site().app_context():
        rotate(clock.now(), revoke=revoke)
    click.echo("The new key is in use. Platforms fetch it by themselves.")
