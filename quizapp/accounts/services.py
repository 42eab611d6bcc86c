"""Guests, accounts, passwords and one-time tickets."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from quizapp.accounts.models import Role, Ticket, User, new_token, tidy_username
from quizapp.attempts.models import Attempt
from quizapp.database import db, writing
from quizapp.errors import Refused

TICKET_LIFE = timedelta(days=30)
_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def readable_code(groups: int) -> str:
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(groups))


def bare_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def _digest(code: str) -> str:
    return hashlib.sha256(bare_code(code).encode()).hexdigest()


def guest(token: str, now: datetime) -> User:
    with writing() as session:
        user = session.scalar(select(User).filter_by(token=token)) or User(token=token, created_at=now)
        session.add(user)
    return user


def find_account(username: str) -> User | None:
    return db.session.scalar(select(User).filter_by(username=tidy_username(username)))


def password_fits(user: User | None, password: str) -> bool:
    stored = user.password_hash if user else None
    # No read is left open while the hash runs.
    db.session.commit()
    return bool(stored and check_password_hash(stored, password))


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
                _use_ticket(session, invitation, None, now)
                session.execute(delete(Ticket).filter_by(is_first_teacher=True))
            session.add(user)
    except IntegrityError as error:
        raise Refused("That username is taken. Choose another.") from error
    return user


def adopt_practice(former: User | None, account: User) -> None:
    if former and former.role == Role.GUEST:
        with writing() as session:
            session.execute(update(Attempt).filter_by(user_id=former.id).values(user_id=account.id))
            session.delete(former)


def set_password(user: User, password: str, now: datetime, code: str | None = None) -> None:
    """Ends the account's other sign-ins."""
    password_hash = generate_password_hash(password)
    with writing() as session:
        if code is not None:
            _use_ticket(session, code, user.id, now)
        user.password_hash, user.token = password_hash, new_token()


def reset_passwords(users: list[User], now: datetime) -> dict[User, str]:
    """Signs each user out everywhere, and returns the code with which they can choose a new password."""
    codes = {user: readable_code(3) for user in users}
    with writing() as session:
        session.execute(delete(Ticket).where(Ticket.user_id.in_([user.id for user in codes])))
        for user, code in codes.items():
            user.password_hash, user.token = None, new_token()
            session.add(Ticket(digest=_digest(code), user_id=user.id, expires_at=now + TICKET_LIFE))
    return codes


def invite_teacher(now: datetime, *, first: bool = False) -> str:
    code = secrets.token_hex(16)
    with writing() as session:
        session.add(Ticket(digest=_digest(code), is_first_teacher=first, expires_at=now + TICKET_LIFE))
    return code


def has_a_teacher() -> bool:
    return db.session.scalar(select(User.id).filter_by(role=Role.TEACHER).limit(1)) is not None


def is_valid_ticket(code: str, user_id: int | None, now: datetime) -> bool:
    ticket = db.session.get(Ticket, _digest(code))
    return ticket is not None and ticket.user_id == user_id and ticket.expires_at > now


def _use_ticket(session: Session, code: str, user_id: int | None, now: datetime) -> None:
    used = delete(Ticket).filter_by(digest=_digest(code), user_id=user_id).where(Ticket.expires_at > now)
    if not session.scalar(used.returning(Ticket.digest)):
        raise Refused("That code has been used, or has expired. Ask for a new one.")
