"""Keep sign-ins, late answers and forms' receipts, and never use an id twice"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"
branch_labels = None

_WITH_IDS = (
    *("users", "courses", "assignments", "attempts", "items", "gradings", "overrides", "reviews", "mark_changes"),
    *("datasets", "paper_sets", "paper_jobs"),
)


def upgrade() -> None:
    _add_tables()
    _add_columns()
    now = sa.bindparam("now", datetime.now(UTC).replace(tzinfo=None), type_=sa.DateTime())
    op.execute(sa.text("INSERT INTO sign_ins (token, user_id, at) SELECT token, id, :now FROM users").bindparams(now))
    op.execute("UPDATE attempts SET reopened_at = started_at WHERE reopened")
    with op.batch_alter_table("users") as users:
        users.drop_constraint("uq_users_token", type_="unique")
        users.drop_column("token")
    with op.batch_alter_table("attempts") as attempts:
        attempts.drop_column("reopened")
    with op.batch_alter_table("paper_files") as files:
        files.drop_constraint("pk_paper_files", type_="primary")
        files.create_primary_key("pk_paper_files", ["job_id", "name", "piece"])
    # Without AUTOINCREMENT, SQLite gives the id of the newest row, once that is deleted, to the next.
    for table in _WITH_IDS if op.get_bind().dialect.name == "sqlite" else ():
        with op.batch_alter_table(table, recreate="always", table_kwargs={"sqlite_autoincrement": True}):
            pass


def _add_tables() -> None:
    op.create_table(
        "sign_ins",
        sa.Column("token", sa.String(64), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_sign_ins_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("token", name=op.f("pk_sign_ins")),
    )
    op.create_index(op.f("ix_sign_ins_user_id"), "sign_ins", ["user_id"])
    op.create_table(
        "receipts",
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("outcome", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_receipts")),
    )
    op.create_table(
        "late_answers",
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("part", sa.String(60), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("edited_at", sa.DateTime(), nullable=False),
        sa.Column("arrived_at", sa.DateTime(), nullable=False),
        sa.Column("accepted", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"], name=op.f("fk_late_answers_item_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("item_id", "part", name=op.f("pk_late_answers")),
    )


def _add_columns() -> None:
    for table, name, kind, default in (
        ("assignments", "recounting", sa.Boolean(), sa.false()),
        ("assignments", "closes_practice", sa.Boolean(), sa.false()),
        ("allowances", "wrong_codes", sa.Integer(), "0"),
        ("allowances", "admitted", sa.Boolean(), sa.false()),
        ("attempts", "lost_seconds", sa.Integer(), "0"),
        ("items", "missed_parts", sa.JSON(), "[]"),
        ("overrides", "settles", sa.String(32), ""),
        ("paper_files", "piece", sa.Integer(), "0"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("allowances", sa.Column("wrong_code_at", sa.DateTime(), nullable=True))
    op.add_column("attempts", sa.Column("reopened_at", sa.DateTime(), nullable=True))
