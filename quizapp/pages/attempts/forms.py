"""Reading the answer form."""

from datetime import UTC, datetime

from flask import abort, request

from question_bank.kinds import echo_of
from quizapp.attempts.models import Item
from quizapp.attempts.saving import Changes, Edit

# Well past what can be marked, so that an over-long answer is kept for its writer to shorten.
MAX_STORED = 20_000


def posted_changes(item: Item, now: datetime, *, everything: bool = False) -> Changes:
    """A box counts only if it differs from what its page last saw, so a stale tab undoes nothing."""
    edits = {}
    for part in item.boxes:
        text = posted_text(part)
        if text is not None and (everything or text != _field(f"seen-{part}")):
            if len(text) > MAX_STORED:
                abort(413)
            stamp = request.form.get(f"edited-{part}", 0, type=int)
            is_past = 0 < stamp < now.timestamp() * 1000
            edits[part] = Edit(text, datetime.fromtimestamp(stamp / 1000, UTC) if is_past else now)
    method = request.form.get("method")
    if method and method != item.method and method not in (each.id for each in item.question.methods):
        method = None
    flags = request.form.getlist("flagged")
    return Changes(edits, method, flags[-1] == "yes" if flags else None)


def unreadable_parts(item: Item) -> list[str]:
    faulty = {part for part, text in item.typed.items() if echo_of(item.boxes[part], text).unreadable}
    return [part.id for part in item.question.parts_for(item.method) if part.id in faulty] if faulty else []


def posted_text(part: str) -> str | None:
    return _field(f"answer-{part}")


def _field(name: str) -> str | None:
    text = request.form.get(name)
    return text and text.replace("\r\n", "\n").replace("\0", "")
