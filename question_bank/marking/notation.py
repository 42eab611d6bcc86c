"""Reading a typed number. The marker and the "read as" echo both use this."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from question_bank.marking.affixes import CURRENCY, NOT_A_UNIT, POINT_GROUPING_MONEY, UNIT, powers_of
from question_bank.marking.arithmetic import MAX_EXPONENT, UnclosedBracket, evaluate, with_counts
from question_bank.model.formula import FormulaError
from question_bank.model.values import Undefined

MAX_LENGTH = 100


class Unreadable(ValueError):
    """The message tells the student what to change."""


class Reading(NamedTuple):
    value: Decimal
    decimals: int | None
    """The last place typed. A fraction or a calculation has none."""
    span: tuple[Decimal, Decimal] | None = None
    """The ends of a range, whose `value` is its middle."""

    def scaled(self, power: int) -> "Reading":
        return Reading(self.value.scaleb(power), None if self.decimals is None else self.decimals - power)

    @property
    def is_short(self) -> bool:
        """Whether it has too few figures to be right, unless the value is a round one."""
        if self.decimals is None:
            return False
        figures = self.value.adjusted() + 1 + self.decimals if self.value else 0
        if self.decimals == 0:
            # The zeros that end a whole number may only be padding.
            figures = len(self.value.normalize().as_tuple().digits)
        return figures < (2 if self.decimals >= 2 else 3)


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
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("⁄∕÷", "/")
    | dict.fromkeys("✕∗", "×")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | {"٫": ".", "’": "'", "ᴇ": "e"}
)
_SIMPLE = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_POINT_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
# With three digits after it, either mark may part thousands, unless a lone 0 comes before it.
_DECIMAL_MARK = re.compile(r"(?<=\d)[.,](?=\d)(?!\d{3}(?!\d))|(?<=(?<![\d.,])0)[.,](?=\d)")
_DIGITS = r"[.,]?\d(?:[\d.,' ]*\d)?"
_ABOUT = r"(?:(?:about|approximately|approx\.?|roughly|around)\ ?)?"
_PERCENT = r"\ ?(?P<percent>%|per\ ?cent)?"
_NUMBER = re.compile(
    rf"""
    {_ABOUT}{CURRENCY}?\ ?(?P<sign>[-+]|minus|negative)?\ ?{CURRENCY}?\ ?
    (?:(?P<whole>\d+)\ (?=\d{{1,2}}/))?
    (?P<digits>{_DIGITS})\.?
    (?:\ ?/\ ?(?P<divisor>-?{_DIGITS})
      |\ ?(?:e|[x×*]\ ?10\ ?(?:\^|\*\*))\ ?\(?(?P<exponent>[-+]?\d+)\)?)?
    {_PERCENT}(?P<unit>{UNIT})
    """,
    re.VERBOSE,
)
# A unit may follow a product or a quotient. After a sum it may be a variable, as in 2.2 + 0.6 hours.
_CALCULATION = re.compile(rf"{_ABOUT}{CURRENCY}?(?P<working>.*?[\d)])\.?{_PERCENT}(?P<unit>(?: (?=[^\W\d_]){UNIT})?)")
_ADDS = re.compile(r"[\d)] ?[-+]")
# -(0.775) and (-)0.775 are plain figures, and keep their last place.
_BRACKETED = re.compile(rf"^([-+]?) ?\( ?({_DIGITS}) ?\)(?!.*\d)|^\((-)\) ?")
_RANGE = re.compile(r"(?P<sign>-)?(?P<low>[\d.,]+) ?- ?-?(?P<high>[\d.,]+)")
# Such as --5, 5 +- 1, 5 (4.98), 0x10, 8.4 x 10-3, 1/2/3 and 6/2(3).
_TWO_WAYS = re.compile(r"^[-+] ?[-+]|\+/?-|\d \(|^0x|[x×*] ?10-\d+$|/ ?√?[\d.,]+ ?(?:[/(√]|sqrt)")
_PRECISION_REMARK = re.compile(r"(?:\(| )(?:to )?\d ?(?:d\.?p\.?|s\.?f\.?|decimal places?|sig\.? ?figs?)\)?$")
_BOTH_SIGNS = re.compile(r"±|\+/?-|plus or minus")
_HEDGE = re.compile(r"\b(?:or|and|not)\b|[<>!;≠±]|\d, ")
_HOW = "Type one number, such as -0.775, 3/5 or 8.4e-11."
_NOT_A_NUMBER = f"This could not be read as a number. {_HOW}"


def read_number(text: str, box: str = "number", *, decimal_comma: bool = False) -> list[Reading]:
    """Every way to read the text, likeliest first, in a `box` that `work.number_box` names.

    A % sign means hundredths for a "proportion", is just the unit for a "percentage", and may otherwise be either.
    A box for a "size" drops any sign, and ±.
    A word such as "thousand" may be just the unit too, where the question counts in "multiples".
    2.500 may be 2500 only if its currency suggests so, or the writer is known to use a `decimal_comma`.
    """
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This is over {MAX_LENGTH} characters long. Type just the number.")
    if box == "size":
        readings = read_number(_as_a_size(tidy(text)), decimal_comma=decimal_comma)
        return [each._replace(value=abs(each.value)) for each in readings]
    if is_bare_figure(text) and not decimal_comma:
        return [Reading(Decimal(text), len(text.partition(".")[2]))]
    figure = with_counts(_final_figure(tidy(text)))
    if (found := _NUMBER.fullmatch(figure)) and not NOT_A_UNIT.search(found["unit"].strip()):
        readings = _number(found)
        if box != "proportion" and (decimal_comma or POINT_GROUPING_MONEY.search(figure)):
            readings = _with_point_grouping(found, readings)
    elif (found := _CALCULATION.fullmatch(figure)) and not NOT_A_UNIT.search(found["unit"].strip()):
        readings = _calculation(found)
    else:
        raise Unreadable(_NOT_A_NUMBER)
    if found["percent"]:
        powers = {"proportion": [-2], "percentage": [0]}.get(box, [0, -2])
    else:
        powers = powers_of(found["unit"], in_multiples=box == "multiples")
    return [reading.scaled(power) for power in powers for reading in readings]


def is_bare_figure(text: str) -> bool:
    return bool(_SIMPLE.fullmatch(text))


def _as_a_size(text: str) -> str:
    """A critical value comes as ±1.96, as −1.96 and 1.96, as t < −1.7, or as t(25, 0.05) = 1.7."""
    text = re.sub(r"^\|?[^\W\d][\w^*]*\|?(?: ?\([\d.,; %]*\))? ?(?:[<>]=?|[≤≥=])", "", text).strip()
    return _BOTH_SIGNS.sub("", re.sub(r"^[-+]?([\d.]+)(?: and | or |, | ?[;&] ?)[-+]?\1$", r"\1", text))


def uses_decimal_comma(texts: Collection[str]) -> bool:
    """Whether some of a student's figures can only have a decimal comma, and none can only have a decimal point."""
    if not any("," in text for text in texts):
        return False
    return {mark for text in texts for mark in _DECIMAL_MARK.findall(text[:MAX_LENGTH])} == {","}


def tidy(text: str) -> str:
    text = re.sub(r"[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).lower()
    text = " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())
    # A raised dot is a decimal point, unless it stands apart, leads a power of ten or is among other points.
    if not re.search(r"\.\d", text):
        text = re.sub(r"(?<![ )])·(?=\d)(?!10\^)", ".", text)
    return text.replace("·", "×")


def _final_figure(text: str) -> str:
    """Drops a name or working before the last equals sign, remarks after the number, and idle brackets."""
    *before, last = re.split(r"[=≈≃≅~]", text)
    if any(_HEDGE.search(piece) for piece in before):
        raise Unreadable(f"This gives more than one answer. {_HOW}")
    last = _PRECISION_REMARK.sub("", last).strip()
    last = re.sub(r"^[^\W\d_][\w^ ]*:", "", last).strip().removesuffix(",").removesuffix("/-")
    if re.fullmatch(r"\([^()]*(?:\([^()]*\)[^()]*)*\)", last):
        last = last[1:-1].strip()
    return _BRACKETED.sub(r"\1\2\3", last)


def _number(found: re.Match[str]) -> list[Reading]:
    power = int(found["exponent"] or 0)
    if abs(power) > MAX_EXPONENT:
        raise Unreadable(f"The power of ten must be between −{MAX_EXPONENT} and {MAX_EXPONENT}.")
    sign = 1 if found["sign"] in (None, "+") else -1
    readings = _fraction(found) if found["divisor"] else _plain(found["digits"])
    return [reading._replace(value=sign * reading.value).scaled(power) for reading in readings]


def _with_point_grouping(found: re.Match[str], readings: list[Reading]) -> list[Reading]:
    if found["divisor"] or found["exponent"] or not _POINT_GROUPED.fullmatch(found["digits"]):
        return readings
    return [readings[0].scaled(3), *readings]


def _calculation(found: re.Match[str]) -> list[Reading]:
    working = found["working"].strip()
    if (found["unit"] or found["percent"]) and _ADDS.search(working):
        raise Unreadable(_NOT_A_NUMBER)
    if _TWO_WAYS.search(working) or _is_range(working):
        raise Unreadable("This could be read in more than one way. Work it out, and type one number.")
    working = re.sub(r"(?<=[\d)]) ?x ?(?=[-\d.(√])", "*", working).replace("root", "√")
    try:
        values = [evaluate(_without_commas(working, way)) for way in (0, -1)]
    except UnclosedBracket:
        raise Unreadable("A bracket is not closed.") from None
    except FormulaError:
        raise Unreadable(_NOT_A_NUMBER) from None
    except Undefined:
        raise Unreadable(
            "This has no value. Look for division by 0, the root of a negative number, or a huge power."
        ) from None
    return [Reading(value, None) for value in dict.fromkeys(values)]


def _is_range(working: str) -> bool:
    """0.7-0.8 and -0.8-0.7 are as likely to be ranges as subtractions. 1534-1527.58 is not."""
    ends = _RANGE.fullmatch(working)
    return bool(ends and (ends["sign"] or _plain(ends["low"])[0].value < _plain(ends["high"])[0].value))


def _without_commas(working: str, way: int) -> str:
    """Where a comma may part thousands or decimals, `way` picks among the readings."""
    return re.sub(r"[\d.]*,[\d.,]*", lambda digits: f"{_plain(digits[0])[way].value:f}", working)


def _plain(digits: str) -> list[Reading]:
    """The figure under each notation that it fits, without repeats."""
    values = dict.fromkeys(
        Decimal("".join(c for c in digits if c not in grouping).replace(point, "."))
        for pattern, grouping, point in _NOTATIONS
        if pattern.fullmatch(digits)
    )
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
