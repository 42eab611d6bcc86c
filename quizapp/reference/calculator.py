"""Turns what is typed on a calculator into the bank's formula language, which works it out."""

import re
from decimal import Decimal

from question_bank.model.formula import FormulaError, Undefined, cells, formula
from quizapp.errors import Refused

MAX_LENGTH = 200
_HOW = "This could not be read. Type something like 12.5 / sqrt(40 * 6.2), with a point for decimals."
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "√": "sqrt", "²": "^2"})
_TOKEN = re.compile(r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?)|[a-z]+|\*\*|\S")
# How each function opens and closes in a formula, where a logarithm takes its base.
_FUNCTIONS = {
    "sqrt": ("sqrt(", ")"),
    "exp": ("exp(", ")"),
    "atan": ("atan(", ")"),
    "ln": ("log(", ",e)"),
    "log": ("log(", ",10)"),
}


def calculate(text: str) -> str:
    """The value, to ten figures."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"Type at most {MAX_LENGTH} characters.")
    try:
        source, numbers = _translate(text)
        (value,) = cells(formula(source)(numbers))
        if not value.is_finite() or (value and abs(value.adjusted()) > 300):
            raise Undefined
    except FormulaError:
        raise Refused(_HOW) from None
    except Undefined:
        raise Refused(
            "This has no value that can be shown. Look for division by 0, the root of a negative number, "
            "the log of 0 or less, or a huge power."
        ) from None
    return f"{float(value):z.10g}"


def _translate(text: str) -> tuple[str, dict[str, Decimal]]:
    """Numbers are passed by name, so that they keep every digit and may start with a zero."""
    numbers = {"e": Decimal(1).exp()}
    pieces: list[str] = []
    closers: list[str] = []
    after_value = False
    tokens = _TOKEN.finditer(text.lower().translate(_SIGNS))
    for found in tokens:
        token = found[0]
        if found["number"]:
            pieces.append(f"n{len(numbers)}")
            numbers[pieces[-1]] = Decimal(token)
        elif token == "(" or (token in _FUNCTIONS and (bracket := next(tokens, None)) and bracket[0] == "("):
            opener, closer = _FUNCTIONS.get(token, ("(", ")"))
            pieces.append("*" * after_value + opener)
            closers.append(closer)
        elif token == ")" and closers:
            pieces.append(closers.pop())
        elif token in ("+", "-", "*", "/", "^", "**"):
            # Formulas have no plus sign before a lone number.
            if token != "+" or after_value:
                pieces.append(token.replace("^", "**"))
        else:
            raise FormulaError(token)
        after_value = bool(found["number"]) or token == ")"
    if closers:
        raise Refused("A bracket is not closed.")
    return " ".join(pieces), numbers
