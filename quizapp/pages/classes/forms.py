from functools import cache
from zoneinfo import available_timezones

from wtforms import BooleanField, IntegerField, SelectField
from wtforms.validators import NumberRange, Optional

from question_bank import built_in
from quizapp.classes.models import Member
from quizapp.web.forms import CheckboxesField, Form, line_field, options
from quizapp.web.stale import EditForm


@cache
def _zones() -> dict[str, str]:
    names = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return {name: name.replace("_", " ") for name in ("UTC", *names)}


class CourseForm(Form):
    name = line_field("Class name", 120)
    time_zone = SelectField(
        "Time zone", choices=lambda: options(_zones()), description="Opening and closing times are in this zone."
    )


class CourseSettingsForm(EditForm, CourseForm):
    best_of = IntegerField(
        "Count only the best",
        [Optional(), NumberRange(1, 1000)],
        description="How many assignments make the term mark. Empty counts all.",
    )
    topics = CheckboxesField(
        "Topics taught so far",
        choices=lambda: options(built_in().topic_titles),
        description="Students' practice keeps to these. With none ticked, all are open.",
    )
    joinable = BooleanField("Students can join with the class code")
    archived = BooleanField("Archived: marks are kept, and no new work can be started")


class DetailsForm(EditForm):
    student_number = line_field("ID", 80, required=False)
    group = line_field("Tutorial group", 60, required=False)

    def __init__(self, member: Member) -> None:
        super().__init__({"student_number": member.student_number, "group": member.group})


class JoinForm(Form):
    code = line_field("Class code", 20, render_kw={"autocomplete": "off", "spellcheck": "false"})
