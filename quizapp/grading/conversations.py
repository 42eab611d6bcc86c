"""What a student and their teachers say about a script, and what the student has yet to see."""

from datetime import datetime

from quizapp.attempts import marks
from quizapp.attempts.models import Attempt, Item, Review
from quizapp.database import writing
from quizapp.digests import fingerprint, is_stale
from quizapp.refusals import Refused, Stale

MAX_COMMENT = 1000
WHOLE_SCRIPT = 0
"""In place of a position."""
_MOST_WAITING = 10


def queries_on(item: Item, part: str) -> list[Review]:
    return [review for review in item.reviews if review.part == part and review.query]


def query(item: Item, part: str, note: str, now: datetime) -> None:
    """Each query is kept, beside any earlier one."""
    if len(note) > MAX_COMMENT:
        raise Refused(f"A query may have {MAX_COMMENT:,} characters.")
    if not marks.has_parts_marked(item) or part not in marks.by_marker(item).parts:
        raise Refused("Choose the part that you want to ask about.")
    note = note or "No reason given."
    with writing():
        unanswered = [each.query for each in queries_on(item, part) if not (each.settled_at or each.replies)]
        if len(unanswered) >= _MOST_WAITING:
            raise Refused("Ten queries on that part are waiting already. Wait for your teacher's answer.")
        if note not in unanswered:
            item.reviews.append(Review(part=part, at=now, query=note))
        if item.attempt.marked_at:
            marks.total(item.attempt)


def reply(item: Item, part: str, words: str) -> None:
    """Answers the last query on the part, if it has one. Call it while writing."""
    if queries := queries_on(item, part):
        queries[-1].replies = [*queries[-1].replies, words]


def take_back(item: Item, part: str, words: str) -> None:
    """Removes a reply from the part's queries. Call it while writing."""
    for each in queries_on(item, part):
        each.replies = [said for said in each.replies if said != words]


def announce(attempt: Attempt, position: int) -> None:
    """Tells the student that there is something new to read at that position. Call it while writing."""
    attempt.news = sorted({*attempt.news, position})


def take_news(attempt: Attempt, *positions: int) -> list[int]:
    """Those of these places that had news. The student has now seen it."""
    if seen := [position for position in positions if position in attempt.news]:
        with writing():
            attempt.news = [position for position in attempt.news if position not in seen]
    return seen


def check_comment(comment: str) -> None:
    if len(comment) > MAX_COMMENT:
        raise Refused(f"A comment may have {MAX_COMMENT:,} characters.")


def comment_on_script(attempt: Attempt, comment: str, shown: str | None) -> None:
    check_comment(comment)
    with writing():
        if comment == attempt.comment:
            return
        if is_stale(shown, fingerprint(attempt.comment)):
            now = f"to “{attempt.comment}”" if attempt.comment else "and is now empty"
            raise Stale(f"The comment was changed elsewhere, {now}. Save again to replace that.")
        attempt.comment, attempt.news = comment, [each for each in attempt.news if each != WHOLE_SCRIPT]
        if comment:
            announce(attempt, WHOLE_SCRIPT)
