"""What one cell can mean, before its column settles the notation."""

import re
from typing import NamedTuple

from question_bank.tables.table import Row, ShownNumber

_LOOKALIKES = str.maketrans("−–—‐‑‒－’·", "-------'.")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SYMBOL = r"(?:[A-Z]{1,2}\$|[%‰$£€¥₹₩₽₺₪₫₦₱¢]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|zł|Kč|Rs\.?)"
_NUMBER = re.compile(
    rf"'?(?P<sign>[-+]?) ?(?:(?P<before>{_SYMBOL}) ?(?P<late_sign>[-+]?))?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,']|\s(?=[0-9]))*)"
    r"(?:(?:[eE]| ?[×x*] ?10(?:\^|(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺])))(?P<exponent>[-+⁻⁺]?[0-9⁰¹²³⁴⁵⁶⁷⁸⁹]+))?"
    rf" ?(?P<after>{_SYMBOL})?"
)
# Digits before the decimal mark: ungrouped, in threes, or in the Indian way (12,34,567).
_WITH_POINT = re.compile(
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:[,\s'][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})"
    r"(?:\.(?P<fraction>[0-9]*))?"
)
_WITH_COMMA = re.compile(r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:[.\s'][0-9]{3})+)(?:,(?P<fraction>[0-9]+))?")
_PLAIN = re.compile(r"-?[0-9]+")
_PLAIN_DECIMAL = re.compile(r"-?[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,})")
# A sign garbled by a wrong encoding (âˆ’3, Â£5) still marks a value, never a name or header.
_GARBLED_NUMBER = re.compile(r"[âÂ][^\x00-\x7f]{1,2}[0-9][0-9.,]*")
_MISSING = re.compile(
    r"[-–—−.?*…_]*|n[/.]?a\.?|[-+]?nan|<na>|n\.d\.|null|none|missing|absent|unknown|no data"
    r"|#(?:n/a|nv|div/0!|value!|ref!|num!|null!|name\?)",
    re.IGNORECASE,
)
_ABSENT = re.compile(r"abs?\.?", re.IGNORECASE)
# Meant as a quantity, though not readable as one: 12 cm, <5, 1/2, 3-4, inf. Dates and times do not match.
_QUANTITY = re.compile(
    r"[<>~≈≤≥]? ?[-+−]?(?:[0-9][0-9.,]*(?: ?[^\W\d][^\d]{0,15}| ?[°+*][CF]?|[-–/][0-9]{1,3})|inf(?:inity)?|∞)"
    r"|[<>~≈≤≥] ?[0-9.,]+",
    re.IGNORECASE,
)


class Readings(NamedTuple):
    """A cell's value under each decimal mark; None where it makes no sense under that mark."""

    with_point: float | None
    with_comma: float | None
    symbol: str = ""
    bracketed: bool = False


def readings_of(cell: str) -> Readings | None:
    """Every way to read a cell as a number, or None if there is none."""
    if isinstance(cell, ShownNumber):
        return Readings(cell.value, cell.value, cell.symbol)
    if _PLAIN.fullmatch(cell):
        return Readings(float(cell), float(cell))
    if _PLAIN_DECIMAL.fullmatch(cell):  # A short cut for most cells of a large file.
        return Readings(float(cell), None)
    bracketed = cell.startswith("(") and cell.endswith(")")  # How accounts show a negative amount.
    match = _NUMBER.fullmatch((cell[1:-1] if bracketed else cell).translate(_LOOKALIKES))
    if match is None:
        return None
    sign = match["sign"] + (match["late_sign"] or "") + ("-" if bracketed else "")
    if len(sign) > 1 or (match["before"] and match["after"]):
        return None
    exponent = (match["exponent"] or "").translate(_SUPERSCRIPTS)
    with_point = _value(_WITH_POINT, sign, match["digits"], exponent)
    with_comma = _value(_WITH_COMMA, sign, match["digits"], exponent)
    if with_point is None and with_comma is None:
        return None
    return Readings(with_point, with_comma, match["before"] or match["after"] or "", bracketed)


def _value(notation: re.Pattern[str], sign: str, digits: str, exponent: str) -> float | None:
    match = notation.fullmatch(digits)
    if match is None:
        return None
    whole = re.sub(r"\D", "", match["whole"])
    if exponent and whole != match["whole"]:
        return None  # Nobody groups the digits of a mantissa.
    return float(f"{sign}{whole or 0}.{match['fraction'] or 0}e{exponent or 0}")


def is_number(cell: str) -> bool:
    return _PLAIN.fullmatch(cell) is not None or readings_of(cell) is not None


def is_quantity(cell: str) -> bool:
    """A number, or an attempt at one. Such cells must be refused rather than taken for names."""
    return is_number(cell) or is_garbled(cell) or _QUANTITY.fullmatch(cell) is not None


def is_garbled(cell: str) -> bool:
    return _GARBLED_NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell) is not None


def is_absent(cell: str) -> bool:
    """Missing, where a number is expected. Elsewhere AB is a blood group and Abs a heading, so they count as words."""
    return is_missing(cell) or _ABSENT.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell) or is_garbled(cell))


def label_of(row: Row) -> str:
    """The row's first text."""
    return next((cell for cell in row.cells if is_word(cell)), "")
