import re

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizapp import clock, limits
from quizapp.accounts import services
from quizapp.accounts.access import (
    anyone,
    current_role,
    current_user,
    me,
    signed_in,
    start_session,
    teachers,
)
from quizapp.accounts.forms import CardForm, PasswordForm, RegisterForm, SignInForm
from quizapp.accounts.models import User
from quizapp.errors import Refused
from quizapp.server.lanes import Lane

blueprint = Blueprint("accounts", __name__, template_folder="templates")
blueprint.add_app_template_global(current_user)
blueprint.add_app_template_global(current_role)


def _enter(user: User, *, bring_practice: bool) -> ResponseReturnValue:
    # On a shared computer, the guest before a plain sign-in may have been somebody else.
    if bring_practice:
        services.adopt_practice(current_user(), user)
    start_session(user)
    wanted = request.args.get("next", "")
    return redirect(wanted if re.fullmatch(r"(/[\w-]+)+", wanted, re.ASCII) else url_for("classes.index"), 303)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@anyone
@limits.guesses_by_username
@Lane.PASSWORDS
def sign_in() -> ResponseReturnValue:
    form = SignInForm()
    if form.validate_on_submit():
        user = services.find_account(form.username.data or "")
        if user and services.password_fits(user, form.password.data or ""):
            return _enter(user, bring_practice=False)
        form.refuse("password", "That username and password do not match.")
    return form.page("accounts/sign_in.html")


@blueprint.post("/sign-out")
@anyone
def sign_out() -> ResponseReturnValue:
    start_session(None)
    return redirect(url_for("practice.home"), 303)


@blueprint.route("/register", methods=["GET", "POST"])
@blueprint.route("/invitation/<invitation>", methods=["GET", "POST"])
@anyone
@limits.costly
@Lane.PASSWORDS
def register(invitation: str | None = None) -> ResponseReturnValue:
    if invitation is not None and not services.is_valid_ticket(invitation, None, clock.now()):
        abort(410, "This link has been used, or has expired. Ask for a new one.")
    form = RegisterForm()
    if form.validate_on_submit():
        try:
            user = services.register(**form.data, now=clock.now(), invitation=invitation)
        except Refused as reason:
            form.refuse("username", reason)
        else:
            return _enter(user, bring_practice=True)
    return form.page("accounts/register.html", as_teacher=invitation is not None)


@blueprint.route("/card", methods=["GET", "POST"])
@anyone
@limits.guesses_by_username
@Lane.PASSWORDS
def card() -> ResponseReturnValue:
    form, now = CardForm(), clock.now()
    if form.validate_on_submit():
        user, code = services.find_account(form.username.data or ""), form.code.data or ""
        if user and services.is_valid_ticket(code, user.id, now):
            services.set_password(user, form.password.data or "", now, code)
            return _enter(user, bring_practice=True)
        form.refuse("code", "That code is not right for this username, or it has been used.")
    return form.page("accounts/card.html")


@blueprint.route("/account", methods=["GET", "POST"])
@signed_in
@limits.guesses_by_browser
@Lane.PASSWORDS
def account() -> ResponseReturnValue:
    form, user = PasswordForm(), me()
    if form.validate_on_submit():
        if services.password_fits(user, form.current.data or ""):
            services.set_password(user, form.password.data or "", clock.now())
            start_session(user)
            flash("Your password is changed, and your other devices are signed out.")
            return redirect(url_for(".account"), 303)
        form.refuse("current", "That is not your current password.")
    return form.page("accounts/account.html")


@blueprint.post("/invitations")
@teachers
@limits.costly
def invite() -> ResponseReturnValue:
    link = url_for(".register", invitation=services.invite_teacher(clock.now()), _external=True)
    return render_template("accounts/invitation.html", link=link)
