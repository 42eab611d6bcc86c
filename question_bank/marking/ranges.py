"""A p-value that is given as a range, as it is read from between two columns of a table."""

import re
from decimal import Decimal

from question_bank.marking.notation import MAX_LENGTH, Reading, Unreadable, read_number, tidy
from question_bank.model.formula import formula
from question_bank.model.steps import Slip, Step
from question_bank.model.table_reading import distributions_in

BOX = "p-value"
TOO_WIDE = Slip(
    id="range-too-wide",
    formulas=(),
    feedback="That range is true, but a table tells more. Give the two nearest columns.",
)

_IN_WORDS = {
    "<": r"≤|=<|<=|(?:is )?(?:less|smaller|lower) than|below|under",
    ">": r"≥|=>|>=|(?:is )?(?:more|greater|larger|bigger|higher) than|above|over",
    "p": r"\b(?:the )?p[- ]?val(?:ue)?(?: is| lies)?|\bp is",
}
_END = r" ?(\d*[.,]?\d+(?:e-\d+)? ?%?) ?"
_NAME = r"(?:p ?[=:]? ?)?"
_BOTH_ENDS = [
    re.compile(pattern)
    for pattern in (
        rf"{_END}< ?p ?<{_END}",
        rf"{_END}> ?p ?>{_END}",
        rf"{_NAME}(?:between|from)?{_END}(?:and|to|&|~){_END}",
        rf"{_NAME}(?:in|∈)? ?\({_END}(?:;|, |,(?=0?\.)){_END}\)",
        rf"{_NAME}>{_END}(?:and|but|,) ?{_NAME}<{_END}",
        rf"{_NAME}<{_END}(?:and|but|,) ?{_NAME}>{_END}",
    )
]
# 1 - 0.9875 is a subtraction. The columns of a table are short numbers.
_DASHED = re.compile(_NAME + " ?- ?".join([r"(0?[.,]0*\d{1,2}|\d{1,2}(?:\.5)? ?%)"] * 2))
_BELOW, _ABOVE = re.compile(rf"{_NAME}<{_END}|{_END}> ?p"), re.compile(rf"{_NAME}>{_END}|{_END}< ?p")
_COMPARED = re.compile(rf"{_NAME}{_END},? ?(?:which )?[<>] ?(?:{_END}|α|alpha)")


def read_entry(text: str, box: str, *, decimal_comma: bool = False) -> list[Reading]:
    """As `read_number`, and a box for a p-value may also hold a range."""
    if box != BOX:
        return read_number(text, box, decimal_comma=decimal_comma)
    said = tidy(text[:MAX_LENGTH]).removesuffix(".")
    for sign, words in _IN_WORDS.items():
        said = re.sub(words, sign, said)
    if compared := _COMPARED.fullmatch(said):
        return read_number(compared[1], "proportion")
    if not (ends := _ends(said)):
        return read_number(text, "proportion", decimal_comma=decimal_comma)
    low, high = sorted(read_number(end, "proportion")[-1].value for end in ends)
    if not low < high <= 1:
        raise Unreadable("A range for p needs two different ends from 0 to 1, as in 0.01 < p < 0.025.")
    return [Reading((low + high) / 2, None, span=(low, high))]


def _ends(said: str) -> list[str]:
    """The two ends of a range as they were typed, with 0 or 1 for an open end. Empty if it is no range."""
    if found := _BELOW.fullmatch(said):
        return [found[1] or found[2], "0"]
    if found := _ABOVE.fullmatch(said):
        return [found[1] or found[2], "1"]
    for pattern in (*_BOTH_ENDS, _DASHED):
        if found := pattern.fullmatch(said):
            return [found[1], found[2]]
    return []


def _columns(step: Step) -> list[Decimal]:
    """Those that every table has. Some books print F at only 5% and 1%."""
    is_f = "f" in distributions_in(formula(step.routes[0]))
    return list(map(Decimal, ("0.01", "0.05") if is_f else ("0.01", "0.05", "0.1")))


def is_narrow(step: Step, low: Decimal, high: Decimal) -> bool:
    return not any(low < column < high for column in _columns(step))


def widest_for(step: Step, p: Decimal) -> str:
    """The widest range that is right, such as "0.01 < p < 0.05"."""
    below = [column for column in _columns(step) if column <= p]
    above = [column for column in _columns(step) if column > p]
    if not above:
        return f"p > {below[-1]}"
    return f"{below[-1]} < p < {above[0]}" if below else f"p < {above[0]}"


def standing_for(reading: Reading, value: Decimal) -> Reading:
    """A range that holds a value is carried on as that value."""
    return reading._replace(value=value, span=None)
