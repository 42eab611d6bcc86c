"""Keep homework, resits, late work, students' own times, replies, and a paper set's place in several gradebooks"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0006"
down_revision = "0005"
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


def _filled(name: str, kind: Any, default: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _times(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.DateTime()) for name in names]


def upgrade() -> None:
    for table, columns in {
        "users": [_filled("extra_time", sa.Integer(), "0")],
        "members": [_filled("email", sa.String(254), ""), *_times("joined_at", "grouped_at", "removed_at")],
        "allowances": [_filled("named", sa.Boolean(), sa.false()), *_times("opens_at", "closes_at")],
        "answers": _times("changed_at"),
        "reviews": [_filled("replies", sa.JSON(), "[]")],
    }.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index("ix_items_marks_by_topic", "items", ["attempt_id", "topic", "position", "marks", "unaided_score"])
    _widen_attempts()
    op.create_index("ix_attempts_user_id_assignment_id", "attempts", ["user_id", "assignment_id"])
    scores = ["assignment_id", "user_id", "position", "score", "penalty", "provisional"]
    op.create_index("ix_attempts_scores", "attempts", [*scores, "started_at", "finished_at", "interrupted"])
    _widen_assignments()
    op.execute("UPDATE assignments SET paper_set_id = (SELECT id FROM paper_sets WHERE assignment_id = assignments.id)")
    op.execute("UPDATE assignments SET batch = COALESCE('papers ' || paper_set_id, 'work ' || id)")
    with _altering("paper_sets") as paper_sets:
        paper_sets.drop_column("assignment_id")


def _widen_attempts() -> None:
    with _altering("attempts") as attempts:
        for column in (
            _filled("position", sa.Integer(), "0"),
            *_times("answered_at"),
            _filled("on_given_time", sa.Boolean(), sa.false()),
            _filled("penalty", sa.Double(), "0"),
            _filled("comment", sa.Text(), ""),
            _filled("news", sa.JSON(), "[]"),
        ):
            attempts.add_column(column)
        attempts.drop_constraint("uq_attempts_assignment_id_user_id_number", type_="unique")
        attempts.create_unique_constraint(
            "uq_attempts_assignment_id_user_id_position_number", ["assignment_id", "user_id", "position", "number"]
        )


def _widen_assignments() -> None:
    with _altering("assignments") as assignments:
        for column in (
            _filled("kind", sa.String(10), "exam"),
            _filled("batch", sa.String(40), ""),
            sa.Column("paper_set_id", sa.Integer()),
            _filled("for_everyone", sa.Boolean(), sa.true()),
            _filled("groups", sa.JSON(), "[]"),
            sa.Column("resit_of_id", sa.Integer()),
            sa.Column("cap", sa.Double()),
            _filled("late_days", sa.Integer(), "0"),
            _filled("late_penalty", sa.Double(), "0"),
            _filled("hints", sa.Boolean(), sa.false()),
        ):
            assignments.add_column(column)
        for name, table, rule in (
            ("paper_set_id", "paper_sets", "SET NULL"),
            ("resit_of_id", "assignments", "CASCADE"),
        ):
            assignments.create_foreign_key(f"fk_assignments_{name}", table, [name], ["id"], ondelete=rule)
