"""Loading an attempt, or one of its questions, for the student who is sitting it."""

from flask import abort, request
from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from quizapp.accounts.access import browser_token
from quizapp.accounts.models import SignIn
from quizapp.attempts.models import Attempt, Item
from quizapp.database import db

_OWN_ATTEMPT = (
    select(Attempt)
    .join(SignIn, SignIn.user_id == Attempt.user_id)
    .where(SignIn.token == bindparam("token"), Attempt.code == bindparam("code"), Attempt.started_at.is_not(None))
)
_AT_POSITION = Item.position == bindparam("position")
_OWN_ITEM = _OWN_ATTEMPT.add_columns(Item).join(Attempt.items).where(_AT_POSITION)
_ITEM = select(Item).options(joinedload(Item.answers)).where(Item.attempt_id == bindparam("attempt"), _AT_POSITION)


def own_attempt(code: str) -> Attempt:
    return db.session.scalar(_OWN_ATTEMPT, {"token": browser_token(), "code": code}) or abort(404)


def own_item(code: str) -> tuple[Attempt, Item]:
    """In one query, since every save needs it."""
    wanted = {"token": browser_token(), "code": code, "position": _position_asked_for()}
    attempt, item = db.session.execute(_OWN_ITEM, wanted).first() or abort(404)
    return attempt, item


def item_asked_for(attempt: Attempt) -> Item:
    found = db.session.scalars(_ITEM, {"attempt": attempt.id, "position": _position_asked_for()})
    return found.unique().one_or_none() or abort(404)


def _position_asked_for() -> int:
    return min(max(request.args.get("q", 1, type=int), 0), 1000)
