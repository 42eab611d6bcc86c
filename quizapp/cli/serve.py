"""The command that serves the site."""

import logging
import select
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from flask import Flask


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
def serve(host: str, port: int) -> None:
    """Bring the database up to date, and serve the site."""
    # Imported here, so that the other commands start without Flask.
    from quizapp.app import create_app
    from quizapp.database import migrate

    app = create_app()
    migrate(app)
    click.echo(f"Data folder: {app.config['DATA_DIR']}")
    run_server(app, host, port)


def run_server(app: "Flask", host: str, port: int) -> None:
    from waitress.server import create_server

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
            max_request_body_size=2 * app.config["MAX_CONTENT_LENGTH"],
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}:{port} ({error}). Try another --host or --port."
        ) from error
    shown_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    click.echo(f"Serving on http://{shown_host}:{getattr(server, 'effective_port', port)} (Ctrl+C stops it)")
    server.run()
