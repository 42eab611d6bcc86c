"""Record outages, unfinished regrades and the answer that an override judged"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"
branch_labels = None


def upgrade() -> None:
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_heartbeat")),
    )
    op.add_column("assignments", sa.Column("regrading", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("overrides", sa.Column("answer", sa.Text(), nullable=False, server_default=""))
    op.execute(
        "UPDATE overrides SET answer = coalesce("
        "(SELECT text FROM answers WHERE answers.item_id = overrides.item_id AND answers.part = overrides.part), '')"
    )
