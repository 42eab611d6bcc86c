"""Keep extra time by class, and which classes a card does not open"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"
branch_labels = None


def upgrade() -> None:
    op.add_column("members", sa.Column("locked", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("members", sa.Column("extra_time", sa.Integer(), server_default="0", nullable=False))
    op.execute("UPDATE members SET extra_time = (SELECT extra_time FROM users WHERE users.id = members.user_id)")
    op.add_column("users", sa.Column("locked_at", sa.DateTime()))
    op.add_column("users", sa.Column("locked_by", sa.Text(), server_default="", nullable=False))
    # SQLite drops a column by rebuilding the table, and would forget the ids of accounts that have been deleted.
    connection = op.get_bind()
    is_sqlite = connection.dialect.name == "sqlite"
    last_id = is_sqlite and connection.scalar(sa.text("SELECT seq FROM sqlite_sequence WHERE name = 'users'"))
    with op.batch_alter_table("users", table_kwargs={"sqlite_autoincrement": True}) as users:
        users.drop_column("extra_time")
    if last_id:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'users'")
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES ('users', :last)"), {"last": last_id})
