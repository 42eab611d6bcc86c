"""The precision asked for, and how figures are rounded and shown."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache, reduce

PRECISION_NOTE = "Give at least 2 decimal places and 3 significant figures (2 for a p-value)."

# Drops the noise that a recurring decimal leaves, so that 3 × (2.345 / 3) still rounds up.
_SETTLED = Context(prec=24)
_settled = _SETTLED.plus
ROOMY = Context(prec=2000)
# What a float holds this far past the last place shown is taken to be noise.
_FLOAT_GUARD_PLACES = 7

Number = Decimal | float


def decimal(value: Number) -> Decimal:
    """A float is taken as the decimal that it prints as."""
    return value if isinstance(value, Decimal) else Decimal(value if type(value) is int else str(value))


def settle(value: Number) -> Decimal:
    """To 24 figures, so that values which differ only by the noise of arithmetic are equal."""
    return _settled(value if isinstance(value, Decimal) else decimal(value))


@lru_cache(maxsize=1024)
def unit(decimals: int) -> Decimal:
    """One in the last place: 0.01 for 2 decimals."""
    return Decimal(1).scaleb(-decimals)


def places_in(value: Decimal) -> int:
    """The decimal places that it needs: 1 for 2.50, 0 for 25, and −2 for 2500."""
    return -int(value.normalize().as_tuple().exponent)


def decimals_for(value: Decimal, figures: int = 3) -> int:
    """The last place that `PRECISION_NOTE` asks for."""
    places = figures - 1 - _settled(value).adjusted()
    return places if places > 2 and value else 2


def to_decimals(value: Number, decimals: int, way: str = ROUND_HALF_UP) -> Decimal:
    """Everything that is shown is rounded here. A half goes away from zero, even if float noise left it just short."""
    if not isinstance(value, Decimal):
        value = settle(value).quantize(unit(decimals + _FLOAT_GUARD_PLACES), ROUND_HALF_UP, ROOMY)
        return value.quantize(unit(decimals), way, ROOMY)
    return _settled(value).quantize(unit(decimals), way, ROOMY)


def to_figures(value: Number, figures: int) -> Decimal:
    return to_decimals(value, figures - 1 - decimal(value).adjusted())


def rounded(value: Number, decimals: int) -> float:
    """In place of the built-in `round`, which takes 4.625 and 2.675 down."""
    return float(to_decimals(value, decimals))


def typed(value: Number, decimals: int | None = None) -> str:
    """A figure as a student would type it. With no `decimals`: at the usual precision, or shorter if that is exact."""
    figure = to_decimals(value, decimals_for(decimal(value)) if decimals is None else decimals)
    if not figure:
        return "0"
    if not -6 < figure.adjusted() < 15:
        return f"{figure.normalize(_SETTLED):e}".replace("+", "")
    return f"{figure.normalize(_SETTLED) if decimals is None and figure == settle(value) else figure:f}"


def to_places(value: Number, decimals: int) -> str:
    """As `typed`, but a zero keeps its places too."""
    return typed(value, decimals) if (figure := to_decimals(value, decimals)) else f"{figure:zf}"


def in_full(value: Number, at_most: int = 6) -> str:
    """Every digit of a datum or a tidy result, with no trailing zeros."""
    exact = settle(value).normalize(_SETTLED)
    if exact and -3 < exact.adjusted() < 15 and len((text := f"{exact:f}").partition(".")[2]) <= at_most:
        return text
    places = min(-int(exact.as_tuple().exponent), decimals_for(exact) + at_most - 2)
    return typed(exact, max(0, places))


def for_reading(figure: str) -> str:
    """A typed figure with a true minus sign and a written-out power of ten."""
    if "e" not in figure:
        return figure.replace("-", "−")
    mantissa, _, exponent = figure.partition("e")
    power = " × 10" + exponent.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return mantissa.replace("-", "−") + power


def shown(value: Number, decimals: int | None = None) -> str:
    return for_reading(typed(value, decimals))


def aligned(values: Sequence[Number], at_most: int = 6) -> list[str]:
    """A column to the same number of decimals throughout."""
    exact = list(map(_SETTLED.normalize, map(decimal, values)))
    sizes = list(map(Decimal.adjusted, exact))
    if min(sizes) <= -6 or max(sizes) >= 15:
        return [for_reading(in_full(value, at_most)) for value in exact]
    # A sum has as many places as the longest of its terms.
    decimals = -int(reduce(ROOMY.add, exact, Decimal(0)).as_tuple().exponent)
    if decimals > at_most:
        decimals = min(decimals, decimals_for(max(map(abs, exact))) + at_most - 2)
    last_place = unit(decimals)
    return [f"{value.quantize(last_place, ROUND_HALF_UP, ROOMY):zf}".replace("-", "−") for value in exact]


def plain(value: Decimal) -> int | float:
    """For JSON, where 3 reads better than 3.0."""
    return int(value) if value == value.to_integral_value() else float(value)


def in_quarters(marks: float) -> str:
    """Such as 1¾. A share of a grid that is no whole number of quarters gets two decimals."""
    quarters = round(marks * 4)
    if abs(marks * 4 - quarters) > 1e-6:
        return f"{to_decimals(marks, 2):f}".rstrip("0").rstrip(".")
    whole, part = divmod(quarters, 4)
    fraction = ("", "¼", "½", "¾")[part]
    return f"{whole}{fraction}" if whole else fraction or "0"
