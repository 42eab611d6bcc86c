"""How much practice can be stored in a day, so that no visitor can fill the disk. Assignments are never rationed."""

from enum import Enum

from flask import current_app
from flask_limiter.util import get_remote_address

from quizapp.accounts.models import Role
from quizapp.refusals import OverRation
from quizapp.web.access import browser_token, current_user
from quizapp.web.counters import Counters

_DAY = 24 * 60 * 60
# How many people's rations one address gets. A school may have only one, and anybody can be a new guest.
_GUESTS_AT_AN_ADDRESS, _ACCOUNTS_AT_AN_ADDRESS = 40, 400


class Ration(Enum):
    """What one person gets."""

    QUESTIONS = 500
    TYPED_BYTES = 250_000

    def take(self, amount: int) -> None:
        """Each process counts for itself, since a save must not wait for Redis."""
        if amount <= 0:
            return
        counters, user = current_app.extensions.setdefault("rations", Counters()), current_user()
        is_guest = not user or user.role == Role.GUEST
        crowd = _GUESTS_AT_AN_ADDRESS if is_guest else _ACCOUNTS_AT_AN_ADDRESS
        limits = {
            f"{self.name} {browser_token() if is_guest or not user else user.id}": self.value,
            f"{self.name} {get_remote_address()} {is_guest}": self.value * crowd,
        }
        if any(counters.get(key) + amount > limit for key, limit in limits.items()):
            advice = "Make an account, or carry on tomorrow." if is_guest else "Carry on tomorrow."
            raise OverRation(f"That is more practice than can be stored in one day. {advice}")
        for key in limits:
            counters.incr(key, _DAY, amount)
