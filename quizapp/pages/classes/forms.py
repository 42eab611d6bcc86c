from functools import cache
from zoneinfo import available_timezones

from wtforms import BooleanField, DateField, FloatField, IntegerField, SelectField
from wtforms.validators import InputRequired, NumberRange, Optional

from question_bank import Conventions, InputError, built_in
from question_bank.model.conventions import LEVELS
from question_bank.model.markup import sentence_case
from quizapp.web.forms import CheckboxesField, Form, line_field, options
from quizapp.web.stale import EditForm
from quizapp.web.syllabus import topic_choices, unit_choices


@cache
def _zones() -> dict[str, str]:
    names = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return {name: name.replace("_", " ") for name in ("UTC", *names)}


class CourseForm(Form):
    name = line_field("Class name", 120)
    time_zone = SelectField(
        "Time zone", choices=lambda: options(_zones()), description="Opening and closing times are in this zone."
    )
    units = CheckboxesField(
        "The units that it takes",
        choices=unit_choices,
        default=lambda: [built_in().usual_unit],
        description="Practice and new work are drawn from these. With none ticked, it takes the first.",
    )


class CourseSettingsForm(EditForm, CourseForm):
    best_of = IntegerField(
        "Count only the best",
        [Optional(), NumberRange(1, 1000)],
        description="How many assignments make the term mark. Empty counts all.",
    )
    topics = CheckboxesField(
        "Topics taught so far",
        choices=topic_choices,
        description="Students' practice keeps to these. With none ticked, every topic is open.",
    )
    joinable = BooleanField("Students can join with the class code")
    archived = BooleanField("Archived: marks are kept, and no new work can be started")


class ConventionsForm(EditForm):
    divisor = SelectField(
        "Covariances and standard deviations divide by",
        choices=options({"": "Either: each question says which", "n": "n", "n - 1": "n − 1"}),
    )
    weak_below = FloatField("A correlation is weak below", [InputRequired(), NumberRange(0.1, 0.6)])
    strong_above = FloatField("It is strong above", [InputRequired(), NumberRange(0.5, 0.9)])
    ties = SelectField(
        "Spearman's coefficient with ties",
        choices=options(
            {"pearson": "Pearson's r on the average ranks", "correction": "Σd², with (m³ − m)/12 for each tie"}
        ),
    )
    alpha = SelectField(
        "The level of significance",
        choices=options({"": "Each question says which"} | {str(level): f"{level:.0%}" for level in LEVELS}),
        description="It also fixes the level of confidence: 5% goes with 95%.",
    )
    line = SelectField("A line is written as", choices=options({"a + bx": "ŷ = a + bx", "b0 + b1x": "ŷ = b₀ + b₁x"}))
    quartiles = SelectField(
        "Quartiles are",
        choices=options(
            {
                "": "Any of these, used throughout",
                "halves": "The medians of the halves, without a middle value",
                "hinges": "The medians of the halves, with a middle value in both",
                "n + 1": "At place (n + 1)/4, interpolated",
                "n / 4": "At place n/4, rounded up, or halfway to the next if whole",
                "spreadsheet": "As a spreadsheet's QUARTILE gives them",
            }
        ),
    )
    two_means = SelectField(
        "Two means are compared with",
        choices=options(
            {
                "": "Any of these, used throughout",
                "welch": "Separate variances, and Welch's degrees of freedom",
                "conservative": "Separate variances, and the smaller n − 1",
                "pooled": "A pooled variance",
            }
        ),
    )
    continuity = SelectField(
        "The continuity correction is",
        choices=options(
            {"": "Optional, unless a question asks for it", "always": "Always made", "never": "Never made"}
        ),
        description="For a binomial by the normal. Tests accept it or not, unless it is never made.",
    )

    def __init__(self, stored: Conventions) -> None:
        unset = {name: "" for name, value in stored if value is None}
        super().__init__(stored.model_dump() | {"alpha": str(stored.alpha)} | unset)

    def conventions(self) -> Conventions | None:
        """None, with the reason on the form, if they do not go together."""
        try:
            return Conventions.from_json({name: self[name].data or None for name in Conventions.model_fields})
        except InputError as reason:
            self.refuse("strong_above", f"{sentence_case(str(reason).rpartition(': ')[2])}.")
        return None


class CopyCourseForm(Form):
    name = line_field("Name of the copy", 120)
    starts = DateField("Its first work opens on", [InputRequired()], description="The rest moves by as many days.")


class JoinForm(Form):
    code = line_field("Class code", 20, render_kw={"autocomplete": "off", "spellcheck": "false"})
