"""Removing what has expired."""

from datetime import datetime

from quizapp.habits.once import forget_old_receipts
from quizapp.practice.guests import forget_idle_guests


def tidy_up(now: datetime) -> None:
    forget_old_receipts(now)
    forget_idle_guests(now)
