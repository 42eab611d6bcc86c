from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from question_bank import Dataset, InputError, analyse, generate, list_families
from quizapp.accounts.models import User
from quizapp.database import Packed, db, writing
from quizapp.datasets.models import SavedDataset


def datasets_of(teacher: User) -> Sequence[SavedDataset]:
    theirs = select(SavedDataset).filter_by(owner_id=teacher.id)
    return db.session.scalars(theirs.order_by(SavedDataset.id.desc())).all()


def save_dataset(teacher: User, data: Dataset, notes: Sequence[str], now: datetime) -> SavedDataset:
    analyse(data.x.values, data.y.values)
    obstacles = {family.id: _obstacle(family.id, data) for family in list_families()}
    title = f"{data.y.name} against {data.x.name}"
    saved = SavedDataset(
        owner_id=teacher.id,
        title=title,
        frozen=Packed(data.to_json()),
        notes=list(notes),
        obstacles=obstacles,
        created_at=now,
    )
    with writing() as session:
        session.add(saved)
    return saved


def _obstacle(family: str, data: Dataset) -> str:
    try:
        generate(family, 0, dataset=data)
    except InputError as reason:
        return str(reason)
    return ""


def delete_dataset(saved: SavedDataset) -> None:
    with writing() as session:
        session.delete(saved)
