"""Reading a typed number. The marker and the "read as" echo both use this."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal

from question_bank.model.rounding import for_reading, in_full

MAX_LENGTH = 100
MAX_EXPONENT = 300


class Unreadable(ValueError):
    """The message tells the student what to change."""


@dataclass(frozen=True)
class Reading:
    value: Decimal
    decimals: int | None
    """The last place typed. A fraction has none."""

    def scaled(self, power: int) -> "Reading":
        return Reading(self.value.scaleb(power), None if self.decimals is None else self.decimals - power)


# Pattern, the separators to drop, and the decimal mark. Text may fit more than one.
_NOTATIONS = [
    (re.compile(pattern), grouping, point)
    for pattern, grouping, point in (
        (r"\d+\.?\d*|\.\d+", "", "."),
        (r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", ",", "."),
        (r"[1-9]\d?(,\d\d)+,\d{3}(\.\d*)?", ",", "."),
        (r"\d*,\d+", "", ","),
        (r"[1-9]\d{0,2}(\.\d{3})+,\d+|[1-9]\d{0,2}(\.\d{3}){2,}", ".", ","),
        (r"([1-9]\d{0,2}([ ']\d{3})*|0)(\.(\d{3} )*\d+)?", " '", "."),
        (r"[1-9]\d{0,2}([ ']\d{3})+,\d+", " '", ","),
    )
]
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-") | dict.fromkeys("·٫", ".") | {"’": "'", "⁄": "/", "÷": "/", "✕": "×", "⋅": "×"}
)
_SIMPLE = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_DIGITS = r"[.,]?\d(?:[\d.,' ]*\d)?"
_NUMBER = re.compile(
    rf"""
    (?:(?:about|approx\.?|approximately|roughly|around)\ ?)?
    [$€£₹¥]?\ ?(?P<sign>[-+]|minus|negative)?\ ?[$€£₹¥]?
    (?:(?P<whole>\d+)\ (?=\d{{1,2}}/))?
    (?P<digits>{_DIGITS})\.?
    (?:\ ?/\ ?(?P<divisor>-?{_DIGITS})
      |\ ?(?:e|[x×*]\ ?10\ ?(?:\^|\*\*))\ ?[({{]?(?P<exponent>[-+]?\d+)[)}}]?)?
    \ ?(?P<percent>%|per\ ?cent)?
    (?P<unit>(?:[^\W\d_]|[ /°$€£₹¥.()%]|(?<=[^\W\d_])(?:-(?=[^\W\d_])|\^?-?[123]\b)|(?<=per\ )10+\b)*)
    """,
    re.VERBOSE,
)
_PRECISION_REMARK = re.compile(r"(?:\(| )(?:to )?\d ?(?:d\.?p\.?|s\.?f\.?|decimal places?|sig\.? ?figs?)\)?$")
_NOT_A_UNIT = re.compile(
    r"\b(?:or|not|negative|minus|plus|ve|less|more|over|under|pi|π|sqrt)\b|^(?:[eo]\b|/ ?$|squared)"
)
_HEDGE = re.compile(r"\b(?:or|and|not)\b|[<>!;≠±]|\d, ")
_HOW = "Type one number, such as -0.775, 3/5 or 8.4e-11."


def read_number(text: str, *, proportion: bool = False) -> list[Reading]:
    """Every way to read the text, likeliest first.

    A % sign means hundredths. Where the quantity is not a proportion, it may also be just the unit.
    """
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This is over {MAX_LENGTH} characters long. Type just the number.")
    if _SIMPLE.fullmatch(text):
        return [Reading(Decimal(text), len(text.partition(".")[2]))]
    found = _NUMBER.fullmatch(_final_figure(_tidy(text)))
    if not found or _NOT_A_UNIT.search(found["unit"].strip()):
        raise Unreadable(f"This could not be read as a number. {_HOW}")
    readings = _fraction(found) if found["divisor"] else _plain(found["digits"])
    power = int(found["exponent"] or 0)
    if abs(power) > MAX_EXPONENT:
        raise Unreadable(f"The power of ten must be between −{MAX_EXPONENT} and {MAX_EXPONENT}.")
    readings = [reading.scaled(power) for reading in readings]
    if found["sign"] not in (None, "+"):
        readings = [replace(reading, value=-reading.value) for reading in readings]
    if found["percent"]:
        readings = ([] if proportion else readings) + [reading.scaled(-2) for reading in readings]
    return readings


def echo(text: str, *, proportion: bool = False) -> str:
    """How the text will be read. It uses no key, so it can be shown while the student works."""
    readings = read_number(text, proportion=proportion)
    said = " or ".join(for_reading(in_full(reading.value, at_most=10)) for reading in readings)
    if proportion and "%" not in text and all(2 <= abs(reading.value) <= 100 for reading in readings):
        return f"Read as {said}. Did you mean {said}%?"
    return f"Read as {said}"


def _tidy(text: str) -> str:
    text = re.sub(r"[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).lower()
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def _final_figure(text: str) -> str:
    """Drops a name or working before the last equals sign, and remarks after the number."""
    *before, last = re.split(r"[=≈≃≅~]", text)
    if any(_HEDGE.search(piece) for piece in before):
        raise Unreadable(f"This gives more than one answer. {_HOW}")
    last = _PRECISION_REMARK.sub("", last).strip()
    last = re.sub(r"^[^\W\d_][\w^ ]*:", "", last).strip().removesuffix(",")
    return last[1:-1].strip() if last.startswith("(") and last.endswith(")") else last


def _plain(digits: str) -> list[Reading]:
    values = {
        value: None
        for pattern, grouping, point in _NOTATIONS
        if pattern.fullmatch(digits)
        for value in [Decimal("".join(c for c in digits if c not in grouping).replace(point, "."))]
    }
    if not values:
        raise Unreadable(f"The commas, points or spaces in this do not make one number. {_HOW}")
    return [Reading(value, -int(value.as_tuple().exponent)) for value in values]


def _fraction(found: re.Match[str]) -> list[Reading]:
    sign = -1 if found["divisor"].startswith("-") else 1
    divisors = _plain(found["divisor"].removeprefix("-"))
    if not all(divisor.value for divisor in divisors):
        raise Unreadable("This divides by zero.")
    return [
        Reading(int(found["whole"] or 0) + sign * dividend.value / divisor.value, None)
        for dividend in _plain(found["digits"])
        for divisor in divisors
    ]
