"""Guests: a browser is known by its cookie, and is stored only once it starts a question."""

import secrets
from datetime import datetime

from flask import session
from sqlalchemy import select

from quizapp.accounts.models import User
from quizapp.database import db, writing


def browser_token() -> str:
    """Issued with the first page, so that a double click on Start makes one guest."""
    session.permanent = True
    return str(session.setdefault("guest", secrets.token_urlsafe(24)))


def current_user() -> User | None:
    return db.session.scalar(select(User).filter_by(token=browser_token()))


def current_or_new_user(now: datetime) -> User:
    if user := current_user():
        return user
    with writing() as transaction:
        user = current_user() or User(token=browser_token(), created_at=now)
        transaction.add(user)
    return user
