"""Storing answers. This is most of an exam's work, so its statements are built once and bypass the ORM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select, text, update
from sqlalchemy.orm.attributes import set_committed_value

from quizapp.accounts.models import SignIn, User
from quizapp.attempts.models import Answer, Attempt, Item, is_in_time
from quizapp.attempts.release import shows_marks
from quizapp.database import UtcTime, db, writing

_THE_ATTEMPT = Attempt.id == bindparam("attempt")
_TIMES = Attempt.started_at, Attempt.deadline, Attempt.active_at, Attempt.on_given_time
_LOCKED_TIMES = (
    select(*_TIMES, Attempt.finished_at, Attempt.marked_at, Attempt.interrupted, Attempt.lost_seconds)
    .where(_THE_ATTEMPT)
    .with_for_update()
)
_LOCKED_SET_WORK = (
    select(*_TIMES, Item.id, Item.attempt_id, Item.method, Item.boxes)
    .join_from(Attempt, SignIn, SignIn.user_id == Attempt.user_id)
    .join(User, User.id == Attempt.user_id)
    .join(Item, Item.attempt_id == Attempt.id)
    .where(
        Attempt.code == bindparam("code"), SignIn.token == bindparam("token"), Item.position == bindparam("position")
    )
    .where(Attempt.assignment_id.is_not(None), Attempt.started_at.is_not(None), Attempt.finished_at.is_(None))
    .where(User.locked_at.is_(None))
    .with_for_update(of=Attempt)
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
_TYPED = select(Answer.part, Answer.text).where(Answer.item_id == bindparam("item"))
# Several servers' clocks may differ by this much.
_SKEW = timedelta(seconds=2)
# A longer silence from a page is a break, and does not count as time spent.
_LONGEST_THOUGHT = timedelta(seconds=90)


class Closed(Exception):
    """The attempt has been handed in, or its time is up."""


class Edit(NamedTuple):
    text: str
    at: datetime


@dataclass(frozen=True)
class Changes:
    edits: Mapping[str, Edit] = field(default_factory=dict)
    method: str | None = None
    flagged: bool | None = None

    def bytes_added_to(self, item: Item) -> int:
        return sum(len(edit.text.encode()) - len(item.typed.get(p, "").encode()) for p, edit in self.edits.items())


@dataclass(frozen=True)
class Save:
    """Changes to one question of an attempt that is locked, and may take them."""

    attempt_id: int
    item_id: int
    changes: Changes
    arrived: datetime
    last_heard: datetime
    on_given_time: bool

    @property
    def seconds(self) -> int:
        """The time that was spent on the question since the attempt was last heard from."""
        return max(round(min(self.arrived - self.last_heard, _LONGEST_THOUGHT).total_seconds()), 0)


def save(
    attempt: Attempt, item: Item, changes: Changes, now: datetime, waited: timedelta = timedelta()
) -> dict[str, str]:
    """Returns the text that now stands in each edited part.

    The changes arrived at `now`, and have since `waited` in a queue.
    """
    with writing(fresh=False, shared=True) as session:
        connection = session.connection()
        lock_times(connection, attempt)
        is_open, last = attempt.is_open(now), attempt.active_at or attempt.started_at or now
        if not (is_open or (changes.edits and _was_overtaken(attempt, now))):
            raise Closed
        (standing,) = store(
            connection, [Save(attempt.id, item.id, changes, now, last, attempt.on_given_time)], now + waited
        )
        if not is_open:
            # The new time also tells a marker at work that its answers are out of date.
            connection.execute(_MARK_AGAIN, {"attempt": attempt.id, "now": max(now, last + timedelta.resolution)})
    session.expire(item, ["answers", "seconds", "method", "flagged"])
    return standing


def lock_times(connection: Connection, attempt: Attempt) -> None:
    """Reads its times again, and keeps other writers from them. Call it while writing."""
    for name, value in connection.execute(_LOCKED_TIMES, {"attempt": attempt.id}).mappings().one().items():
        set_committed_value(attempt, name, value)


def lock_set_work(connection: Connection, token: str, code: str, position: int) -> Row[*tuple[Any, ...]] | None:
    """One question with its attempt's times, if that is this browser's, is set work and has not been handed in.

    It finds nothing for a student who is locked out of any class, since their saves need a closer look.
    """
    return connection.execute(_LOCKED_SET_WORK, {"token": token, "code": code, "position": position}).first()


def store(connection: Connection, saves: Sequence[Save], now: datetime) -> list[dict[str, str]]:
    """Each part keeps its newest text, whichever tab it came from and in whatever order the saves arrive.

    No two may be to one attempt. Returns, for each, the text that now stands in its edited parts.
    """
    heard, touched, future = [], [], now + _SKEW
    edits: list[dict[str, object]] = []
    for each in saves:
        changes, seconds, arrived = each.changes, each.seconds, None if each.on_given_time else each.arrived
        if seconds:
            heard.append({"attempt": each.attempt_id, "now": each.arrived})
        if seconds or changes.method or changes.flagged is not None:
            touched.append({"item": each.item_id, "more": seconds, "chosen": changes.method, "flag": changes.flagged})
        same = {"item": each.item_id, "arrived": arrived, "future": future}
        edits += ({"part": p, "text": e.text, "at": min(e.at, each.arrived), **same} for p, e in changes.edits.items())
    for statement, rows in ((_HEARD_FROM, heard), (_TOUCH_ITEM, touched)):
        if rows:
            connection.execute(statement, rows)
    if not edits or connection.execute(_KEEP_NEWEST, edits).rowcount == len(edits):
        return [{part: edit.text for part, edit in each.changes.edits.items()} for each in saves]
    standing = [(each.changes.edits, typed_in(each.item_id, connection)) for each in saves]
    return [{part: typed[part] for part in edited} for edited, typed in standing]


def typed_in(item_id: int, connection: Connection | None = None) -> dict[str, str]:
    """As `Item.typed`. Not loading each answer as an object saves a tenth of an exam's page."""
    return dict((connection or db.session.connection()).execute(_TYPED, {"item": item_id}).all())


def _was_overtaken(attempt: Attempt, arrival: datetime) -> bool:
    """Whether the clock or another tab closed the attempt on a save that came in time, with no mark yet on show."""
    if not (attempt.ran_out_of_time and is_in_time(attempt.deadline, arrival)):
        return False
    return not (attempt.marked_at and attempt.marked_at <= arrival and shows_marks(attempt, arrival))
