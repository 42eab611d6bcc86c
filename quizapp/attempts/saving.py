"""Storing answers. This is most of an exam's work, so its statements are built once and bypass the ORM."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, text, update
from sqlalchemy.orm.attributes import set_committed_value

from quizapp.attempts.models import Attempt, Item
from quizapp.database import UtcTime, writing

_THE_ATTEMPT = Attempt.id == bindparam("attempt")
_LOCKED_TIMES = select(Attempt.deadline, Attempt.finished_at, Attempt.active_at).where(_THE_ATTEMPT).with_for_update()
_HEARD_FROM = update(Attempt).where(_THE_ATTEMPT).values(active_at=bindparam("now"))
_TOUCH_ITEM = (
    update(Item)
    .where(Item.id == bindparam("item"))
    .values(
        seconds=Item.seconds + bindparam("more"),
        method=func.coalesce(bindparam("chosen", type_=Item.method.type), Item.method),
        flagged=func.coalesce(bindparam("flag", type_=Item.flagged.type), Item.flagged),
    )
)
_KEEP_NEWEST = text(
    "INSERT INTO answers (item_id, part, text, edited_at) VALUES (:item, :part, :text, :at)"
    " ON CONFLICT (item_id, part) DO UPDATE SET text = excluded.text, edited_at = excluded.edited_at"
    " WHERE excluded.edited_at >= answers.edited_at"
).bindparams(bindparam("at", type_=UtcTime))
# A longer silence from a page is a break, and does not count as time spent.
_LONGEST_THOUGHT = timedelta(seconds=90)


class Closed(Exception):
    """The attempt has been handed in, or its time is up."""


@dataclass(frozen=True)
class Edit:
    text: str
    at: datetime


@dataclass(frozen=True)
class Changes:
    edits: Mapping[str, Edit] = field(default_factory=dict)
    method: str | None = None
    flagged: bool | None = None


def save(attempt: Attempt, item: Item, changes: Changes, now: datetime) -> None:
    """Each part keeps its newest text, whichever tab it came from and in whatever order the saves arrive."""
    with writing(fresh=False, shared=True) as session:
        connection = session.connection()
        for name, value in connection.execute(_LOCKED_TIMES, {"attempt": attempt.id}).mappings().one().items():
            set_committed_value(attempt, name, value)
        if not attempt.is_open(now):
            raise Closed
        last = attempt.active_at or attempt.started_at or now
        if seconds := max(round(min(now - last, _LONGEST_THOUGHT).total_seconds()), 0):
            connection.execute(_HEARD_FROM, {"attempt": attempt.id, "now": now})
        touched = {"item": item.id, "more": seconds, "chosen": changes.method, "flag": changes.flagged}
        connection.execute(_TOUCH_ITEM, touched)
        if changes.edits:
            rows = [
                {"item": item.id, "part": part, "text": edit.text, "at": min(edit.at, now)}
                for part, edit in changes.edits.items()
            ]
            connection.execute(_KEEP_NEWEST, rows)
    session.expire(item, ["answers", "seconds", "method", "flagged"])
