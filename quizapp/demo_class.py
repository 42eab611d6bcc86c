"""An invented class, whose simulated answers go through the real marker."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from question_bank import generate, list_families
from question_bank.papers.blueprint import Blueprint
from question_bank.recipes.draw import Draw
from question_bank.simulate import script
from quizapp.accounts import services as accounts
from quizapp.accounts.models import User
from quizapp.accounts.tickets import invite_teacher
from quizapp.assignments import services as assignments
from quizapp.attempts import services as attempts
from quizapp.attempts.models import Attempt
from quizapp.attempts.saving import Changes, Edit, save
from quizapp.classes.roster import import_roster
from quizapp.classes.roster_file import RosterEntry
from quizapp.classes.services import create_course
from quizapp.database import writing
from quizapp.exams import timing
from quizapp.exams.starting import start_exam

CLASS_SIZE = 30
# Title, days ago, families.
_TESTS = (
    ("Correlation quiz", 21, ("read-scatter", "covariance", "interpret-correlation", "pearson", "spearman")),
    ("Regression test", 12, ("interpret-slope", "judge-prediction", "residual", "regression-line", "normal-equations")),
    ("Unit test", 3, ("correlation-and-cause", "interpret-r-squared", "two-regression-lines", "full-analysis")),
)


def build_demo(password: str, now: datetime) -> tuple[User, list[User]]:
    """Returns the teacher and the students, who all have this password."""
    rng, draw = random.Random(1), Draw(1, "demo")
    teacher = accounts.register("Demo Teacher", "teacher", password, now, invite_teacher(now))
    course = create_course(teacher, "Statistics 1 (invented class)", "UTC", now)
    roster = [RosterEntry(row, draw.name(full=True), f"{row + 401:04}", "AB"[row % 2]) for row in range(CLASS_SIZE)]
    students = import_roster(course, roster, now)
    with writing():
        for student in students:
            student.password_hash = teacher.password_hash
    abilities = {student.id: rng.betavariate(5, 2.5) for student in students}
    for title, days_ago, families in _TESTS:
        plan = Blueprint.from_json({"section": [{"families": families}]}).plan(0)
        opens = now - timedelta(days=days_ago)
        test = assignments.create_assignment(
            course, plan, title=title, opens_at=opens, closes_at=opens + timedelta(hours=2), minutes=plan.minutes
        )
        absent = rng.choice(students[1:])
        timing.allow(test, absent.id, opens, excused=days_ago > 10)
        for student in (student for student in students if student is not absent):
            sit(start_exam(test, student.id, "", opens), abilities[student.id], rng, opens)
    homework = Blueprint.from_json({"section": [{"marks": 2, "count": 3}, {"marks": 5}]}).plan(1)
    assignments.create_assignment(
        course, homework, title="Homework", opens_at=now, closes_at=now + timedelta(days=5), minutes=30
    )
    _practise(students[:1], 24, rng, now)
    _practise(students[1:], 2, rng, now)
    return teacher, students


def sit(attempt: Attempt, ability: float, rng: random.Random, now: datetime) -> None:
    for item in list(attempt.items):
        now += timedelta(minutes=item.minutes * rng.uniform(0.5, 1))
        edits = {part: Edit(text, now) for part, text in script(item.question, rng, ability).items()}
        save(attempt, item, Changes(edits), now)
    attempts.hand_in(attempt, now)
    attempts.mark_attempt(attempt.id, now)


def _practise(students: Sequence[User], count: int, rng: random.Random, now: datetime) -> None:
    for student in students:
        for done in range(count):
            when = now - timedelta(hours=20 * (count - done))
            question = generate(rng.choice(list_families()), rng.getrandbits(64))
            sit(attempts.start(student.id, [question], None, str(done), when), 0.45 + 0.5 * done / count, rng, when)
