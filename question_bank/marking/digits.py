"""Figures that were worked soundly and then miscopied by one digit."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from question_bank.marking.held import Figure
from question_bank.marking.notation import Reading
from question_bank.marking.slips import amounts_to
from question_bank.model.rounding import to_decimals
from question_bank.model.steps import Slip, Step

SWAPPED = Slip(id="digits-swapped", formulas=(), feedback="This is what you get when two digits change places.")
DROPPED = Slip(id="digit-dropped", formulas=(), feedback="This is what you get when a digit is dropped.")
DOUBLED = Slip(id="digit-doubled", formulas=(), feedback="This is what you get when a digit is written twice.")
DIGIT_SLIPS = {slip.id for slip in (SWAPPED, DROPPED, DOUBLED)}


def digit_slip(step: Step, reading: Reading, due: Iterable[Decimal]) -> Slip | None:
    """The slip of the pen that turns a value that was due into the entry. One figure alone could be anything."""
    if _figures(reading.value) < 2:
        return None
    for meant, typed in _spellings(step, reading, due):
        if typed in _with_a_swap(meant):
            return SWAPPED
        if typed in (meant[:place] + meant[place + 1 :] for place in _telling_places(meant)):
            return DROPPED
        if typed in (meant[: place + 1] + meant[place:] for place in _telling_places(meant)):
            return DOUBLED
    return None


def has_one_wrong_digit(step: Step, reading: Reading, due: Iterable[Decimal]) -> bool:
    """Such as 744 for 144. Faulty arithmetic does this too, so it is not named as a slip."""
    return _figures(reading.value) >= 3 and any(
        len(meant) == len(typed) and sum(a != b for a, b in zip(meant, typed, strict=True)) == 1
        for meant, typed in _spellings(step, reading, due)
    )


def _figures(value: Decimal) -> int:
    """Zeros that end a whole number count, and those that pad its decimals do not."""
    return max(value.adjusted() + 1, len(value.normalize().as_tuple().digits))


def _spellings(step: Step, reading: Reading, due: Iterable[Decimal]) -> Iterator[tuple[str, str]]:
    """Each right way to write a due value to about as many places as the entry, paired with the entry."""
    if reading.decimals is None:
        return
    decimals = max(0, reading.decimals)
    for value in due:
        for places in range(max(0, decimals - 1), decimals + 2):
            meant = to_decimals(value, places)
            if amounts_to(step, meant, Figure.exactly(value)):
                yield f"{meant:f}", f"{reading.value:f}"


def _places(figure: str) -> list[int]:
    return [place for place, character in enumerate(figure) if character.isdigit()]


def _telling_places(figure: str) -> list[int]:
    """Losing or repeating the last decimal cannot be told from rough rounding."""
    return _places(figure)[:-1] if "." in figure else _places(figure)


def _with_a_swap(figure: str) -> Iterator[str]:
    for left, right in pairwise(_places(figure)):
        yield figure[:left] + figure[right] + figure[left + 1 : right] + figure[left] + figure[right + 1 :]
