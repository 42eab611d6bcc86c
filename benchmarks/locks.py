"""How long each action holds the write lock, at the stated limits. Run: python -m benchmarks.locks [STUDENTS]

The figure is the longest single transaction, from taking the lock to the end of its commit, on SQLite.
"""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event, insert, select, update

from benchmarks.filling import PASSWORD, add_history
from question_bank import Dataset
from question_bank.papers.blueprint import MAX_QUESTIONS, Blueprint
from question_bank.papers.paper_set import Cover
from question_bank.papers.plan import Plan
from question_bank.simulate import script
from quizapp import clock
from quizapp.accounts import services as accounts
from quizapp.accounts.models import User
from quizapp.accounts.tickets import invite_teacher, reset_passwords
from quizapp.assignments import services as assignments
from quizapp.assignments.models import Assignment
from quizapp.attempts import outages
from quizapp.attempts import services as attempts
from quizapp.attempts.marking import mark_attempts
from quizapp.attempts.models import Attempt, AttemptKind
from quizapp.attempts.saving import Changes, Edit, save
from quizapp.classes import services as classes
from quizapp.classes.matching import match
from quizapp.classes.models import Course
from quizapp.classes.roster import import_roster
from quizapp.classes.roster_file import RosterEntry
from quizapp.cli.site import open_site
from quizapp.database import db, engine_of, writing
from quizapp.datasets import services as datasets
from quizapp.exams import timing
from quizapp.exams.second_chances import set_resit
from quizapp.exams.starting import start_exam
from quizapp.grading import regrading, rulings
from quizapp.housekeeping.courses import copy_course, delete_course
from quizapp.housekeeping.moving import move_students
from quizapp.housekeeping.students import change_details, delete_students, put_back, remove
from quizapp.housekeeping.work import delete_assignment
from quizapp.paper_sets import jobs, mark_grid
from quizapp.paper_sets import services as papers
from quizapp.paper_sets.models import PaperSet
from quizapp.server.http import tune_interpreter

AIM_SECONDS, MOST_STUDENTS, MOST_PAIRS, MOST_ROWS = 0.2, 2000, 500, 100_000


class Stopwatch:
    def __init__(self, engine: Engine) -> None:
        self._began: float | None = None
        self._holds: list[float] = []
        event.listen(engine, "begin", self._begin)
        event.listen(engine, "checkin", self._end)

    def _begin(self, connection: Connection) -> None:
        self._began = time.perf_counter() if connection.get_execution_options().get("writes") else None

    def _end(self, *_: object) -> None:
        if self._began:
            self._holds.append(time.perf_counter() - self._began)
        self._began = None

    @contextmanager
    def __call__(self, action: str) -> Iterator[None]:
        self._holds, began = [], time.perf_counter()
        yield
        longest, took = max(self._holds), time.perf_counter() - began
        verdict = "  OVER THE AIM" if longest > AIM_SECONDS else ""
        print(
            f"{action:<58}{1000 * longest:>5.0f} ms   ({len(self._holds):,} turns in {took:.1f} s){verdict}", flush=True
        )


def _plan(**section: Any) -> Plan:
    return Blueprint.from_json({"section": [{"count": MAX_QUESTIONS, **section}]}).plan(1)


def _one_script(timed: Stopwatch, name: str, course: Course, plan: Plan, teacher: User, now: datetime) -> None:
    exam = assignments.create_assignment(course, plan, title="Exam", opens_at=now, closes_at=now + timedelta(hours=1))
    student, rng = classes.members_of(course)[0].user_id, random.Random(1)
    with timed(f"Issue and start {name}"):
        attempt = start_exam(exam, student, "", now)
    typed = {item: script(item.question, rng, 0.6) for item in attempt.items}
    with timed("  save every box of a question"):
        for item, answers in typed.items():
            save(attempt, item, Changes({part: Edit(text, now) for part, text in answers.items()}), now)
    with timed("  hand in and mark"):
        attempts.hand_in(attempt, now)
        mark_attempts([attempt.id], now)
    with timed("  change a mark"):
        item = attempt.items[-1]
        rulings.rule(item, rulings.Ruling(item.question.parts[-1].id, rulings.Action.SAVE, "0"), teacher, now)
    with timed("  regrade"):
        regrading.regrade(exam, regrading.Marking({"follow_through": False, "require_working": True}, {}), teacher, now)


def _a_hall(timed: Stopwatch, course: Course, students: list[User], now: datetime) -> None:
    ends = now + timedelta(hours=1)
    exam = assignments.create_assignment(course, _plan(marks=2), title="Hall", opens_at=now, closes_at=ends)
    with writing() as session:
        running = {"assignment_id": exam.id, "kind": AttemptKind.EXAM, "title": "", "started_at": now, "deadline": ends}
        session.execute(insert(Attempt), [running | {"user_id": student.id} for student in students])
    outages.beat(now)
    with timed("Move the close while all are writing"):
        timing.change(exam, {"closes_at": ends + timedelta(minutes=5)}, now)
    with timed("Note an outage, and close every attempt"):
        outages.beat(later := now + timedelta(hours=2))
        attempts.close_overdue(later)
    with timed("Give everyone the time back"):
        timing.settle_interruption(timing.interrupted_attempts(exam), 5, later)


def _on_paper(timed: Stopwatch, course: Course, students: list[User], teacher: User, now: datetime) -> None:
    paper_set = papers.create_set(
        teacher, Cover(title="Paper", minutes=60, seed=1), _plan(marks=10), "moodle", now, size=2
    )
    with timed("Store a paper set's variants and files"):
        jobs.do_job(paper_set.jobs[0].id)
    assignment = db.session.get_one(Assignment, papers.add_to_gradebook(paper_set, course, now))
    rows = {
        student.id: {column: mark_grid.TypedCell("", "1") for column in range(1, MAX_QUESTIONS + 1)}
        for student in students
    }
    with timed(f"Save a grid of {len(students):,} students by {MAX_QUESTIONS} questions"):
        mark_grid.MarkGrid(db.session.get_one(PaperSet, paper_set.id), assignment).enter(rows, teacher, now)


def _housekeeping(timed: Stopwatch, course: Course, past: Assignment, teacher: User, now: datetime) -> None:
    members = classes.members_of(course)
    with timed(f"Set a resit for {len(members):,}"):
        times = {"opens_at": now, "closes_at": now + timedelta(days=1)}
        resit = set_resit(past, [member.user_id for member in members], title="Resit", **times)
    with timed("Regroup, remove and put back all of them"):
        change_details(course, {member: {"group": "BC"[at % 2]} for at, member in enumerate(members)}, now)
        remove(members, now)
        put_back(members, now)
    with timed("Copy the class, move 200 to the copy, and delete it"):
        copy = copy_course(course, teacher, "Copy", now.date(), now)
        move_students(course, copy, members[1:200], now)
        delete_course(copy)
        delete_assignment(resit)
    put_back(members[1:200], now)


def measure(timed: Stopwatch, size: int, now: datetime) -> None:
    teacher = accounts.register("Teacher", "teacher", PASSWORD, now, invite_teacher(now))
    course = classes.create_course(teacher, "Hall", "UTC", now)
    roster = [RosterEntry(row, f"Student {row}", str(row), "A") for row in range(size)]
    with timed(f"Import a roster of {size:,}, twice, and make its cards"):
        students = import_roster(course, match(course, teacher, roster), now - timedelta(days=365))
        import_roster(course, match(course, teacher, roster), now)
        reset_passwords([student.id for student in students], now)
    (past,) = add_history(course, students, 1, now, _plan(marks=2))
    with timed(f"Void one of {MAX_QUESTIONS} questions"):
        regrading.set_voided(past, 1, void=True, teacher=teacher, now=now)
    _one_script(timed, f"{MAX_QUESTIONS} ten-mark questions", course, _plan(marks=10), teacher, now)
    rng = random.Random(1)
    xs = rng.sample(range(10_000), MOST_PAIRS)
    ys = [3 * x + rng.random() * 9000 for x in xs]
    data = Dataset.from_json({"x": {"name": "load", "values": xs}, "y": {"name": "wear", "values": ys}})
    ranks = _plan(families=["spearman"], dataset=data)
    _one_script(timed, f"{MAX_QUESTIONS} rankings of {MOST_PAIRS} pairs", course, ranks, teacher, now)
    longest = {name: {"name": name, "values": [rng.random() for _ in range(MOST_ROWS)]} for name in "xy"}
    with timed(f"Save a dataset of {MOST_ROWS:,} pairs"):
        datasets.save_dataset(teacher, Dataset.from_json(longest), [], now)
    _on_paper(timed, course, students, teacher, now)
    _housekeeping(timed, course, past, teacher, now)
    _a_hall(timed, course, students, now)
    # One student is given everybody's scripts, as years of practice.
    with writing() as session:
        everything = Attempt.id.in_(select(Attempt.id).filter_by(assignment_id=past.id))
        session.execute(update(Attempt).where(everything).values(user_id=students[0].id, assignment_id=None))
    with timed(f"Delete a student who has {size:,} scripts"):
        delete_students(course, [each for each in classes.members_of(course) if each.user_id == students[0].id])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = open_site(DATA_DIR=Path(folder), DATABASE_URL="", PUBLIC_URL="")
        tune_interpreter()
        with app.app_context():
            measure(Stopwatch(engine_of(app)), int(sys.argv[1]) if sys.argv[1:] else MOST_STUDENTS, clock.now())
        engine_of(app).dispose()


if __name__ == "__main__":
    main()
