from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from wtforms import BooleanField, DateTimeLocalField, FloatField, IntegerField, SelectField
from wtforms.validators import InputRequired, NumberRange, Optional

from quizapp.assignments.models import Assignment, Release
from quizapp.assignments.schedule import from_local, to_local
from quizapp.pages.assignments.plan_form import PlanForm
from quizapp.refusals import Refused
from quizapp.web.forms import Form, line_field, options
from quizapp.web.stale import EditForm

_MINUTE = "%Y-%m-%dT%H:%M"
_STORED_AS_TYPED = ("title", "weight", "minutes", "room_code", "attempts", "counts", "release", "closes_practice")
_DECIMAL = {"inputmode": "decimal"}


class RulesForm(Form):
    tolerance = FloatField(
        "Extra tolerance (%)",
        [InputRequired(), NumberRange(0, 50)],
        default=0,
        render_kw=_DECIMAL,
        description="Honest rounding is always accepted. This also accepts anything within this much of the key.",
    )
    follow_through = BooleanField("Follow through: one slip costs one step", default=True)
    require_working = BooleanField("Require working: blank working boxes earn nothing")

    def rules(self) -> dict[str, Any]:
        flags = {name: self[name].data for name in ("follow_through", "require_working")}
        return {"tolerance": (self.tolerance.data or 0) / 100, **flags}


class _GradebookFields(Form):
    title = line_field("Title", 120)
    weight = FloatField(
        "Weight in the term mark", [InputRequired(), NumberRange(0, 1000)], default=1, render_kw=_DECIMAL
    )


class _TermsFields(_GradebookFields):
    opens_at = DateTimeLocalField("Opens", [InputRequired()], format=_MINUTE)
    closes_at = DateTimeLocalField("Closes", [InputRequired()], format=_MINUTE)
    minutes = IntegerField(
        "Time limit (minutes)", [Optional(), NumberRange(1, 1440)], description="Empty means until it closes."
    )
    room_code = line_field("Room code", 40, required=False, description="If set, students need it to start.")
    attempts = IntegerField(
        "Attempts",
        [InputRequired(), NumberRange(1, 20)],
        default=1,
        description="Each has fresh data, unless the data is your own.",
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
    closes_practice = BooleanField("While anybody is writing it, close practice to guests and to this whole class")

    def terms(self, zone: ZoneInfo, now: datetime, stored: Assignment | None = None) -> dict[str, Any] | None:
        """None, with the reason on the form, if the times do not make sense."""
        terms = {name: self[name].data for name in _STORED_AS_TYPED}
        for name in ("opens_at", "closes_at"):
            # A time that is left alone keeps its exact moment, even in the hour that happens twice.
            is_kept = stored and self[name].data == _to_minute(getattr(stored, name), zone)
            try:
                terms[name] = getattr(stored, name) if is_kept else from_local(self[name].data, zone)
            except Refused as reason:
                self.refuse(name, reason)
                return None
        closes_at, this_minute = terms["closes_at"], now.replace(second=0, microsecond=0)
        has_passed = (closes_at < this_minute and closes_at != stored.closes_at) if stored else closes_at <= now
        if has_passed:
            self.refuse("closes_at", f"That time has passed. It is now {to_local(now, zone):%d %b %Y, %H:%M}.")
        elif closes_at <= terms["opens_at"]:
            self.refuse("closes_at", "It must close after it opens.")
        return None if self.errors else terms


def _to_minute(moment: datetime, zone: ZoneInfo) -> datetime:
    return to_local(moment, zone).replace(second=0, microsecond=0)


def settings_of(assignment: Assignment) -> dict[str, Any]:
    """As the forms show them."""
    times = {name: _to_minute(getattr(assignment, name), assignment.course.zone) for name in ("opens_at", "closes_at")}
    return {name: getattr(assignment, name) for name in _STORED_AS_TYPED} | times


class NewAssignmentForm(PlanForm, _TermsFields, RulesForm):
    pass


class OnlineSettingsForm(EditForm, _TermsFields):
    pass


class PaperSettingsForm(EditForm, _GradebookFields):
    pass


class AllowanceForm(EditForm):
    extra_minutes = IntegerField(
        "Extra minutes",
        [InputRequired(), NumberRange(0, 100_000)],
        default=0,
        description="Added to their time limit and to their close.",
    )
    extra_attempts = IntegerField("Extra attempts", [InputRequired(), NumberRange(0, 20)], default=0)
    excused = BooleanField("Excused: left out of their term mark")


class StartForm(Form):
    room_code = line_field("Room code", 40, required=False, render_kw={"autocomplete": "off"})
