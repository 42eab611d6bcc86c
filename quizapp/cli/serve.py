"""The command that serves the site."""

from collections.abc import Callable
from contextlib import suppress

import click
from flask import Flask

from quizapp import clock
from quizapp.accounts.services import has_a_teacher
from quizapp.accounts.tickets import invite_teacher
from quizapp.cli.site import open_site
from quizapp.database import engine_of
from quizapp.server.answer_process import AnswerProcess
from quizapp.server.background import start_background
from quizapp.server.gateway import Gateway
from quizapp.server.http import http_server, listen, tune_interpreter
from quizapp.server.logs import start_logging
from quizapp.server.network import network_urls, where_students_go
from quizapp.storage.engines import described


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
def serve(host: str, port: int) -> None:
    """Bring the database up to date, and serve the site."""
    app = open_site()
    click.echo(f"Data folder: {app.config['DATA_DIR']}\nDatabase: {described(engine_of(app).url)}")
    run_server(app, host, port, _offer_first_teacher)


def _offer_first_teacher(address: str) -> None:
    if not has_a_teacher():
        link = f"{address}/invitation/{invite_teacher(clock.now(), first=True)}"
        click.echo(f"To teach a class, make the first teacher's account with this one-time link:\n  {link}")


def run_server(app: Flask, host: str, port: int, greet: Callable[[str], None]) -> None:
    """`greet` is given the site's address, just before it starts to serve."""
    start_logging()
    try:
        listener = listen(host, port)
    except (OSError, ValueError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}:{port} ({error}). Try another --host or --port."
        ) from error
    shown_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    port = listener.getsockname()[1]
    address, public_url = f"http://{shown_host}:{port}", app.config["PUBLIC_URL"]
    app.config["NETWORK_URLS"] = network_urls(host, port)
    with app.app_context():
        greet(public_url or address)
    if advice := where_students_go(public_url, host, port):
        click.echo(advice)
    tune_interpreter()
    answers = AnswerProcess(app)

    def begin() -> None:
        start_background(app, answers, stop=server.has_stopped_listening)
        click.echo(f"Serving on {address} (Ctrl+C stops it)")

    server = http_server(app, Gateway(app, answers, when_ready=begin))
    with suppress(KeyboardInterrupt):
        server.run([listener])
        if not server.started:
            raise click.ClickException("The server did not start. The log above says why.")
