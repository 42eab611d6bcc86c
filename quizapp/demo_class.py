"""An invented class in the middle of a term, whose simulated answers go through the real marker."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from question_bank import generate
from question_bank.papers.building import Placed, assembled
from question_bank.recipes.draw import Draw
from question_bank.simulate import script
from quizapp.accounts import services as accounts
from quizapp.accounts.models import User
from quizapp.accounts.tickets import invite_teacher
from quizapp.assignments import services as assignments
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment, WorkKind
from quizapp.attempts import services as attempts
from quizapp.attempts.marking import mark_attempts
from quizapp.attempts.models import Attempt
from quizapp.attempts.saving import Changes, Edit, save
from quizapp.authoring import papers, questions
from quizapp.classes.matching import Match
from quizapp.classes.roster import import_roster
from quizapp.classes.roster_file import RosterEntry
from quizapp.classes.services import create_course
from quizapp.database import writing
from quizapp.exams import timing
from quizapp.exams.second_chances import set_resit
from quizapp.exams.starting import start_exam
from quizapp.grading.conversations import comment_on_script, query
from quizapp.practice.progress import Progress
from quizapp.reports.gradebook import column_of

CLASS_SIZE = 30
_LOST = 0.2
"""A student with no more ability than this never reaches the last question of a paper."""


def build_demo(password: str, now: datetime) -> tuple[User, list[User]]:
    """Returns the teacher and the students, who all have this password."""
    teacher = accounts.register("Demo Teacher", "teacher", password, now, invite_teacher(now))
    term = _Term(teacher, now)
    term.run()
    return teacher, term.students


class _Term:
    def __init__(self, teacher: User, now: datetime) -> None:
        self._now, self._rng, draw = now, random.Random(1), Draw(1, "demo")
        self._teacher = teacher
        self._course = create_course(teacher, "Statistics 1 (invented class)", "UTC", self._ago(35))
        roster = [RosterEntry(at, draw.name(full=True), f"{at + 401:04}", "AB"[at % 2]) for at in range(CLASS_SIZE)]
        self.students = import_roster(self._course, list(map(Match, roster)), self._ago(35))
        with writing():
            for student in self.students:
                student.password_hash = teacher.password_hash
        self._abilities = {student: self._rng.betavariate(8, 2.5) for student in self.students}

    def _ago(self, days: float) -> datetime:
        return self._now - timedelta(days=days)

    def run(self) -> None:
        everyone = self.students
        keen, struggling, absent, slower = everyone[:4]
        timing.set_extra_time(self._teacher, slower, 25, self._ago(35))
        self._abilities[struggling] = 0.9
        scatter = ("read-scatter", "covariance", "interpret-correlation")
        self._do(self._set(WorkKind.HOMEWORK, "Homework 1: scatter diagrams", 28, scatter), everyone)
        self._abilities[struggling] = _LOST
        self._do(
            self._set(WorkKind.QUIZ, "Correlation quiz", 20, ("correlation-and-cause", "pearson", "spearman")), everyone
        )
        lines = ("interpret-slope", "residual", "regression-line")
        second = self._set(WorkKind.HOMEWORK, "Homework 2: regression", 18, lines, late_days=2, late_penalty=10)
        self._do(second, [each for each in everyone if each not in (struggling, slower)])
        self._do(second, [slower], self._ago(10.5))
        test = self._set(WorkKind.EXAM, "Unit test", 7, ("judge-prediction", "two-regression-lines", "full-analysis"))
        scripts = self._do(test, [each for each in everyone if each is not absent])
        assignments.release(test, self._ago(6))
        comment_on_script(scripts[0], "Clear working throughout. Look again at when a prediction is safe.", None)
        asked = scripts[5].items[0]
        query(asked, asked.question.parts[-1].id, "I think that I made this point in other words.", self._ago(1))
        self._resit(test)
        fit = ("interpret-r-squared", "normal-equations", self._own_question())
        third = self._set(WorkKind.HOMEWORK, "Homework 3: how good is the fit?", 5, fit)
        self._do(third, everyone[4::2], self._ago(2))
        self._set(WorkKind.QUIZ, "Regression quiz", 0, ("interpret-slope", "residual", "normal-equations"))
        self._practise([keen], 24)
        self._practise(everyone[2:], 1)

    def _own_question(self) -> str:
        source = (Path(__file__).parent / "demo_question.toml").read_text("utf-8")
        question, _ = questions.import_question(self._teacher, source, self._ago(6))
        questions.set_sharing(question, [self._course.id], with_colleagues=False)
        return question.family_id

    def _set(self, kind: WorkKind, title: str, days_ago: int, families: Sequence[str], **own: Any) -> Assignment:
        offered, usual, opens = papers.families_for(self._teacher), USUAL[kind], self._ago(days_ago)
        plan = assembled([Placed(offered[name]) for name in families])
        if kind == WorkKind.EXAM:
            papers.create_paper(self._teacher, title, plan, opens)
        settings: dict[str, Any] = {
            "kind": kind,
            "title": title,
            "opens_at": opens,
            "closes_at": opens + usual.open_for,
        }
        return assignments.create_assignment(self._course, plan, **usual.settings | settings | own)

    def _do(self, work: Assignment, students: Sequence[User], when: datetime | None = None) -> list[Attempt]:
        """In homework, a question that earns under half is tried once more."""
        done, when = [], when or work.opens_at
        for student in students:
            for position in work.positions if work.is_homework else [0]:
                for later in (timedelta(), timedelta(hours=1)):
                    done.append(attempt := start_exam(work, student.id, "", when + later, position))
                    sit(attempt, self._abilities[student], self._rng, when + later)
                    if not work.is_homework or 2 * (attempt.score or 0) >= attempt.marks:
                        break
        return done

    def _resit(self, test: Assignment) -> None:
        failed = [member.user for member, cell in column_of(test, self._now).items() if (cell.percent or 0) < 50]
        times = {"opens_at": self._ago(3), "closes_at": self._ago(2)}
        resit = set_resit(test, [each.id for each in failed], title="Unit test (resit)", cap=60, **times)
        self._do(resit, failed)
        assignments.release(resit, self._ago(2))

    def _practise(self, students: Sequence[User], count: int) -> None:
        rng = self._rng
        for student in students:
            for done in range(count):
                when = self._now - timedelta(hours=20 * (count - done))
                question = generate(rng.choice(Progress(student, when).studied), rng.getrandbits(64))
                ability = 0.45 + 0.5 * done / count if count > 1 else self._abilities[student]
                sit(attempts.start(student.id, [question], None, str(done), when), ability, rng, when)


def sit(attempt: Attempt, ability: float, rng: random.Random, now: datetime) -> None:
    for item in attempt.items[:-1] if ability <= _LOST else list(attempt.items):
        now += timedelta(minutes=item.minutes * rng.uniform(0.5, 1))
        edits = {part: Edit(text, now) for part, text in script(item.question, rng, ability).items()}
        save(attempt, item, Changes(edits), now)
    attempts.hand_in(attempt, now)
    mark_attempts([attempt.id], now)
