"""The part of a form that says which questions to set or print: a mix to draw, or a built paper."""

import secrets
from collections.abc import Sequence
from typing import Any

from flask import flash, request
from wtforms import HiddenField, IntegerField
from wtforms.validators import InputRequired, NumberRange

from question_bank import InputError, built_in, list_families
from question_bank.model.conventions import USUAL_CONVENTIONS, Conventions
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.plan import Plan
from quizapp.assignments.trying_plans import tried
from quizapp.authoring.papers import plan_of
from quizapp.classes.services import courses_of, units_among
from quizapp.datasets.services import datasets_of, obstacles
from quizapp.digests import fingerprint, is_stale
from quizapp.refusals import Refused
from quizapp.web.access import me
from quizapp.web.forms import CheckboxesField, Form, line_field, options
from quizapp.web.loading import paper_asked_for
from quizapp.web.syllabus import family_choices, topic_choices

COUNTS = {"twos": 2, "fives": 5, "tens": 10}


def _count(marks: int, default: int) -> IntegerField:
    return IntegerField(f"{marks}-mark questions", [InputRequired(), NumberRange(0, 20)], default=default)


def _own_data_questions() -> dict[str, str]:
    return {
        f"{saved.id}:{family.id}": f"{saved.title}: {family.title} ({family.marks})"
        for saved in datasets_of(me(), with_data=True)
        for family, obstacle in obstacles(saved).items()
        if not obstacle
    }


class PlanForm(Form):
    title = line_field("Title", 120)
    twos = _count(2, 5)
    fives = _count(5, 2)
    tens = _count(10, 1)
    topics = CheckboxesField("From these topics", choices=lambda: topic_choices(with_units=True))
    families = CheckboxesField(
        "Always include", choices=family_choices, description="These count towards the numbers above."
    )
    own = CheckboxesField(
        "Add questions on your own data",
        choices=lambda: options(_own_data_questions()),
        description="Everyone gets the same numbers for these, so they are easier to copy.",
    )
    # Keeps the same families from a preview to the real thing. It is not the seed of anybody's data.
    pick = HiddenField(default=lambda: str(secrets.randbelow(10**9)))

    paper_state = HiddenField()

    def __init__(self, units: Sequence[str] = (), **entries: Any) -> None:
        """`units` are drawn on if no topic is ticked. A built paper in the address takes the place of the mix."""
        self._units = units or units_among(courses_of(me())) or [built_in().usual_unit]
        sizes = {family.marks for family in list_families() if family.unit in self._units}
        entries |= {name: 0 for name, marks in COUNTS.items() if marks not in sizes}
        self.paper = paper_asked_for()
        self.built = plan_of(self.paper, me()) if self.paper else None
        if self.paper:
            entries["title"] = self.paper.title
        super().__init__(**entries)
        titles = "; ".join(built_in().unit_titles[unit] for unit in self._units)
        self.topics.description = f"With none ticked, from all of: {titles}."
        if self.paper:
            for name in (*COUNTS, "topics", "families", "own"):
                del self[name]
        self._was_changed = bool(self.built) and is_stale(request.form.get("paper_state"), fingerprint(self.built))
        self.paper_state.data = fingerprint(self.built)

    def _as_built(self) -> Plan | None:
        if not (self.built and self.built.slots):
            self.refuse("title", "This paper has no questions yet.")
        elif self._was_changed:
            self.refuse(
                "title", "The paper has changed since you opened this page. Check its questions, and send this again."
            )
        return None if self.errors else self.built

    def blueprint(self) -> Blueprint:
        sections: list[dict[str, object]] = []
        counts: dict[float, int | None] = {marks: self[name].data for name, marks in COUNTS.items()}
        topics = built_in().topics_in(self.topics.data or self._units)
        for marks in sorted({*counts, *(family.marks for family in list_families())}):
            named = [f.id for f in list_families() if f.marks == marks and f.id in (self.families.data or ())]
            if named:
                sections.append({"families": named})
            if (rest := (counts.get(marks) or 0) - len(named)) > 0:
                if not any(f.marks == marks and f.topic in topics for f in list_families()):
                    raise InputError(
                        f"Those topics have no {marks:g}-mark question. Ask for none, or tick more topics."
                    )
                sections.append({"marks": marks, "count": rest, "topics": topics})
        for saved in datasets_of(me()) if self.own.data else ():
            if named := [each.partition(":")[2] for each in self.own.data or () if each.startswith(f"{saved.id}:")]:
                sections.append({"families": named, "dataset": saved.dataset})
        if not sections:
            raise InputError("Ask for at least one question.")
        return Blueprint.from_json({"title": self.title.data, "section": sections})

    def plan(self, conventions: Conventions = USUAL_CONVENTIONS) -> Plan | None:
        """None, with the reason on the form, if the choices cannot be met."""
        plan = self._as_built() if self.paper else self._as_drawn()
        try:
            return plan and tried(plan, conventions)
        except Refused as reason:
            self.refuse("title" if self.paper else "topics", reason)
        return None

    def _as_drawn(self) -> Plan | None:
        try:
            if "repick" in request.form:
                self.pick.data = str(secrets.randbelow(10**9))
            pick = self.pick.data or ""
            plan = self.blueprint().plan(int(pick) if pick.isdecimal() and len(pick) < 20 else 0)
        except InputError as reason:
            said = str(reason).partition(": ")[2] if str(reason).startswith("blueprint") else str(reason)
            self.refuse("own" if self.own.data and "data" in said else "topics", said[:1].upper() + said[1:])
            return None
        for note in plan.notes:
            flash(note)
        return plan
