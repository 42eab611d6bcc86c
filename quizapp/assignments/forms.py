from typing import Any
from zoneinfo import ZoneInfo

from wtforms import BooleanField, DateTimeLocalField, FloatField, IntegerField, SelectField
from wtforms.validators import InputRequired, NumberRange, Optional

from quizapp.assignments.blueprint_form import BlueprintForm
from quizapp.assignments.models import Release
from quizapp.assignments.schedule import from_local
from quizapp.errors import Refused
from quizapp.forms import Form, line_field, options

_MINUTE = "%Y-%m-%dT%H:%M"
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


class TermsForm(Form):
    title = line_field("Title", 120)
    opens_at = DateTimeLocalField("Opens", [InputRequired()], format=_MINUTE)
    closes_at = DateTimeLocalField("Closes", [InputRequired()], format=_MINUTE)
    minutes = IntegerField(
        "Time limit (minutes)", [Optional(), NumberRange(1, 1440)], description="Empty means until it closes."
    )
    room_code = line_field("Room code", 40, required=False, description="If set, students need it to start.")
    attempts = IntegerField(
        "Attempts", [InputRequired(), NumberRange(1, 20)], default=1, description="Each has fresh data."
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
    weight = FloatField(
        "Weight in the term mark", [InputRequired(), NumberRange(0, 1000)], default=1, render_kw=_DECIMAL
    )

    def terms(self, zone: ZoneInfo) -> dict[str, Any] | None:
        """None, with the reason on the form, if the times do not make sense."""
        names = ("title", "minutes", "room_code", "attempts", "counts", "release", "weight")
        terms = {name: self[name].data for name in names}
        for name in ("opens_at", "closes_at"):
            try:
                terms[name] = from_local(self[name].data, zone)
            except Refused as reason:
                self.refuse(name, reason)
                return None
        if terms["closes_at"] <= terms["opens_at"]:
            self.refuse("closes_at", "It must close after it opens.")
            return None
        return terms


class NewAssignmentForm(BlueprintForm, TermsForm, RulesForm):
    pass


class AllowanceForm(Form):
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
