"""Marking a choice, which may follow from the student's own figures."""

from collections.abc import Mapping

from question_bank.marking.numeric import Script
from question_bank.marking.result import PartResult, Status
from question_bank.model.parts import ChoicePart


def mark_choice(part: ChoicePart, answers: Mapping[str, str], script: Script | None) -> PartResult:
    """With no `script`, nothing follows through."""

    def result(status: Status, feedback: str, slip: str | None = None) -> PartResult:
        score = part.marks if status.credited else 0
        return PartResult(score=score, marks=part.marks, status=status, feedback=feedback, key=part.key, slip=slip)

    chosen = next((option for option in part.options if has_chosen(answers, part.id, option.id)), None)
    if chosen is None:
        return result(Status.UNREADABLE, f"Choose one of: {', '.join(option.id for option in part.options)}.")
    if chosen.id == part.key:
        return result(Status.RIGHT, chosen.feedback)
    if script and chosen.after and has_chosen(answers, *chosen.after):
        return result(Status.FOLLOWED_THROUGH, "Full marks: this follows from your earlier choice.")
    if script and chosen.when and (holds := script.own_value(chosen.when)) and holds.value:
        return result(Status.FOLLOWED_THROUGH, "Full marks: this follows from your own figures.")
    return result(Status.WRONG, chosen.feedback, chosen.slip)


def has_chosen(answers: Mapping[str, str], part: str, option: str) -> bool:
    return answers.get(part, "").strip().lower() == option
