"""Filling a database quickly, by copying attempts that really were sat and marked."""

import random
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from sqlalchemy import func, insert, select

from question_bank.papers.blueprint import Blueprint
from question_bank.papers.plan import Plan
from quizapp.accounts import services as accounts
from quizapp.accounts.models import User
from quizapp.accounts.tickets import invite_teacher
from quizapp.assignments import services as assignments
from quizapp.assignments.models import Assignment
from quizapp.classes.models import Course
from quizapp.classes.roster import import_roster
from quizapp.classes.roster_file import RosterEntry
from quizapp.classes.services import create_course
from quizapp.database import Model, db, writing
from quizapp.demo_class import sit
from quizapp.exams.starting import start_exam

PASSWORD = "benchmark password"
_REAL_SCRIPTS = 10


def new_class(size: int, now: datetime) -> tuple[User, Course, list[User]]:
    teacher = accounts.register("Teacher", "teacher", PASSWORD, now, invite_teacher(now))
    course = create_course(teacher, "Hall", "UTC", now)
    students = import_roster(
        course, [RosterEntry(row, f"Student {row}", str(row), "AB"[row % 2]) for row in range(size)], now
    )
    with writing(fresh=False):
        for student in students:
            student.password_hash = teacher.password_hash
    return teacher, course, students


def add_history(
    course: Course, students: Sequence[User], tests: int, now: datetime, plan: Plan | None = None
) -> list[Assignment]:
    """Past tests that every student sat. Without a plan they have 50 marks."""
    then, plan, rng = now - timedelta(days=30), plan or Blueprint().plan(1), random.Random(1)
    past = [
        assignments.create_assignment(
            course, plan, title=f"Test {number}", opens_at=then, closes_at=then + timedelta(hours=3)
        )
        for number in range(tests)
    ]
    for student in students[:_REAL_SCRIPTS]:
        sit(start_exam(past[0], student.id, "", then), rng.uniform(0.4, 1), rng, then)
    tables = Model.metadata.tables
    originals = {
        name: [dict(row) for row in db.session.execute(select(tables[name])).mappings()]
        for name in ("attempts", "items", "answers", "gradings")
    }
    ids = count(1 + (db.session.scalar(select(func.max(tables["items"].c.id))) or 0))
    for test in past:
        copies: dict[str, list[dict[str, Any]]] = {name: [] for name in originals}
        for place, student in list(enumerate(students))[_REAL_SCRIPTS if test is past[0] else 0 :]:
            source = originals["attempts"][place % _REAL_SCRIPTS]
            attempt = source | {
                "id": next(ids),
                "code": secrets.token_urlsafe(9),
                "user_id": student.id,
                "assignment_id": test.id,
            }
            copies["attempts"].append(attempt | {"provisional": False})
            items = {
                item["id"]: item | {"id": next(ids), "attempt_id": attempt["id"]}
                for item in originals["items"]
                if item["attempt_id"] == source["id"]
            }
            copies["items"] += items.values()
            for name in ("answers", "gradings"):
                rows = (row for row in originals[name] if row["item_id"] in items)
                copies[name] += (
                    {k: v for k, v in row.items() if k != "id"} | {"item_id": items[row["item_id"]]["id"]}
                    for row in rows
                )
        with writing(fresh=False) as session:
            for name, rows_of_table in copies.items():
                session.execute(insert(tables[name]), rows_of_table)
    if db.session.get_bind().dialect.name == "postgresql":
        with writing() as session:
            for name in ("attempts", "items"):
                session.execute(select(func.setval(f"{name}_id_seq", next(ids))))
    return past
