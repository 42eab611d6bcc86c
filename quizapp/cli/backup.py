"""The commands that back up, restore and move a site. None migrates the database."""

from pathlib import Path

import click
from sqlalchemy import URL

from quizapp import bundled
from quizapp.storage import data_folder
from quizapp.storage.backups import back_up, kept_name
from quizapp.storage.data_folder import IN_POSTGRESQL, create_private
from quizapp.storage.engines import SQLITE_NAME, database_url, described, sqlite_file
from quizapp.storage.restore import restore_into_postgresql, restore_into_sqlite


def _locate() -> tuple[URL, Path]:
    """The database and the data folder."""
    settings = bundled.settings()
    return database_url(settings), settings["DATA_DIR"]


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE, which must be new. The site may be running."""
    url, data_dir = _locate()
    back_up(url, file)
    click.echo(f"Backed up to {file}\nThe secret key is not in it. Keep {data_dir / 'secret-key'} separately.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the present SQLite database, keeping a copy in the data folder.")
def restore(file: Path, replace: bool) -> None:
    """Check the backup FILE, and make it the site's database. Stop the site first."""
    url, data_dir = _locate()
    data_folder.prepare(data_dir)
    kept = None
    if database := sqlite_file(url):
        kept = restore_into_sqlite(file, database, data_dir, replace=replace)
    else:
        restore_into_postgresql(file, url)
    click.echo(f"Restored {file}")
    if kept:
        click.echo(f"The database that it replaced is kept as {kept}")
    else:
        click.echo(f"To keep guests' history and everybody's sign-in, copy the old secret-key into {data_dir}")


@click.command()
def move_to_postgresql() -> None:
    """Move the data folder's SQLite site into the empty database at QUIZAPP_DATABASE_URL. Stop the site first."""
    url, data_dir = _locate()
    if sqlite_file(url):
        raise click.ClickException("Set QUIZAPP_DATABASE_URL to the PostgreSQL database first.")
    if not (file := data_dir / SQLITE_NAME).is_file():
        raise click.ClickException(f"There is no database at {file}. Check QUIZAPP_DATA_DIR.")
    kept = kept_name(data_dir, "before-move")
    restore_into_postgresql(file, url)
    create_private(data_dir / IN_POSTGRESQL)
    # Left in place, it would be served or backed up by any command that lacked the setting.
    file.rename(kept)
    click.echo(f"The site is now in {described(url)}. Keep QUIZAPP_DATABASE_URL set whenever you run quizapp.")
    click.echo(f"The SQLite file is kept as {kept}. The secret key in the data folder is still needed.")
