"""Storing answers. This is most of an exam's work, so its statements are built once and bypass the ORM."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, text, update
from sqlalchemy.orm.attributes import set_committed_value

from quizapp.attempts.models import Attempt, Item
from quizapp.attempts.release import shows_marks
from quizapp.database import UtcTime, writing

_THE_ATTEMPT = Attempt.id == bindparam("attempt")
_LOCKED_TIMES = (
    select(Attempt.deadline, Attempt.finished_at, Attempt.active_at, Attempt.marked_at, Attempt.on_given_time)
    .where(_THE_ATTEMPT)
    .with_for_update()
)
_HEARD_FROM = update(Attempt).where(_THE_ATTEMPT).values(active_at=bindparam("now"))
_MARK_AGAIN = _HEARD_FROM.values(marked_at=None, score=None)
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
    "INSERT INTO answers (item_id, part, text, edited_at, changed_at) VALUES (:item, :part, :text, :at, :arrived)"
    " ON CONFLICT (item_id, part) DO UPDATE SET text = excluded.text, edited_at = excluded.edited_at,"
    " changed_at = COALESCE(CASE WHEN excluded.text <> answers.text THEN excluded.changed_at END, answers.changed_at)"
    # A stored time that is still to come means that the server's own clock has been set back.
    " WHERE excluded.edited_at >= answers.edited_at OR answers.edited_at > :future"
).bindparams(*(bindparam(name, type_=UtcTime) for name in ("at", "arrived", "future")))
# Several servers' clocks may differ by this much.
_SKEW = timedelta(seconds=2)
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

    def bytes_added_to(self, item: Item) -> int:
        return sum(len(edit.text.encode()) - len(item.typed.get(p, "").encode()) for p, edit in self.edits.items())


def save(
    attempt: Attempt, item: Item, changes: Changes, now: datetime, waited: timedelta = timedelta()
) -> dict[str, str]:
    """Each part keeps its newest text, whichever tab it came from and in whatever order the saves arrive.

    Returns the text that was kept for each part whose edit was older. The changes arrived at `now`, and have
    since `waited` in a queue.
    """
    with writing(fresh=False, shared=True) as session:
        connection = session.connection()
        for name, value in connection.execute(_LOCKED_TIMES, {"attempt": attempt.id}).mappings().one().items():
            set_committed_value(attempt, name, value)
        last = attempt.active_at or attempt.started_at or now
        seconds = max(round(min(now - last, _LONGEST_THOUGHT).total_seconds()), 0)
        if not attempt.is_open(now):
            if not (changes.edits and _was_overtaken(attempt, now)):
                raise Closed
            # The new time also tells a marker at work that its answers are out of date.
            connection.execute(_MARK_AGAIN, {"attempt": attempt.id, "now": max(now, last + timedelta.resolution)})
        elif seconds:
            connection.execute(_HEARD_FROM, {"attempt": attempt.id, "now": now})
        touched = {"item": item.id, "more": seconds, "chosen": changes.method, "flag": changes.flagged}
        connection.execute(_TOUCH_ITEM, touched)
        times = {"arrived": None if attempt.on_given_time else now, "future": now + waited + _SKEW}
        rows = [
            {"item": item.id, "part": part, "text": edit.text, "at": min(edit.at, now), **times}
            for part, edit in changes.edits.items()
        ]
        kept_all = not rows or connection.execute(_KEEP_NEWEST, rows).rowcount == len(rows)
    session.expire(item, ["answers", "seconds", "method", "flagged"])
    return {} if kept_all else {p: text for p, e in changes.edits.items() if (text := item.typed[p]) != e.text}


def _was_overtaken(attempt: Attempt, arrival: datetime) -> bool:
    """Whether the clock or another tab closed the attempt on a save that came in time, with no mark yet on show."""
    if not (attempt.ran_out_of_time and attempt.is_in_time(arrival)):
        return False
    return not (attempt.marked_at and attempt.marked_at <= arrival and shows_marks(attempt, arrival))
