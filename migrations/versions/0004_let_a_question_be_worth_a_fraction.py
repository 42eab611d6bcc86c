"""Let a question be worth a fraction"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"
branch_labels = None


def upgrade() -> None:
    connection = op.get_bind()
    # SQLite rebuilds the table, and would forget the ids of its newest rows if those have been deleted.
    is_sqlite = connection.dialect.name == "sqlite"
    last_id = is_sqlite and connection.scalar(sa.text("SELECT seq FROM sqlite_sequence WHERE name = 'items'"))
    with op.batch_alter_table("items", table_kwargs={"sqlite_autoincrement": True}) as items:
        items.alter_column("marks", existing_type=sa.Integer(), type_=sa.Double(), existing_nullable=False)
    if last_id:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'items'")
        op.execute(sa.text("INSERT INTO sqlite_sequence VALUES ('items', :last_id)").bindparams(last_id=last_id))
