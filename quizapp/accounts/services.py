"""Accounts, their passwords and their sign-ins."""

from datetime import datetime

from sqlalchemy import bindparam, delete, select
from sqlalchemy.exc import IntegrityError
from werkzeug.security import check_password_hash, generate_password_hash

from quizapp.accounts.models import Role, SignIn, Ticket, User, tidy_username
from quizapp.accounts.tickets import is_valid_ticket, use_ticket
from quizapp.database import db, writing
from quizapp.refusals import Refused

# Closing a browser ends its sign-in without telling the server, so only the newest are kept.
_SIGN_INS_KEPT = 50
_BY_TOKEN = select(User).join(SignIn).where(SignIn.token == bindparam("token"))


def find_account(username: str) -> User | None:
    return db.session.scalar(select(User).filter_by(username=tidy_username(username)))


def find_teacher(username: str) -> User:
    teacher = find_account(username)
    if not teacher or teacher.role != Role.TEACHER:
        raise Refused(f"No teacher has the username {username[:80]!r}. You can invite one from your account page.")
    return teacher


def _password_fits(user: User, password: str) -> bool:
    stored = user.password_hash
    # No read is left open while the hash runs.
    db.session.commit()
    return bool(stored and check_password_hash(stored, password))


def authenticate(username: str, password: str) -> User | None:
    return user if (user := find_account(username)) and _password_fits(user, password) else None


def register(name: str, username: str, password: str, now: datetime, invitation: str | None = None) -> User:
    """A student or, with an invitation, a teacher."""
    role = Role.STUDENT if invitation is None else Role.TEACHER
    user = User(
        role=role,
        name=name,
        username=tidy_username(username),
        password_hash=generate_password_hash(password),
        created_at=now,
    )
    try:
        with writing() as session:
            if invitation is not None:
                use_ticket(invitation, None, now)
                session.execute(delete(Ticket).filter_by(is_first_teacher=True))
            session.add(user)
    except IntegrityError as error:
        raise Refused("That username is taken. Choose another.") from error
    return user


def sign_in(user: User, now: datetime) -> str:
    """Returns the token for the browser's cookie."""
    own = select(SignIn.token).filter_by(user_id=user.id)
    with writing(fresh=False) as session:
        oldest = own.order_by(SignIn.at.desc()).offset(_SIGN_INS_KEPT - 1)
        session.execute(delete(SignIn).where(SignIn.token.in_(oldest)))
        session.add(new := SignIn(user_id=user.id, at=now))
    return new.token


def sign_out(token: str) -> None:
    with writing() as session:
        session.execute(delete(SignIn).filter_by(token=token))


def _set_password(user: User, password: str, now: datetime, *, code: str | None = None) -> None:
    """Ends every sign-in of the account, since any of its cookies may have been copied."""
    password_hash = generate_password_hash(password)
    with writing() as session:
        if code is not None:
            use_ticket(code, user.id, now)
        user.password_hash = password_hash
        session.execute(delete(SignIn).filter_by(user_id=user.id))


def change_password(user: User, current: str, password: str, now: datetime) -> str | None:
    """Returns the token of a new sign-in, or None if `current` is wrong."""
    if not _password_fits(user, current):
        return None
    _set_password(user, password, now)
    return sign_in(user, now)


def use_card(username: str, code: str, password: str, now: datetime) -> User | None:
    """Sets the password, if the code is this user's."""
    if not ((user := find_account(username)) and is_valid_ticket(code, user.id, now)):
        return None
    _set_password(user, password, now, code=code)
    return user


def has_a_teacher() -> bool:
    return db.session.scalar(select(User.id).filter_by(role=Role.TEACHER).limit(1)) is not None


def user_with(token: str) -> User | None:
    return db.session.scalar(_BY_TOKEN, {"token": token})
