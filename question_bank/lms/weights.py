"""Marks as whole numbers, in the same proportions."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from question_bank.model.parts import Part
from question_bank.model.rounding import rounded, to_decimals

_EXACT_SCALES = (1, 2, 4, 20)


def scale_for(parts: Iterable[Part]) -> int:
    """How many weights make a mark. A lowest common multiple could overflow Moodle's column for marks."""
    marks = {part.marks for part in parts}
    for scale in _EXACT_SCALES:
        if all(math.isclose(each * scale, round(each * scale)) for each in marks):
            return scale
    return 100 if min(marks) >= 0.01 else 1000


def weights(parts: Sequence[Part], scale: int) -> dict[str, int]:
    return dict(zip([part.id for part in parts], _weights(tuple([part.marks for part in parts]), scale), strict=True))


@lru_cache(maxsize=256)
def _weights(marks: tuple[float, ...], scale: int) -> tuple[int, ...]:
    """Running totals are rounded, so that cells which share a mark still add up to it."""
    totals = [int(to_decimals(total * scale, 0)) for total in accumulate(marks, initial=0.0)]
    return tuple(after - before for before, after in pairwise(totals))


@lru_cache(maxsize=256)
def worth(marks: float) -> str:
    figure = f"{rounded(marks, 2):g}"
    return f"{figure} mark" if figure == "1" else f"{figure} marks"
