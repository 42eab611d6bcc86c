from collections.abc import Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from wtforms import BooleanField, DateTimeLocalField, SelectField
from wtforms.validators import InputRequired, Optional

from quizapp.assignments.models import Allowance, Assignment, Release
from quizapp.assignments.schedule import NO_ALLOWANCE, from_local, to_local
from quizapp.assignments.services import Audience, named_students
from quizapp.classes.models import Course, Member
from quizapp.classes.services import distinct_names, groups_in, members_of
from quizapp.pages.assignments.plan_form import PlanForm
from quizapp.phrases import local
from quizapp.refusals import Refused
from quizapp.web.forms import CheckboxesField, Form, class_names, line_field, number_field, options
from quizapp.web.keeping import CopyForm
from quizapp.web.stale import EditForm

_MINUTE = "%Y-%m-%dT%H:%M"
_TIMES = ("opens_at", "closes_at")
_ONLY_IN_TESTS = ("minutes", "room_code", "counts", "release", "closes_practice")
_AS_TYPED = ("title", "weight", "cap", "attempts", "hints", "late_days", "late_penalty", *_ONLY_IN_TESTS)


def to_minute(moment: datetime | None, zone: ZoneInfo) -> datetime | None:
    return moment and to_local(moment, zone).replace(second=0, microsecond=0)


def _closes_practice() -> BooleanField:
    return BooleanField(
        "While anybody is writing it, close practice to guests and to this whole class",
        description="Homework, notes and solutions close too, since they show model answers.",
    )


def _cap() -> Any:
    return number_field(
        "Cap (%)", 1, 100.0, required=False, description="The most that it can count for. Empty is no cap."
    )


class RulesForm(Form):
    tolerance = number_field(
        "Extra tolerance (%)",
        0,
        50.0,
        default=0,
        description="Honest rounding is always accepted. This also accepts anything within this much of the key.",
    )
    follow_through = BooleanField("Follow through: one slip costs one step", default=True)
    require_working = BooleanField("Require working: blank working boxes earn nothing")

    def rules(self) -> dict[str, Any]:
        flags = {name: self[name].data for name in ("follow_through", "require_working")}
        return {"tolerance": (self.tolerance.data or 0) / 100, **flags}


class _TimesFields(Form):
    opens_at = DateTimeLocalField("Opens", [InputRequired()], format=_MINUTE)
    closes_at = DateTimeLocalField("Closes", [InputRequired()], format=_MINUTE)

    def moments(self, zone: ZoneInfo, stored: Assignment | Allowance | None) -> dict[str, Any]:
        moments = {}
        for name in _TIMES:
            typed, earlier = self[name].data, getattr(stored, name, None)
            try:
                # A time that is left alone keeps its exact moment, even in the hour that happens twice.
                if typed == to_minute(earlier, zone):
                    moments[name] = earlier
                else:
                    moments[name] = from_local(typed, zone) if typed else None
            except Refused as reason:
                self.refuse(name, reason)
        return moments

    def times(self, zone: ZoneInfo, now: datetime, stored: Assignment | None = None) -> dict[str, Any] | None:
        """None, with the reason on the form, if they do not make sense."""
        times = self.moments(zone, stored)
        if self.errors:
            return None
        closes_at, this_minute = times["closes_at"], now.replace(second=0, microsecond=0)
        has_passed = closes_at <= now
        if stored:
            # Work that is already set can be closed at once, with the present minute, or keep a close that is past.
            has_passed = closes_at < this_minute and closes_at != stored.closes_at
        if has_passed:
            self.refuse("closes_at", f"That time has passed. It is now {local(now, zone)}.")
        elif closes_at <= times["opens_at"]:
            self.refuse("closes_at", "It must close after it opens.")
        return None if self.errors else times


class _GradebookFields(Form):
    title = line_field("Title", 120)
    weight = number_field("Weight in the term mark", 0, 1000.0, default=1)


class _TermsFields(_GradebookFields, _TimesFields):
    cap = _cap()
    minutes = number_field("Time limit (minutes)", 1, 1440, required=False, description="Empty means until it closes.")
    room_code = line_field("Room code", 40, required=False, description="If set, students need it to start.")
    attempts = number_field(
        "Attempts", 1, 20, default=1, description="Each has fresh data, unless the data is your own."
    )
    counts = SelectField(
        "The attempt that counts", choices=options({"best": "The best", "last": "The last", "first": "The first"})
    )
    release = SelectField(
        "Marks and solutions are released",
        choices=options(
            {
                Release.AFTER_CLOSE: "After everyone's close",
                Release.ON_SUBMIT: "On handing in",
                Release.BY_TEACHER: "When I say",
            }
        ),
    )
    closes_practice = _closes_practice()
    hints = BooleanField("Offer hints: the idea of a step, and its formula")
    late_days = number_field("Accept late work for (days)", 0, 365, required=False, description="Empty accepts none.")
    late_penalty = number_field(
        "Late penalty (% a day)", 0, 100.0, required=False, description="Of the mark, for each day or part of one."
    )
    groups = CheckboxesField("Only these groups")
    students = CheckboxesField("Only these students, or these as well")

    def fit(self, course: Course, *, is_homework: bool, is_resit: bool = False, groups: Sequence[str] = ()) -> None:
        """Leaves the fields that this work has, and offers the class's groups and students."""
        for name in _ONLY_IN_TESTS if is_homework else ["hints"]:
            del self[name]
        del self["weight" if is_resit else "cap"]
        if is_homework:
            self.attempts.label.text = "Tries at each question"
        members = members_of(course)
        self.groups.choices = options({each: each for each in [*groups_in(members), *groups]})
        self.students.choices = student_choices(members)

    @property
    def audience(self) -> Audience:
        return Audience(self.groups.data or (), set(map(int, self.students.data or ())))

    def terms(self, zone: ZoneInfo, now: datetime, stored: Assignment | None = None) -> dict[str, Any] | None:
        """None, with the reason on the form, if they do not make sense."""
        terms = {name: self[name].data for name in _AS_TYPED if name in self}
        terms |= {name: terms[name] or 0 for name in ("late_days", "late_penalty")}
        if terms["late_penalty"] and not terms["late_days"]:
            self.refuse("late_days", "Say for how many days, or clear the penalty.")
        times = self.times(zone, now, stored)
        return terms | times if times else None


def student_choices(members: Sequence[Member]) -> list[Any]:
    return options({str(user_id): name for user_id, name in distinct_names(members).items()})


def settings_of(assignment: Assignment) -> dict[str, Any]:
    """As the forms show them."""
    settings = {name: getattr(assignment, name) for name in (*_AS_TYPED, "groups", "zero_if_absent")}
    settings |= {name: settings[name] or None for name in ("late_days", "late_penalty")}
    times = {name: to_minute(getattr(assignment, name), assignment.course.zone) for name in _TIMES}
    return settings | times | {"students": list(map(str, named_students(assignment)))}


class NewAssignmentForm(PlanForm, _TermsFields, RulesForm):
    also_for = CheckboxesField(
        "Also set it for these whole classes", description="Each gets its own copy, at the same times."
    )


class OnlineSettingsForm(EditForm, _TermsFields):
    pass


class PaperSettingsForm(EditForm, _GradebookFields):
    zero_if_absent = BooleanField(
        "A student with no marks gets 0",
        description="This applies once the marks are released. Untick it to leave the paper out of their term mark.",
    )


class CopyAssignmentForm(CopyForm, _TimesFields):
    course = SelectField("In the class", coerce=int)

    def __init__(self, courses: Sequence[Course], **values: Any) -> None:
        super().__init__(**values)
        self.course.choices = options(class_names(courses))


class ResitForm(_TimesFields):
    title = line_field("Title", 120)
    cap = _cap()
    absent = BooleanField("Tick the absent", default=True)
    under = number_field("And those under (%)", 0, 100.0, required=False)
    students = CheckboxesField("Who resits")
    closes_practice = _closes_practice()


class AllowanceForm(EditForm, _TimesFields):
    opens_at = DateTimeLocalField(
        "Their own opening", [Optional()], format=_MINUTE, description="Empty is the class's."
    )
    closes_at = DateTimeLocalField("Their own close", [Optional()], format=_MINUTE, description="Empty is the class's.")
    extra_minutes = number_field(
        "Extra minutes", 0, 100_000, default=0, description="Added to their time limit and to their close."
    )
    extra_attempts = number_field("Extra attempts", 0, 20, default=0)
    excused = BooleanField("Excused: left out of their term mark")

    def __init__(self, assignment: Assignment, allowance: Allowance | None) -> None:
        self._assignment, self._own = assignment, allowance or NO_ALLOWANCE
        self._plain = {name: getattr(self._own, name) for name in ("extra_minutes", "extra_attempts", "excused")}
        zone = assignment.course.zone
        super().__init__(self._plain | {name: to_minute(getattr(self._own, name), zone) for name in _TIMES})
        if assignment.is_homework:
            self.extra_attempts.label.text = "Extra tries at each question"
            self.extra_minutes.description = "Added to their close."

    def allowance(self) -> dict[str, Any] | None:
        """None, with the reason on the form, if it does not make sense."""
        zone = self._assignment.course.zone
        times = self.moments(zone, self._own)
        opens_at, closes_at = (times.get(name) or getattr(self._assignment, name) for name in _TIMES)
        if any(times.values()) and closes_at <= opens_at:
            self.refuse("closes_at", f"It must close after it opens, which is on {local(opens_at, zone)}.")
        return None if self.errors else times | {name: self[name].data for name in self._plain}


class StartForm(Form):
    room_code = line_field("Room code", 40, required=False, render_kw={"autocomplete": "off"})
