"""Reading the answer form, and saying how each box will be read."""

from dataclasses import dataclass
from datetime import UTC, datetime

from flask import abort, request

from question_bank import Question
from question_bank.marking.notation import Unreadable, echo
from question_bank.marking.plotting import read_points
from question_bank.marking.written import MAX_LENGTH, TOO_LONG
from question_bank.model.parts import NumberPart, Part, PointsPart, TextPart
from quizapp.attempts.services import Edit

# Well past what can be marked, so that an over-long answer is kept for its writer to shorten.
MAX_STORED = 50_000


@dataclass(frozen=True)
class Echo:
    text: str = ""
    unreadable: bool = False


def posted_edits(question: Question, now: datetime) -> dict[str, Edit]:
    """A box counts only if it differs from what its page last saw, so a stale tab undoes nothing."""
    edits = {}
    for part in question.all_parts:
        text = _field(f"answer-{part.id}")
        if text is not None and text != _field(f"seen-{part.id}"):
            if len(text) > MAX_STORED:
                abort(413)
            stamp = request.form.get(f"edited-{part.id}", type=int)
            is_past = stamp is not None and 0 < stamp / 1000 < now.timestamp()
            edits[part.id] = Edit(text, datetime.fromtimestamp((stamp or 0) / 1000, UTC) if is_past else now)
    return edits


def posted_method(question: Question) -> str | None:
    return next((method.id for method in question.methods if method.id == request.form.get("method")), None)


def echo_of(question: Question, part: Part, text: str) -> Echo:
    if isinstance(part, TextPart) and len(text) > MAX_LENGTH:
        return Echo(f"{TOO_LONG} It has {len(text):,}.", unreadable=True)
    try:
        if isinstance(part, PointsPart) and text.strip():
            return Echo(f"Points plotted: {len(read_points(text))}")
        if isinstance(part, NumberPart) and text.strip():
            return Echo(echo(text, proportion=question.step(part.step).is_proportion))
        return Echo()
    except Unreadable as reason:
        return Echo(str(reason), unreadable=True)


def _field(name: str) -> str | None:
    text = request.form.get(name)
    return text and text.replace("\r\n", "\n").replace("\0", "")
