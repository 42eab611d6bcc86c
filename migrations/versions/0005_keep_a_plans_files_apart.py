"""Keep the files of a plan's families apart from its list of questions"""

import json
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"
branch_labels = None


def upgrade() -> None:
    connection = op.get_bind()
    for name in ("assignments", "paper_sets"):
        op.add_column(name, files := sa.Column("frozen_files", sa.LargeBinary(), nullable=True))
        rows = sa.table(name, sa.column("id"), sa.column("frozen_plan", sa.JSON()), sa.column(files.name, files.type))
        for row_id in connection.scalars(sa.select(rows.c.id)).all():
            plan = connection.scalars(sa.select(rows.c.frozen_plan).filter_by(id=row_id)).one()
            apart = {key: plan.pop(key) for key in ("sources", "shared") if key in plan}
            packed = zlib.compress(json.dumps(apart).encode())
            connection.execute(sa.update(rows).filter_by(id=row_id).values(frozen_plan=plan, frozen_files=packed))
