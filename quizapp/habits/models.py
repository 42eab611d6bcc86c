from datetime import datetime
from typing import Any

from sqlalchemy import String
from sqlalchemy.orm import Mapped, mapped_column

from quizapp.database import Model


class Receipt(Model):
    """Says that one form, from one page, with certain entries, has been acted on."""

    __tablename__ = "receipts"

    key: Mapped[str] = mapped_column(String(64), primary_key=True)
    at: Mapped[datetime]
    outcome: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """Where it led, its messages and whom it signed in. Empty while it is still being acted on."""
