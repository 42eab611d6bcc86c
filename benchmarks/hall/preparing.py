"""A class with an exam, whose papers are issued beforehand as they are for any exam that is set in advance."""

import random
from dataclasses import dataclass
from typing import Any

from flask import current_app

from benchmarks.filling import add_history, new_class
from benchmarks.hall.browsers import Seat
from benchmarks.hall.platform import Lms
from benchmarks.usual_papers import usual_paper
from question_bank.simulate import script
from quizapp import clock
from quizapp.accounts.models import User
from quizapp.accounts.services import sign_in
from quizapp.assignments import services as assignments
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import WorkKind
from quizapp.database import db
from quizapp.exams.starting import issue_paper


@dataclass(frozen=True)
class Exam:
    id: int
    teacher_cookie: str
    seats: list[Seat]


def prepare(size: int, past_exams: int, lms: Lms | None = None, *, is_homework: bool = False) -> Exam:
    now, rng = clock.now(), random.Random(1)
    teacher, course, students = new_class(size, now)
    if past_exams:
        add_history(course, students, past_exams, now)
    settings = {"kind": WorkKind.HOMEWORK, **USUAL[WorkKind.HOMEWORK].settings} if is_homework else {}
    exam = assignments.create_assignment(course, usual_paper(), title="Exam", opens_at=now, closes_at=now, **settings)
    if lms:
        lms.connect(exam, teacher, students)
    seats = [Seat(student.username or "", _cookie(student), {}) for student in students]
    for student, seat in () if is_homework else zip(students, seats, strict=True):
        paper = issue_paper(exam, student.id)
        assert paper
        items, ability = paper.items, rng.betavariate(5, 2.5)
        seat.script = {item.position: script(item.question, rng, ability) for item in items}
    db.session.commit()
    return Exam(exam.id, _cookie(teacher), seats)


def _cookie(user: User) -> str:
    sessions: Any = current_app.session_interface
    return str(sessions.get_signing_serializer(current_app).dumps({"token": sign_in(user, clock.now())}))
