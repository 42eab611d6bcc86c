"""The command that serves an invented class."""

import secrets
import tempfile
from pathlib import Path

import click

from quizapp import clock
from quizapp.cli.serve import run_server
from quizapp.cli.site import open_site
from quizapp.demo_class import build_demo

_APART_FROM_THE_REAL_SITE = {"DATABASE_URL": "", "PUBLIC_URL": "", "REDIS_URL": "", "BACKUP_DIR": "off"}


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="0 picks a free port.")
def demo(port: int) -> None:
    """Serve a throw-away site with an invented class and its results. Your own data is not touched."""
    password = secrets.token_hex(4)
    with tempfile.TemporaryDirectory(prefix="quizapp-demo-", ignore_cleanup_errors=True) as folder:
        # Cookies ignore ports, so the usual name would sign a guest out of the real site.
        app = open_site(DATA_DIR=Path(folder), SESSION_COOKIE_NAME="quizapp-demo", **_APART_FROM_THE_REAL_SITE)
        click.echo("Inventing a class and marking its work…")
        with app.app_context():
            teacher, students = build_demo(password, clock.now())
            sign_ins = f"Teacher: {teacher.username}\nStudent: {students[0].username}\nPassword for both: {password}"
        run_server(app, "127.0.0.1", port, lambda address: click.echo(f"Sign in at {address}/sign-in\n{sign_ins}"))
