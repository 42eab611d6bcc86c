"""Noticing that a deadline passed while nothing could be saved: no server ran, it slept, or its database failed."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select, update

from quizapp.attempts.models import GRACE, Attempt, Heartbeat
from quizapp.database import db, writing

# After a shorter gap, a page's last save still arrives within the grace.
_SILENCE = timedelta(seconds=7)
_NEVER = datetime.fromtimestamp(0, UTC)
_BEING_SAT = Attempt.assignment_id.is_not(None), Attempt.marked_at.is_(None), Attempt.deadline.is_not(None)
_LAST_BEAT = select(Heartbeat.at)


def beat(now: datetime) -> None:
    """Every server that can save calls this each second. Nothing is written unless an exam is being sat."""
    if db.session.scalar(select(Attempt.id).where(*_BEING_SAT).limit(1)):
        _flag_missed(db.session.scalar(_LAST_BEAT) or _NEVER, now)
        with writing() as session:
            session.merge(Heartbeat(id=1, at=now))


def note_outage(now: datetime) -> None:
    """For marking, which may wake before the next beat does."""
    if last := db.session.scalar(_LAST_BEAT):
        _flag_missed(last, now)


def _flag_missed(last_beat: datetime, now: datetime) -> None:
    if now - last_beat <= _SILENCE:
        return
    # A page that comes back before the beat does will have closed its attempt.
    unheard = func.coalesce(Attempt.active_at, Attempt.started_at) < Attempt.deadline
    fell_in_silence = (Attempt.deadline > last_beat) | (unheard & (Attempt.deadline > last_beat - GRACE))
    missed = (
        *_BEING_SAT,
        Attempt.finished_at.is_(None) | ((Attempt.finished_at == Attempt.deadline) & fell_in_silence),
        Attempt.started_at < now - _SILENCE,
        Attempt.deadline <= now,
    )
    if db.session.scalar(select(Attempt.id).where(*missed).limit(1)):
        with writing() as session:
            flagging = update(Attempt).where(*missed).values(interrupted=True)
            session.execute(flagging, execution_options={"synchronize_session": False})
