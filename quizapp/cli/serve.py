"""The command that serves the site."""

import logging
import select
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from quizapp.cli.network import network_addresses
from quizapp.cli.site import open_site

if TYPE_CHECKING:
    from flask import Flask


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
def serve(host: str, port: int) -> None:
    """Bring the database up to date, and serve the site."""
    app = open_site()
    click.echo(f"Data folder: {app.config['DATA_DIR']}")
    run_server(app, host, port, _offer_first_teacher)


def _offer_first_teacher(address: str) -> None:
    from quizapp import clock
    from quizapp.accounts.services import has_a_teacher, invite_teacher

    if not has_a_teacher():
        link = f"{address}/invitation/{invite_teacher(clock.now(), first=True)}"
        click.echo(f"To teach a class, make the first teacher's account with this one-time link:\n  {link}")


def run_server(app: "Flask", host: str, port: int, greet: Callable[[str], None]) -> None:
    """`greet` is given the site's address, just before it starts to serve."""
    from waitress.server import create_server

    from quizapp import clock, worker
    from quizapp.public_url import proxy_settings
    from quizapp.security import MAX_UPLOAD

    # A queue is normal when a class starts together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    has_poll = hasattr(select, "poll")
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            connection_limit=4000 if has_poll else 480,
            asyncore_use_poll=has_poll,
            max_request_body_size=2 * MAX_UPLOAD,
            **proxy_settings(app, host),
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}:{port} ({error}). Try another --host or --port."
        ) from error
    shown_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    port = getattr(server, "effective_port", port)
    address, public_url = f"http://{shown_host}:{port}", app.config["PUBLIC_URL"]
    with app.app_context():
        worker.note_interruptions(clock.now())
        greet(public_url or address)
    if public_url:
        click.echo(f"Students go to {public_url}, through your proxy.")
    elif host == "0.0.0.0":
        links = " or ".join(f"http://{own}:{port}" for own in network_addresses())
        click.echo(f"Students on this network go to {links}" if links else "No network address was found for students.")
    stop = worker.start_worker(app)
    click.echo(f"Serving on {address} (Ctrl+C stops it)")
    try:
        server.run()
    finally:
        stop.set()
