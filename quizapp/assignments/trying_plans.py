"""Finding a question that cannot be made while its teacher is there, and not when a student presses Start."""

from question_bank import InputError
from question_bank.model.conventions import Conventions
from question_bank.papers.plan import Plan
from quizapp.refusals import Refused


def tried(plan: Plan, conventions: Conventions | None = None) -> Plan:
    """The plan, under any new conventions. Raises Refused unless every student can be given each question."""
    plan = plan.under(conventions or plan.conventions)
    for slot in plan.slots:
        try:
            # A student whose own seeds all fail is given this one.
            slot.fitted(plan.family(slot).generate(0, dataset=slot.dataset))
        except InputError as error:
            reason = str(error).rstrip(".")
            raise Refused(f"“{slot.title}” cannot be made, so mend it or choose another. {reason}.") from error
    return plan
