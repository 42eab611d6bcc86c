"""The calculator beside a question."""

from question_bank.marking.arithmetic import UnclosedBracket, evaluate
from question_bank.model.formula import FormulaError
from question_bank.model.rounding import to_figures
from question_bank.model.values import Undefined
from quizapp.refusals import Refused

MAX_LENGTH = 200
_HOW = "This could not be read. Type something like 12.5 / sqrt(40 * 6.2), with a point for decimals."


def calculate(text: str) -> str:
    """The value, to ten figures."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"Type at most {MAX_LENGTH} characters.")
    try:
        value = evaluate(text)
    except UnclosedBracket:
        raise Refused("A bracket is not closed.") from None
    except FormulaError:
        raise Refused(_HOW) from None
    except Undefined:
        raise Refused(
            "This has no value that can be shown. Look for division by 0, the root of a negative number, "
            "the log of 0 or less, or a huge power."
        ) from None
    return f"{float(to_figures(value, 10)):z.10g}" if value else "0"
