"""Bringing a site's database up to date, after a backup."""

from pathlib import Path

from sqlalchemy import URL

from quizapp.storage.backups import back_up, kept_name
from quizapp.storage.data_folder import create_private
from quizapp.storage.engines import sqlite_file
from quizapp.storage.schema import known_revisions, revision_of, upgrade, whole_database


def migrate(url: URL, data_dir: Path) -> None:
    if file := sqlite_file(url):
        create_private(file)
    with whole_database(url, writes=True) as connection:
        revision = revision_of(connection)
        if revision == known_revisions()[0]:
            return
        # The write lock is held, so nothing is saved between the backup and the change.
        if revision:
            back_up(url, kept_name(data_dir, f"before-upgrade-from-{revision}"))
        upgrade(connection)
