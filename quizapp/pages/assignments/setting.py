"""Setting new work, from the site's own page or from inside an LMS."""

import secrets
from datetime import datetime
from typing import Any

from flask.typing import ResponseReturnValue

from question_bank.papers.plan import Plan
from question_bank.papers.variants import variant
from quizapp.assignments.kinds import USUAL
from quizapp.assignments.models import Assignment, WorkKind
from quizapp.assignments.schedule import to_local
from quizapp.assignments.services import create_assignment
from quizapp.classes.models import Course
from quizapp.classes.services import other_classes
from quizapp.exams.consequences import of_same_title, of_setting
from quizapp.pages.assignments.forms import NewAssignmentForm
from quizapp.pages.assignments.plan_form import COUNTS
from quizapp.web.access import me
from quizapp.web.asking import ask_first
from quizapp.web.forms import class_names, options


class NewWork:
    def __init__(self, course: Course, kind: str, now: datetime, *, is_brief: bool = False) -> None:
        """A brief form has no other classes and no data of the teacher's, which would need asking about first."""
        self._course, self._kind, self._now, self._usual = course, kind, now, USUAL[kind]
        local, counts = to_local(now, course.zone), dict(zip(COUNTS, self._usual.questions, strict=True))
        times: dict[str, Any] = {"opens_at": local, "closes_at": self._usual.close_after(local)}
        self._form = form = NewAssignmentForm(course.units_taken, **times, **self._usual.settings, **counts)
        form.fit(course, is_homework=kind == WorkKind.HOMEWORK)
        self._others = [] if is_brief else other_classes(me(), course)
        form.also_for.choices = options(class_names(self._others))
        if is_brief and "own" in form:
            form.own.choices = []
        self.plan: Plan | None = form.plan(course.conventions) if form.validate_on_submit() else None
        self._terms: dict[str, Any] | None = None

    def is_ready(self) -> bool:
        """If not, the form says why."""
        self._terms = self._form.terms(self._course.zone, self._now) if self.plan else None
        return bool(self._terms)

    def ask_first(self) -> None:
        """Returns once the teacher has agreed to whatever it means for each of the classes."""
        assert self.plan
        courses, title = (self._course, *self.also_for), self._form.title.data or ""
        warnings = [said for each in courses for said in of_setting(self.plan, each, self._now)]
        warnings += [of_same_title(title, each, self._now) for each in courses]
        ask_first(f"Set this {self._kind}?", list(dict.fromkeys(warnings)), verb="Set it")

    @property
    def also_for(self) -> list[Course]:
        return [each for each in self._others if str(each.id) in (self._form.also_for.data or ())]

    def create(self) -> Assignment:
        assert self.plan and self._terms
        settings = self._usual.settings | self._terms | {"kind": self._kind, "rules": self._form.rules()}
        return create_assignment(self._course, self.plan, self._form.audience, self.also_for, **settings)

    def page(self, template: str, **context: Any) -> ResponseReturnValue:
        sample = variant(self.plan, secrets.randbits(128), "") if self.plan else []
        return self._form.page(template, course=self._course, kind=self._kind, plan=self.plan, sample=sample, **context)
