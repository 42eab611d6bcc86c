"""Removing what has expired."""

from datetime import datetime

from quizapp.practice.guests import forget_idle_guests
from quizapp.receipts import forget_old_receipts


def tidy_up(now: datetime) -> None:
    forget_old_receipts(now)
    forget_idle_guests(now)
