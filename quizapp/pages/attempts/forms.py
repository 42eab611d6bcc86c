"""Reading the answer form, and replying to a save."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from flask import abort, request
from werkzeug.datastructures import MultiDict

from question_bank import mark
from question_bank.kinds import echo_of
from question_bank.kinds.base import Echo
from quizapp.attempts.models import Item
from quizapp.attempts.saving import Changes, Edit

# Well past what can be marked, so that an over-long answer is kept for its writer to shorten.
MAX_STORED = 20_000
Fields = MultiDict[str, str]


def posted_changes(item: Item, now: datetime, *, everything: bool = False) -> Changes:
    changes = changes_in(request.form, item.boxes, now, everything=everything)
    if changes.method in (None, item.method) or any(each.id == changes.method for each in item.question.methods):
        return changes
    return replace(changes, method=None)


def changes_in(form: Fields, parts: Iterable[str], now: datetime, *, everything: bool = False) -> Changes:
    """A box counts only if it differs from what its page last saw, so a stale tab undoes nothing."""
    edits, fields = {}, form.to_dict()
    for part in parts:
        text = _clean(fields.get(f"answer-{part}"))
        if text is not None and (everything or text != _clean(fields.get(f"seen-{part}"))):
            if len(text) > MAX_STORED:
                abort(413)
            stamp = form.get(f"edited-{part}", 0, type=int) if f"edited-{part}" in fields else 0
            is_past = 0 < stamp < now.timestamp() * 1000
            edits[part] = Edit(text, datetime.fromtimestamp(stamp / 1000, UTC) if is_past else now)
    flags = form.getlist("flagged")
    return Changes(edits, fields.get("method") or None, flags[-1] == "yes" if flags else None)


def tried_out(item: Item, now: datetime) -> dict[str, object]:
    """For a teacher's page that marks what is typed and stores nothing: all that its boxes and its result need."""
    changes = posted_changes(item, now, everything=True)
    item.method = changes.method or item.method
    typed = {part: edit.text for part, edit in changes.edits.items()}
    result = mark(item.question, typed) if request.method == "POST" else None
    return {"item": item, "typed": typed, "echoes": echoes_in(item, typed), "result": result}


def echoes_in(item: Item, typed: Mapping[str, str]) -> dict[str, Echo]:
    return {part: echo_of(box, typed.get(part, "")) for part, box in item.boxes.items()}


def save_reply(
    form: Fields, boxes: Mapping[str, str], stored: Mapping[str, str], deadline: datetime | None, now: datetime
) -> dict[str, object]:
    return {
        "echoes": {part: echo_of(boxes[part], text)._asdict() for part, text in stored.items()},
        "newer": {part: text for part, text in stored.items() if text != _clean(form[f"answer-{part}"])},
        "now": now.timestamp(),
        "deadline": deadline.timestamp() if deadline else 0,
    }


def unreadable_parts(item: Item) -> list[str]:
    faulty = {part for part, text in item.typed.items() if echo_of(item.boxes[part], text).unreadable}
    return [part.id for part in item.question.parts_for(item.method) if part.id in faulty] if faulty else []


def _clean(text: str | None) -> str | None:
    return text and text.replace("\r\n", "\n").replace("\0", "")
