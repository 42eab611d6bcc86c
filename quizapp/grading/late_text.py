"""A teacher's ruling on text that arrived after its attempt had closed."""

from datetime import datetime

from quizapp.accounts.models import User
from quizapp.attempts import late
from quizapp.attempts import services as attempts
from quizapp.attempts.models import Attempt
from quizapp.database import writing
from quizapp.errors import Stale
from quizapp.grading import marks
from quizapp.habits.stale import fingerprint, is_stale


def late_state(attempt: Attempt) -> str:
    return fingerprint([(each.item_id, each.part, each.text, each.accepted) for each in late.unaccepted_in(attempt)])


def rule_on_late_text(attempt: Attempt, *, accept: bool, shown: str | None, teacher: User, now: datetime) -> None:
    """Accepting takes in all of it, with any that was declined before, and marks the attempt again."""
    attempts.settle(attempt, now)
    with writing():
        if is_stale(shown, late_state(attempt)) or attempt.is_open(now):
            raise Stale("That student's late text, or their attempt, has changed since you opened the page.")
        answers = late.unaccepted_in(attempt) if accept else late.waiting_in(attempt)
        for each in answers:
            item, each.accepted = each.item, False
            outcome = (
                f"Accepted late text in place of “{item.typed.get(each.part, '')}”" if accept else "Declined late text"
            )
            marks.log_change(item, item.score, item.score, teacher.signature, f"{outcome}: “{each.text}”.", now)
        if accept:
            late.take_in(answers)
            attempts.mark_again(attempt, now)
        elif attempt.marked_at:
            marks.total(attempt)
    attempts.settle(attempt, now)
