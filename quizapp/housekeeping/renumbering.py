from collections import defaultdict
from collections.abc import Iterable

from quizapp.attempts.models import Attempt
from quizapp.database import db


def gather(attempts: Iterable[Attempt], **owner: int) -> None:
    """Gives started attempts one `user_id` or `assignment_id`, numbered in order of time. Call it while writing."""
    in_order = sorted(attempts, key=lambda each: (each.started_at, each.id))
    # No two attempts may share a number even for a moment, so they go by way of negative ones.
    for sign in (-1, 1):
        counts: dict[tuple[int | None, int], int] = defaultdict(int)
        for attempt in in_order:
            for name, value in owner.items():
                setattr(attempt, name, value)
            counts[attempt.assignment_id, attempt.position] += 1
            attempt.number = sign * counts[attempt.assignment_id, attempt.position]
        db.session.flush()
    for attempt in in_order:
        db.session.expire(attempt, ["assignment", "user"])
