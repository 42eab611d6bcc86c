"""Slips that can happen in any box."""

from collections.abc import Iterator
from decimal import Decimal

from question_bank.marking.held import Figure
from question_bank.marking.notation import Reading
from question_bank.model.rounding import PRECISION_NOTE, decimals_for, to_decimals
from question_bank.model.steps import Slip

LOST_SIGN = Slip(id="sign-lost", formulas=(), feedback="The size is right but the sign is not. Follow each minus sign.")
DECIMAL_POINT = Slip(id="decimal-point", formulas=(), feedback="The digits are right, but the decimal point has moved.")
OVER_ROUNDED = Slip(id="over-rounded", formulas=(), feedback=f"This is rounded too far. {PRECISION_NOTE}")

_FURTHEST_MOVE = 3
_ROOT_TEN = Decimal(10).sqrt()


def common_slips(entry: Decimal, due: list[Decimal]) -> Iterator[tuple[Slip, Figure]]:
    """What each slip would make of the values that were due."""
    for value in filter(None, due):
        yield LOST_SIGN, Figure.exactly(-value)
        move = (_ROOT_TEN * entry / value).adjusted() if entry else 0
        if 0 < abs(move) <= _FURTHEST_MOVE:
            # The point may have moved before or after the value was rounded.
            yield DECIMAL_POINT, Figure.exactly(value.scaleb(move))
            yield DECIMAL_POINT, Figure.exactly(to_decimals(value, decimals_for(value)).scaleb(move))


def over_rounding(reading: Reading, due: list[Decimal]) -> Slip | None:
    if reading.decimals is None or abs(reading.value) in (0, 1):
        return None
    return OVER_ROUNDED if any(to_decimals(value, reading.decimals) == reading.value for value in due) else None
