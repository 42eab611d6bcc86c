"""Let a question be worth a fraction, and ask the bank which families suit a dataset"""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0004"
down_revision = "0003"
branch_labels = None


@contextmanager
def _altering(table: str) -> Iterator[BatchOperations]:
    """SQLite rebuilds the table, and would forget the ids of its newest rows if those have been deleted."""
    connection, named = op.get_bind(), {"name": table}
    is_sqlite = connection.dialect.name == "sqlite"
    last_id = is_sqlite and connection.scalar(sa.text("SELECT seq FROM sqlite_sequence WHERE name = :name"), named)
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as batch:
        yield batch
    if last_id:
        connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :name"), named)
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), named | {"last": last_id})


def upgrade() -> None:
    with _altering("items") as items:
        items.alter_column("marks", existing_type=sa.Integer(), type_=sa.Double(), existing_nullable=False)
    with _altering("datasets") as datasets:
        datasets.drop_column("obstacles")
