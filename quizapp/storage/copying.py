"""Copying a whole site between SQLite and PostgreSQL."""

from sqlalchemy import URL, Connection, MetaData, Table, func, select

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
    if target.engine.name == "postgresql" and (key := table.autoincrement_column) is not None:
        target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), func.max(key))))
