import secrets
import unicodedata
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from quizapp.database import Model


class Role(StrEnum):
    GUEST = "guest"
    STUDENT = "student"
    TEACHER = "teacher"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def tidy_username(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()


class User(Model):
    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    role: Mapped[str] = mapped_column(String(10), default=Role.GUEST)
    username: Mapped[str | None] = mapped_column(String(80), unique=True)
    name: Mapped[str] = mapped_column(String(120), default="")
    password_hash: Mapped[str | None] = mapped_column(String(200))
    created_at: Mapped[datetime]
    locked_at: Mapped[datetime | None]
    """When a teacher's reset locked their other classes, while any still is: see `classes/locks.py`."""
    locked_by: Mapped[str] = mapped_column(Text, default="", server_default="")
    """That teacher's signature, which outlasts their account."""
    units: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """Those that they chose to practise, besides their classes'."""

    @property
    def signature(self) -> str:
        """Tells namesakes apart."""
        return f"{self.name} ({self.username})"


class SignIn(Model):
    """Ties one browser's cookie to a guest or an account. Without its row, a cookie opens nothing."""

    __tablename__ = "sign_ins"

    token: Mapped[str] = mapped_column(String(64), primary_key=True, default=new_token)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime]


class Ticket(Model):
    """A one-time secret, stored as its hash. With a user it sets their password, and without it makes a teacher."""

    __tablename__ = "tickets"

    digest: Mapped[str] = mapped_column(String(64), primary_key=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    is_first_teacher: Mapped[bool] = mapped_column(default=False)
    expires_at: Mapped[datetime]
