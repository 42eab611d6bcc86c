"""Keep whether a missed paper counts as 0"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"
branch_labels = None


def upgrade() -> None:
    op.add_column("assignments", sa.Column("zero_if_absent", sa.Boolean(), server_default=sa.true(), nullable=False))
    # Empty rows were left out of the term mark, which an upgrade must not lower.
    op.execute(
        "UPDATE assignments SET zero_if_absent = FALSE"
        " WHERE on_paper AND (released_at IS NOT NULL OR release <> 'by_teacher')"
    )
