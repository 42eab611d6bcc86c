"""The forms for students' details, one student or many at a time."""

from collections.abc import Callable, Sequence
from typing import Any

from wtforms import Field

from quizapp.classes.models import Member
from quizapp.classes.sharing import kept_by_others, places_under
from quizapp.pages.accounts.forms import USERNAME_CHECK
from quizapp.web.access import me
from quizapp.web.forms import line_field, number_field
from quizapp.web.stale import EditForm

_DETAILS: dict[str, Callable[[str], Any]] = {
    "name": lambda whose: line_field(f"Name{whose}", 120),
    "student_number": lambda whose: line_field(f"ID{whose}", 80, required=False),
    "group": lambda whose: line_field(f"Group{whose}", 60, required=False),
}


def _details_of(member: Member) -> dict[str, Any]:
    return {"name": member.user.name, "student_number": member.student_number, "group": member.group}


def _make_readonly(*fields: Field) -> None:
    for field in fields:
        field.render_kw = {**(field.render_kw or {}), "readonly": True}


class DetailsForm(EditForm):
    name = _DETAILS["name"]("")
    username = line_field("Username", 80, USERNAME_CHECK, description="They sign in with this.")
    student_number = _DETAILS["student_number"]("")
    email = line_field("E-mail address", 254, required=False, description="Only to tell who they are. Nothing is sent.")
    group = _DETAILS["group"]("")
    extra_time = number_field(
        "Extra time (%)",
        0,
        300,
        required=False,
        description="In their timed work. A change applies in all your classes.",
    )

    def __init__(self, member: Member) -> None:
        account = {"username": member.user.username, "extra_time": member.extra_time or None}
        super().__init__(_details_of(member) | account | {"email": member.email})
        self.keepers = kept_by_others([member.user], me()).get(member.user)
        if self.keepers:
            _make_readonly(self.name, self.username)
        # A co-teacher may have given it, or the class may have been handed over.
        present = [each for each in places_under(me(), member.user) if not (each.removed_at or each.course.archived)]
        self.other_times = [each for each in present if each.extra_time != member.extra_time]

    @property
    def details(self) -> dict[str, Any]:
        return {name: self[name].data for name in (*_DETAILS, "username", "email")}


def many_details_form(members: Sequence[Member], **settings: Any) -> EditForm:
    """With a field such as `group-17` for each detail of each student."""
    fields = {
        f"{name}-{m.user_id}": make(f" of {m.user.signature}") for m in members for name, make in _DETAILS.items()
    }
    stored = {f"{name}-{m.user_id}": value for m in members for name, value in _details_of(m).items()}
    form: EditForm = type("ManyDetailsForm", (EditForm,), fields)(stored, **settings)
    _make_readonly(*(form[f"name-{user.id}"] for user in kept_by_others([m.user for m in members], me())))
    return form


def details_in(form: EditForm, member: Member) -> dict[str, Any]:
    return {name: form[f"{name}-{member.user_id}"].data for name in _DETAILS}
