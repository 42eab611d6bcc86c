"""One-time codes: sign-in cards, and invitations for teachers.

The database holds only their hashes. A code is derived from the site's secret key and the name of its batch, so the
page that shows it can be loaded again.
"""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select, update

from quizapp.accounts.codes import bare_code, readable_code
from quizapp.accounts.models import SignIn, Ticket, User
from quizapp.database import changed_a_row, db, write_in_turns, writing
from quizapp.digests import keyed_digest, secret_digest
from quizapp.refusals import Refused

TICKET_LIFE = timedelta(days=30)
_CARDS_AT_ONCE = 200


def card_code(batch: str, user_id: int) -> str:
    return readable_code(3, keyed_digest("ticket", "card", batch, user_id))


def invitation_code(batch: str, teacher_id: int) -> str:
    return keyed_digest("ticket", "invitation", batch, teacher_id)[:16].hex()


def _digest(code: str) -> str:
    return secret_digest(bare_code(code))


def reset_passwords(
    user_ids: Sequence[int], now: datetime, along_with: Callable[[Sequence[int]], None] = lambda _: None
) -> str:
    """Signs each user out everywhere, and returns the batch of the cards with which they can choose a password.

    What `along_with` writes for some of them is stored in the same commit as their cards.
    """
    batch = secrets.token_hex(12)

    def reset(some: Sequence[int]) -> None:
        present = db.session.scalars(select(User.id).where(User.id.in_(some))).all()
        for table in (Ticket, SignIn):
            db.session.execute(delete(table).where(table.user_id.in_(some)))
        db.session.connection().execute(update(User).where(User.id.in_(some)).values(password_hash=None))
        if rows := [{"digest": _digest(card_code(batch, each)), "user_id": each} for each in present]:
            db.session.connection().execute(insert(Ticket).values(expires_at=now + TICKET_LIFE), rows)
        along_with(some)

    write_in_turns((user_ids[at : at + _CARDS_AT_ONCE] for at in range(0, len(user_ids), _CARDS_AT_ONCE)), reset)
    return batch


def unused_cards(batch: str, users: Sequence[User], now: datetime) -> dict[User, str]:
    theirs = Ticket.user_id.in_([user.id for user in users])
    valid = set(db.session.scalars(select(Ticket.digest).where(theirs, Ticket.expires_at > now)))
    codes = {user: card_code(batch, user.id) for user in users}
    return {user: code for user, code in codes.items() if _digest(code) in valid}


def invite_teacher(now: datetime, *, first: bool = False, code: str | None = None) -> str:
    code = code or secrets.token_hex(16)
    with writing() as session:
        session.add(Ticket(digest=_digest(code), is_first_teacher=first, expires_at=now + TICKET_LIFE))
    return code


def invite_colleague(teacher: User, now: datetime) -> str:
    """Returns the batch, from which the code can be shown again."""
    batch = secrets.token_hex(12)
    invite_teacher(now, code=invitation_code(batch, teacher.id))
    return batch


def is_valid_ticket(code: str, user_id: int | None, now: datetime) -> bool:
    ticket = db.session.get(Ticket, _digest(code))
    return ticket is not None and ticket.user_id == user_id and ticket.expires_at > now


def use_ticket(code: str, user_id: int | None, now: datetime) -> None:
    """Call it while writing."""
    ticket = delete(Ticket).filter_by(digest=_digest(code), user_id=user_id).where(Ticket.expires_at > now)
    if not changed_a_row(ticket):
        raise Refused("That code has been used, or has expired. Ask for a new one.")
