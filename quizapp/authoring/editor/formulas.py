"""Reading a formula that was typed as on a calculator."""

import re
from collections.abc import Collection

from question_bank.model.formula import MAX_LENGTH
from question_bank.model.functions import FUNCTIONS
from question_bank.writing.expressions import FAMILY_FUNCTIONS

UNSIGNED = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})"
# Unicode's invisible times. It marks a multiplication that was implied, as in 2n, until that is known to be safe.
_IMPLIED = "\u2062"
_NAME = r"[^\W\d]\w*+"
_AFTER_DIVIDING = re.compile(rf"[/÷] *[-−]?[\w.^]+ {_IMPLIED}")


def as_on_a_calculator(text: str, names: Collection[str] = ()) -> str:
    """Writes in each sign that a calculator would take as read. `names` are the question's own.

    What could mean two things is left as it was typed, which is no formula.
    """
    text = " ".join(text.removeprefix("=").split())
    if re.search("['\"]", text) or is_ambiguous(text, names):
        return text
    return _with_implied_signs(text, names).replace(_IMPLIED, "*")


def lacks_a_sign(formulas: str, names: Collection[str]) -> bool:
    """As p(1 - p) does, if it was typed before there was a figure called p."""
    return any(as_on_a_calculator(line, names) != as_on_a_calculator(line) for line in formulas.splitlines())


def _with_implied_signs(text: str, names: Collection[str]) -> str:
    text = re.sub(rf"√ ?({UNSIGNED}|{_NAME})(?![\w.(])", r"sqrt(\1)", text.replace("·", "*"))
    text = text.replace("√", " sqrt").strip()
    text = re.sub(rf"(?<![\w.])({UNSIGNED})%", r"(\1 / 100)", text)
    text = re.sub(rf"((?<![\w.])\d+|{_NAME})!(?!=)", r"factorial(\1)", text)
    operand = r" *(?!(?:and|or|not)\b|[eE][-+]?\d)(?=[^\W\d²³]|\()"
    text = re.sub(rf"((?<![\w.])(?:\d+\.?\d*|\.\d+)(?![\d.])|[)²³]){operand}", rf"\1 {_IMPLIED} ", text)

    def named(found: re.Match[str]) -> str:
        name, bracket = found[1], found[2]
        # A figure may share its name with a function, as mean and sd often do.
        return f"{name} {_IMPLIED} " if name in names and not (bracket and _is_function(name)) else found[0]

    return re.sub(rf"({_NAME})(?: *(?=(\())| +(?!(?:and|or|not)\b)(?=\w))", named, text)


def is_ambiguous(formula: str, names: Collection[str] = ()) -> bool:
    """Calculators differ over s/2n, 2^2n and √2n, and 1·5 may be one number or two."""
    if re.search(rf"\d·\d|(?:\^ ?[-−]?|√ ?){UNSIGNED}(?![eE][-+]?\d)[^\W\d²³]", formula):
        return True
    text, brackets = _with_implied_signs(formula[:MAX_LENGTH], names), 1
    # Brackets are closed up from the inside, so that each is seen as one factor.
    while brackets and not _AFTER_DIVIDING.search(text):
        text, brackets = re.subn(r"\([^()]*\)", "_", text)
    return bool(brackets)


def _is_function(name: str) -> bool:
    return name in FUNCTIONS or name in FAMILY_FUNCTIONS
