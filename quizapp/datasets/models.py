from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from question_bank import Dataset
from quizapp.database import CompressedJson, Model


class SavedDataset(Model):
    __tablename__ = "datasets"

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    title: Mapped[str] = mapped_column(String(420))
    frozen: Mapped[dict[str, Any]] = mapped_column(CompressedJson, deferred=True)
    notes: Mapped[list[str]]
    """What the reader said about the table, such as each row that it left out."""
    created_at: Mapped[datetime]

    @property
    def dataset(self) -> Dataset:
        return Dataset.from_json(self.frozen)
