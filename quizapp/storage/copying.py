"""Copying a whole site between SQLite and PostgreSQL."""

from sqlalchemy import URL, Connection, MetaData, Table, func, select, text

from question_bank import InputError
from quizapp.storage.engines import described
from quizapp.storage.schema import revision_of, upgrade, whole_database

# A row may hold a whole PDF.
_ROWS_AT_ONCE = {"paper_files": 1}


def copy_site(source_url: URL, target_url: URL) -> None:
    """All or nothing, and only into a database that holds no data. The copy is at the source's revision."""
    with whole_database(source_url, writes=False) as source, whole_database(target_url, writes=True) as target:
        if not (revision := revision_of(source)):
            raise InputError(f"The database {described(source_url)} holds no quizapp site.")
        _clear_unused_site(target)
        upgrade(target, revision)
        originals = _tables(source)
        for table in _tables(target).sorted_tables:
            if table.name != "alembic_version":
                _copy_rows(source, originals.tables[table.name], target, table)


def _tables(connection: Connection) -> MetaData:
    """Read from the database, because it may be at an older revision than the models."""
    tables = MetaData()
    tables.reflect(connection)
    return tables


def _clear_unused_site(target: Connection) -> None:
    """A server that was started on the new database has made its tables, perhaps at a later revision."""
    found = _tables(target)
    # Starting a server fills no tables but these.
    others = (table for name, table in found.tables.items() if name not in ("alembic_version", "tickets"))
    if found.tables and (not revision_of(target) or any(target.execute(select(t).limit(1)).first() for t in others)):
        raise InputError(f"The database {described(target.engine.url)} already holds data. Make an empty one.")
    found.drop_all(target)


def _copy_rows(source: Connection, original: Table, target: Connection, table: Table) -> None:
    at_once = {"yield_per": _ROWS_AT_ONCE.get(table.name, 500)}
    for rows in source.execute(select(original), execution_options=at_once).mappings().partitions():
        target.execute(table.insert(), [dict(row) for row in rows])
    if (key := table.autoincrement_column) is not None:
        highest_kept = target.scalar(select(func.max(key))) or 0
        _go_on_from(target, table.name, max(highest_kept, _last_id_given(source, table.name)))


def _last_id_given(connection: Connection, name: str) -> int:
    """Its row may have been deleted since, and the copy must not give that id to another."""
    if connection.engine.name == "postgresql":
        return connection.scalar(select(func.pg_sequence_last_value(func.pg_get_serial_sequence(name, "id")))) or 0
    if not _counts_ids(connection):
        return 0
    return connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": name}) or 0


def _go_on_from(connection: Connection, name: str, last_id: int) -> None:
    if connection.engine.name == "postgresql":
        connection.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), last_id or 1, last_id > 0)))
    elif _counts_ids(connection):
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), {"name": name})
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :id)"), {"name": name, "id": last_id})


def _counts_ids(sqlite: Connection) -> bool:
    """A database at an old revision may not."""
    return bool(sqlite.scalar(text("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")))
