"""What the student is told about a number."""

from question_bank.marking.numeric import Verdict
from question_bank.marking.result import Status
from question_bank.model.steps import Step

IMPLIED = "Left blank, and credited because the results that rest on it are right."

_CREDITED = {
    Status.RIGHT: "Right.",
    Status.ROUNDED_EARLY: (
        "Full marks: this follows from your rounded figures. Keep more digits between steps to land closer to the key."
    ),
    Status.FOLLOWED_THROUGH: "Full marks: the method is right, and it follows from your earlier figure.",
}


def explain(step: Step, verdict: Verdict) -> str:
    if verdict.status.credited:
        return _CREDITED[verdict.status]
    reasons = [verdict.slip.feedback] if verdict.slip else []
    if verdict.impossible and step.bounds:
        follows = (
            " It follows from your working, so look for an earlier slip."
            if not verdict.slip and verdict.explained
            else ""
        )
        reasons.append(f"This value is impossible: {step.bounds.check}.{follows}")
    return (
        " ".join(reasons) or "This is not the key, and it does not follow from your other figures. Compare the working."
    )
