from question_bank.marking.notation import Unreadable, read_number
from quizapp.errors import Refused


def typed_mark(text: str) -> float | None:
    try:
        return float(read_number(text)[-1].value) if text.strip() else None
    except Unreadable as reason:
        raise Refused(f"“{text[:20]}” is not a mark. Type a number such as 1.5.") from reason
