"""Slips that can happen in any box."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from question_bank.marking.held import Figure
from question_bank.marking.notation import Reading
from question_bank.marking.tolerance import agrees, true_roundings
from question_bank.model.rounding import PRECISION_NOTE, decimals_for, to_decimals
from question_bank.model.steps import Slip, Step

LOST_SIGN = Slip(id="sign-lost", formulas=(), feedback="The size is right but the sign is not. Follow each minus sign.")
DECIMAL_POINT = Slip(id="decimal-point", formulas=(), feedback="The digits are right, but the decimal point has moved.")
OVER_ROUNDED = Slip(id="over-rounded", formulas=(), feedback=f"This is rounded too far. {PRECISION_NOTE}")

_FURTHEST_MOVE = 3
_ROOT_TEN = Decimal(10).sqrt()


def amounts_to(step: Step, entry: Decimal, made: Figure) -> bool:
    """Whether the entry is what a slip made, to the precision that a figure of that size is due."""
    return agrees(entry, made.low, made.high, None if step.exact else step.decimals(made.value), step.figures)


def common_slips(entry: Decimal, due: list[Decimal]) -> Iterator[tuple[Slip, Figure]]:
    """What each slip would make of the values that were due."""
    for value in filter(None, due):
        yield LOST_SIGN, Figure.exactly(-value)
        move = (_ROOT_TEN * entry / value).adjusted() if entry else 0
        if 0 < abs(move) <= _FURTHEST_MOVE:
            # The point may have moved before or after the value was rounded.
            yield DECIMAL_POINT, Figure.exactly(value.scaleb(move))
            yield DECIMAL_POINT, Figure.exactly(to_decimals(value, decimals_for(value)).scaleb(move))


def rounded_from(reading: Reading, due: Iterable[Figure]) -> list[Figure]:
    """The figures of which the entry is a true rounding with too few digits. A bare 0 or 1 could be anything."""
    entry, decimals = reading.value, reading.decimals
    if decimals is None or not reading.is_short or (abs(entry) in (0, 1) and decimals <= 0):
        return []
    # 1500 may be 1527.58 to two figures.
    places = min(0, 1 - entry.adjusted()) if decimals == 0 else decimals
    return [figure for figure in due if entry in true_roundings(min(max(entry, figure.low), figure.high), places)]
