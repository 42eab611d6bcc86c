"""A teacher's ruling on text that arrived after its attempt had closed."""

from collections.abc import Sequence
from datetime import datetime

from quizapp.accounts.models import User
from quizapp.attempts import late, marks
from quizapp.attempts import services as attempts
from quizapp.attempts.models import Attempt, LateAnswer
from quizapp.database import writing
from quizapp.digests import fingerprint, is_stale
from quizapp.refusals import Refused, Stale


def late_state(unaccepted: Sequence[LateAnswer]) -> str:
    return fingerprint([(each.item_id, each.part, each.text, each.accepted) for each in unaccepted])


def rule_on_late_text(attempt: Attempt, *, accept: bool, shown: str | None, teacher: User, now: datetime) -> None:
    """It rules on the text that is waiting or, if none is, on what was declined before."""
    attempts.catch_up(attempt, now)
    with writing():
        if attempt.is_open(now):
            raise Refused("That attempt has been reopened, so the student can type it again.")
        if is_stale(shown, late_state(late.unaccepted_in(attempt))):
            raise Stale("That student's late text has changed since you opened the page.")
        if accept:
            late.take_in(late.waiting_in(attempt) or late.unaccepted_in(attempt), teacher.signature, now)
            attempts.mark_again(attempt, now)
        else:
            for each in late.waiting_in(attempt):
                item, each.accepted = each.item, False
                marks.log_change(
                    item, item.score, item.score, teacher.signature, f"Declined late text: “{each.text}”.", now
                )
            if attempt.marked_at:
                marks.total(attempt)
    attempts.catch_up(attempt, now)
