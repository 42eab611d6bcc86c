"""Noticing that students lost time while nothing could be saved: no server ran, it slept, or its database failed."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

from quizapp.accounts.models import Role
from quizapp.attempts.models import GRACE, Attempt, Grading, Heartbeat, Item
from quizapp.database import db, writing

# After a shorter gap, a page's last save still arrives within the grace.
_SILENCE = timedelta(seconds=7)
# A page keeps its text and its student can type on, so a gap under this matters only this near the deadline.
_BRIEF = timedelta(minutes=1)
# With this long still to go, as in homework, lost time can be made up.
_AMPLE = timedelta(hours=4)
_NEVER = datetime.fromtimestamp(0, UTC)
_BEING_SAT = Attempt.assignment_id.is_not(None), Attempt.marked_at.is_(None), Attempt.deadline.is_not(None)
_RUNNING_SINCE = func.coalesce(Attempt.reopened_at, Attempt.started_at)
_LAST_BEAT = select(Heartbeat.at)
_FLAG = (
    update(Attempt)
    .where(Attempt.id == bindparam("attempt"))
    .values(interrupted=True, lost_seconds=Attempt.lost_seconds + bindparam("lost"))
)
# About as much room as the longest answer takes. A full database can still change one row in place.
_TRIAL_IDS = range(-250, 0)


def beat(now: datetime) -> None:
    """Every server that can save calls this each second. Nothing is written unless an exam is being sat."""
    if db.session.scalar(select(Attempt.id).where(*_BEING_SAT).limit(1)):
        with writing() as session:
            _flag_losses(session.scalar(_LAST_BEAT) or _NEVER, now)
            session.merge(Heartbeat(id=1, at=now))


def try_to_write(now: datetime) -> None:
    """The trial rows are deleted before the commit, so nothing else ever sees them."""
    with writing() as session:
        session.connection().execute(insert(Heartbeat), [{"id": each, "at": now} for each in _TRIAL_IDS])
        session.connection().execute(delete(Heartbeat).where(Heartbeat.id < 0))


def note_outage(now: datetime) -> None:
    """For marking, which may wake before the next beat does. It leaves attempts under way to that beat."""
    last = db.session.scalar(_LAST_BEAT)
    if last and _losses(last, now, ended_only=True):
        with writing() as session:
            _flag_losses(session.scalar(_LAST_BEAT) or last, now, ended_only=True)


def forgive(attempt: Attempt, now: datetime) -> None:
    """A student who hands in with more time to spare than they lost needs none back. Call it while writing."""
    if attempt.deadline and attempt.deadline - now > timedelta(seconds=attempt.lost_seconds) + _BRIEF:
        attempt.interrupted, attempt.lost_seconds = False, 0


def _flag_losses(last_beat: datetime, now: datetime, *, ended_only: bool = False) -> None:
    if losses := _losses(last_beat, now, ended_only=ended_only):
        rows = [{"attempt": each, "lost": round(lost.total_seconds())} for each, lost in losses.items()]
        db.session.connection().execute(_FLAG, rows)


def _losses(last_beat: datetime, now: datetime, *, ended_only: bool) -> dict[int, timedelta]:
    """By attempt, the time that the silence since the last beat took from it."""
    if now - last_beat <= _SILENCE:
        return {}
    # A page that comes back before the beat does will have closed its attempt.
    unheard = func.coalesce(Attempt.active_at, Attempt.started_at) < Attempt.deadline
    fell_in_silence = (Attempt.deadline > last_beat) | (unheard & (Attempt.deadline > last_beat - GRACE))
    exposed = select(Attempt.id, _RUNNING_SINCE, Attempt.deadline).where(
        *_BEING_SAT,
        Attempt.finished_at.is_(None) | ((Attempt.finished_at == Attempt.deadline) & fell_in_silence),
        now - _SILENCE > _RUNNING_SINCE,
        # Nobody could rule on a teacher's trial.
        ~Attempt.user.has(role=Role.TEACHER),
        # One that has ended and is flagged has had this silence counted, by the marking.
        (Attempt.deadline > now) | ~Attempt.interrupted,
        # One that is only being marked again was looked at when it was first marked.
        ~exists().where(Item.attempt_id == Attempt.id, Grading.item_id == Item.id, Grading.at >= Attempt.deadline),
        Attempt.deadline <= (now if ended_only else now + _AMPLE),
    )
    losses = {}
    for attempt_id, since, deadline in db.session.execute(exposed):
        assert deadline
        lost = max(min(now, deadline) - max(last_beat, since), timedelta())
        if lost >= _BRIEF or deadline <= now + _BRIEF:
            losses[attempt_id] = lost
    return losses
