"""The commands that back up and restore. Neither migrates the database."""

from pathlib import Path

import click


def _locate() -> tuple[Path, Path]:
    """The database and the data folder."""
    from quizapp import bundled
    from quizapp.database import database_url, sqlite_file

    settings = bundled.settings()
    if not (file := sqlite_file(database_url(settings))):
        raise click.ClickException("Only a SQLite file can be backed up or restored. Use your database's own tools.")
    return file, settings["DATA_DIR"]


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE, which must be new. The site may be running."""
    from quizapp.backups import back_up

    database, data_dir = _locate()
    back_up(database, file)
    click.echo(f"Backed up to {file}\nThe secret key is not in it. Keep {data_dir / 'secret-key'} separately.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the present database, keeping a copy in the data folder.")
def restore(file: Path, replace: bool) -> None:
    """Check the backup FILE, and make it the site's database. Stop the site first."""
    from quizapp import data_folder
    from quizapp.restore import restore as put_back

    database, data_dir = _locate()
    data_folder.prepare(data_dir)
    kept = put_back(file, database, data_dir, replace=replace)
    click.echo(f"Restored {file}")
    if kept:
        click.echo(f"The database that it replaced is kept as {kept}")
    else:
        click.echo(f"To keep guests' history and everybody's sign-in, copy the old secret-key into {data_dir}")
