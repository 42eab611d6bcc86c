from wtforms import PasswordField
from wtforms.validators import InputRequired, Length, Regexp
from wtforms.widgets import PasswordInput

from quizapp.web.forms import Form, line_field

USERNAME_CHECK = Regexp(r"[\w.@+-]{2,}$", message="Use letters, digits and . - _ only.")
_USERNAME = {"autocomplete": "username", "autocapitalize": "off", "spellcheck": "false"}


def _new_password(label: str) -> PasswordField:
    """It is kept if the form is refused, so that a slip in another box does not mean choosing again."""
    checks = [InputRequired(), Length(8, 200, "Use from 8 to 200 characters.")]
    return PasswordField(
        label,
        checks,
        description="At least 8 characters.",
        widget=PasswordInput(hide_value=False),
        render_kw={"autocomplete": "new-password"},
    )


def _known_password(label: str) -> PasswordField:
    return PasswordField(label, [InputRequired(), Length(max=200)], render_kw={"autocomplete": "current-password"})


class SignInForm(Form):
    username = line_field("Username", 80, render_kw=_USERNAME)
    password = _known_password("Password")


class RegisterForm(Form):
    name = line_field("Your name", 120, render_kw={"autocomplete": "name"})
    username = line_field("Username", 40, USERNAME_CHECK, render_kw=_USERNAME)
    password = _new_password("Password")


class CardForm(Form):
    username = line_field("Username", 80, render_kw=_USERNAME)
    code = line_field("One-time code", 40, render_kw={"autocomplete": "one-time-code", "spellcheck": "false"})
    password = _new_password("Choose a password")


class PasswordForm(Form):
    current = _known_password("Current password")
    password = _new_password("New password")


class CloseForm(Form):
    heir = line_field(
        "The username of the teacher who takes over",
        80,
        required=False,
        description="It can be empty if all your classes have another teacher.",
        render_kw={"autocapitalize": "off", "spellcheck": "false"},
    )
