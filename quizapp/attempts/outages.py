"""Noticing that a deadline passed while nothing could be saved: no server ran, it slept, or its database failed."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select, update

from quizapp.attempts.models import Attempt, Heartbeat
from quizapp.database import db, writing

# After a shorter gap, a page's last save still arrives within the grace.
_SILENCE = timedelta(seconds=7)
_NEVER = datetime.fromtimestamp(0, UTC)


def beat(now: datetime) -> None:
    """Every server calls this each second or so. Nothing is written unless an exam is being sat."""
    being_sat = Attempt.assignment_id.is_not(None), Attempt.marked_at.is_(None), Attempt.deadline.is_not(None)
    if not db.session.scalar(select(Attempt.id).where(*being_sat).limit(1)):
        return
    with writing() as session:
        last = session.scalar(select(Heartbeat.at)) or _NEVER
        if now - last > _SILENCE:
            # A page that got through before this beat has handed in at its deadline.
            cut_off = Attempt.finished_at.is_(None) | (Attempt.finished_at == Attempt.deadline) & (
                Attempt.deadline > last
            )
            missed = update(Attempt).where(
                *being_sat, cut_off, Attempt.started_at < now - _SILENCE, Attempt.deadline <= now
            )
            session.execute(missed.values(interrupted=True), execution_options={"synchronize_session": False})
        session.merge(Heartbeat(id=1, at=max(now, last)))
