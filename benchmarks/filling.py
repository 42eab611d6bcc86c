"""Filling a database quickly, by copying attempts that really were sat and marked."""

import random
import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from sqlalchemy import func, insert, select

from benchmarks.usual_papers import usual_paper
from question_bank.papers.plan import Plan
from quizapp.accounts import services as accounts
from quizapp.accounts.models import User
from quizapp.accounts.tickets import invite_teacher
from quizapp.assignments import services as assignments
from quizapp.assignments.models import Assignment
from quizapp.classes.matching import Match
from quizapp.classes.models import Course
from quizapp.classes.roster import import_roster
from quizapp.classes.roster_file import RosterEntry
from quizapp.classes.services import create_course
from quizapp.database import Model, Packed, db, writing
from quizapp.demo_class import sit
from quizapp.exams.starting import start_exam

PASSWORD = "benchmark password"
_REAL_SCRIPTS = 10


def new_class(size: int, now: datetime) -> tuple[User, Course, list[User]]:
    teacher = accounts.register("Teacher", "teacher", PASSWORD, now, invite_teacher(now))
    course = create_course(teacher, "Hall", "UTC", now)
    roster = [RosterEntry(row, f"Student {row}", str(row), "AB"[row % 2]) for row in range(size)]
    students = import_roster(course, [Match(each) for each in roster], now - timedelta(days=365))
    with writing(fresh=False):
        for student in students:
            student.password_hash = teacher.password_hash
    return teacher, course, students


def add_history(
    course: Course, students: Sequence[User], tests: int, now: datetime, plan: Plan | None = None, **settings: Any
) -> list[Assignment]:
    """Past tests that every student sat. Without a plan they have 50 marks."""
    then, plan, rng = now - timedelta(days=30), plan or usual_paper(), random.Random(1)
    past = [
        assignments.create_assignment(
            course, plan, title=f"Test {number}", opens_at=then, closes_at=then + timedelta(hours=3), **settings
        )
        for number in range(tests)
    ]
    for student in students[:_REAL_SCRIPTS]:
        # In homework, every other question is tried twice.
        for position in [*past[0].positions, *past[0].positions[::2]] if past[0].is_homework else [0]:
            sit(start_exam(past[0], student.id, "", then, position), rng.uniform(0.4, 1), rng, then)
    tables = Model.metadata.tables
    attempt_ids = select(tables["attempts"].c.id).filter_by(assignment_id=past[0].id)
    item_ids = select(tables["items"].c.id).where(tables["items"].c.attempt_id.in_(attempt_ids))
    attempts = _rows(
        "attempts", "user_id", [student.id for student in students[:_REAL_SCRIPTS]], assignment_id=past[0].id
    )
    items = _rows("items", "attempt_id", attempt_ids)
    of_items = {name: _rows(name, "item_id", item_ids) for name in ("answers", "gradings")}
    ids = count(1 + max(db.session.scalar(select(func.max(tables[name].c.id))) or 0 for name in ("attempts", "items")))
    for test in past:
        copies: dict[str, list[dict[str, Any]]] = {name: [] for name in ("attempts", "items", *of_items)}
        for place, student in list(enumerate(students))[_REAL_SCRIPTS if test is past[0] else 0 :]:
            for source in attempts[students[place % _REAL_SCRIPTS].id]:
                own = {
                    "id": next(ids),
                    "code": secrets.token_urlsafe(9),
                    "user_id": student.id,
                    "assignment_id": test.id,
                }
                copies["attempts"].append(source | own | {"provisional": False})
                for item in items[source["id"]]:
                    copies["items"].append(copy := item | {"id": next(ids), "attempt_id": own["id"]})
                    for name, rows in of_items.items():
                        without_ids = ({k: v for k, v in row.items() if k != "id"} for row in rows[item["id"]])
                        copies[name] += (row | {"item_id": copy["id"]} for row in without_ids)
        with writing(fresh=False) as session:
            for name, rows_of_table in copies.items():
                session.execute(insert(tables[name]), rows_of_table)
    if db.session.get_bind().dialect.name == "postgresql":
        with writing() as session:
            for name in ("attempts", "items"):
                session.execute(select(func.setval(f"{name}_id_seq", next(ids))))
    return past


def _rows(table: str, column: str, wanted: Any, **only: int) -> dict[int, list[dict[str, Any]]]:
    """By that column, the rows in which it has a wanted value. What is compressed is compressed only once."""
    rows, source = defaultdict(list), Model.metadata.tables[table]
    for row in db.session.execute(select(source).filter_by(**only).where(source.c[column].in_(wanted))).mappings():
        rows[row[column]].append({k: Packed(v) if k == "result" else v for k, v in row.items()})
    return rows
