import re

from flask import Blueprint, abort, flash, g, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from quizapp import clock
from quizapp.accounts import services, tickets
from quizapp.accounts.models import Role, User
from quizapp.housekeeping.leaving import Leaving
from quizapp.lms.people import is_only_in_an_lms, link_account
from quizapp.pages.accounts.forms import CardForm, CloseForm, PasswordForm, RegisterForm, SignInForm
from quizapp.practice import guests
from quizapp.refusals import Refused
from quizapp.web import access, rate_limits
from quizapp.web.access import anyone, browser_token, current_role, current_user, me, signed_in, teachers
from quizapp.web.asking import ask_first
from quizapp.web.entering import enter_as
from quizapp.web.known_browsers import remember_browser
from quizapp.web.lanes import Lane, usually_quick
from quizapp.web.once import repeatable, see

blueprint = Blueprint("accounts", __name__, template_folder="templates")
blueprint.add_app_template_global(access.account_id)
blueprint.add_app_template_global(current_user)
blueprint.add_app_template_global(current_role)
blueprint.add_app_template_global(is_only_in_an_lms)
blueprint.add_app_template_global(services.has_a_teacher)


def _enter(user: User, *, bring_practice: bool) -> ResponseReturnValue:
    username = user.username or ""
    enter_as(user, bring_practice=bring_practice)
    wanted = request.args.get("next", "")
    onward = wanted if re.fullmatch(r"(/[\w-]+)+", wanted, re.ASCII) else url_for("classes.index")
    response = make_response(redirect(onward, 303))
    remember_browser(response, username)
    return response


@blueprint.route("/sign-in", methods=["GET", "POST"])
@anyone
@rate_limits.guesses_by_username
@Lane.PASSWORDS
@repeatable
def sign_in() -> ResponseReturnValue:
    form = SignInForm()
    if form.validate_on_submit():
        if user := services.authenticate(**form.data):
            return _enter(user, bring_practice=False)
        form.refuse("password", "That username and password do not match. With a card, use the link below.")
    return form.page("accounts/sign_in.html")


@blueprint.post("/sign-out")
@anyone
@repeatable
def sign_out() -> ResponseReturnValue:
    if current_role() != Role.GUEST:
        services.sign_out(browser_token())
        session.clear()
    return see("practice.home")


@blueprint.get("/sender")
@anyone
@usually_quick
def sender() -> dict[str, str]:
    """Who would be sending a form from this browser now, and the token that it needs: see static/guard.js."""
    return {"account": access.account_id(), "token": generate_csrf()}


@blueprint.app_template_global()
def practice_on_offer() -> int:
    """How many attempts were made in this browser before it signed in, until its user says whose they are."""
    return guests.practice_count(session["guest"]) if "guest" in session and current_role() != Role.GUEST else 0


@blueprint.post("/guest-practice")
@signed_in
def settle_guest_practice() -> ResponseReturnValue:
    token = session.pop("guest", None)
    if token and "bring" in request.form:
        guests.adopt_practice(token, me())
        flash("That practice is now in your history.")
    return see("practice.history" if "bring" in request.form else "classes.index")


@blueprint.route("/register", methods=["GET", "POST"])
@blueprint.route("/invitation/<invitation>", methods=["GET", "POST"])
@anyone
@rate_limits.costly
@Lane.PASSWORDS
def register(invitation: str | None = None) -> ResponseReturnValue:
    if invitation is not None and not tickets.is_valid_ticket(invitation, None, clock.now()):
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
@rate_limits.guesses_by_browser
@Lane.PASSWORDS
def card() -> ResponseReturnValue:
    """A code is too long to guess, and a limit by username would let a classmate block it."""
    form = CardForm()
    if form.validate_on_submit():
        if user := services.use_card(**form.data, now=clock.now()):
            return _enter(user, bring_practice=True)
        form.refuse("code", "That code is not right for this username, or it has been used.")
    return form.page("accounts/card.html")


@blueprint.route("/account", methods=["GET", "POST"])
@signed_in
@rate_limits.guesses_by_browser
@Lane.PASSWORDS
def account() -> ResponseReturnValue:
    form = PasswordForm()
    if form.validate_on_submit():
        if token := services.change_password(me(), **form.data, now=clock.now()):
            access.start_session(token)
            return see(".account", "Your password is changed, and your other devices are signed out.")
        form.refuse("current", "That is not your current password.")
    return form.page("accounts/account.html")


@blueprint.route("/account/link", methods=["GET", "POST"])
@signed_in
@rate_limits.guesses_by_username
@Lane.PASSWORDS
def link() -> ResponseReturnValue:
    if not is_only_in_an_lms(me()):
        return see(".account")
    form = SignInForm()
    if form.validate_on_submit():
        if own := services.authenticate(**form.data):
            link_account(me(), own, clock.now())
            # Their sign-in went with the account.
            g.user = None
            response = _enter(own, bring_practice=False)
            flash(f"Your LMS now opens the account {own.username}.")
            return response
        form.refuse("password", "That username and password do not match.")
    return form.page("accounts/link.html")


@blueprint.post("/invitations")
@teachers
@rate_limits.costly
def invite() -> ResponseReturnValue:
    return see(".invitation", batch=tickets.invite_colleague(me(), clock.now()))


@blueprint.get("/invitations/<batch>")
@teachers
def invitation(batch: str) -> ResponseReturnValue:
    code = tickets.invitation_code(batch, me().id)
    if not tickets.is_valid_ticket(code, None, clock.now()):
        abort(410, "This invitation has been used, or has expired.")
    return render_template("accounts/invitation.html", path=url_for(".register", invitation=code))


@blueprint.route("/account/close", methods=["GET", "POST"])
@teachers
def close() -> ResponseReturnValue:
    form = CloseForm()
    if form.validate_on_submit():
        try:
            leaving = Leaving(me(), services.find_teacher(form.heir.data) if form.heir.data else None)
            ask_first("Close your account?", leaving.consequences(), verb="Close it for good")
            leaving.close()
        except Refused as reason:
            form.refuse("heir", reason)
        else:
            session.clear()
            return see("practice.home", "Your account is closed.")
    return form.page("accounts/close.html")
