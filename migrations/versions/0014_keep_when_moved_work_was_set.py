"""Keep when work became a student's, through a change of class or group"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"
branch_labels = None


def upgrade() -> None:
    op.add_column("allowances", sa.Column("since", sa.DateTime()))
