"""Patterns of points: figures with no units, before they are stretched over a variable's range.

They are lists, since NumPy is slower on so few values, and slow to import.
"""

import math
from collections.abc import Sequence
from operator import mul

from question_bank.recipes.draw import Draw

Floats = Sequence[float]


def evenly(start: float, end: float, n: int) -> list[float]:
    """Both ends are included."""
    return [start + (end - start) * place / (n - 1) for place in range(n)]


def jittered(draw: Draw, values: Floats, most: float) -> list[float]:
    return [value + draw.between(-most, most) for value in values]


def stretched(pattern: Floats, low: float, high: float) -> list[float]:
    """With its least value at `low`, and its greatest at `high`."""
    least = min(pattern)
    scale = (high - low) / (max(pattern) - least)
    return [low + (value - least) * scale for value in pattern]


def centred(values: Floats) -> list[float]:
    mean = sum(values) / len(values)
    return [value - mean for value in values]


def standardised(values: Floats) -> list[float]:
    deviations = centred(values)
    spread = math.sqrt(dot(deviations, deviations) / len(values))
    return [deviation / spread for deviation in deviations]


def dot(first: Floats, second: Floats) -> float:
    return float(sum(map(mul, first, second)))


def correlation(x: Floats, y: Floats) -> float:
    dx, dy = centred(x), centred(y)
    return dot(dx, dy) / math.sqrt(dot(dx, dx) * dot(dy, dy))


def without(values: Floats, trend: Floats, share: float = 1) -> list[float]:
    """Less this share of their slope on a standardised trend."""
    slope = share * dot(values, trend) / len(trend)
    return [value - slope * along for value, along in zip(values, trend, strict=True)]


def with_correlation(draw: Draw, trend: Floats, r: float) -> list[float]:
    """Adds even scatter, with no stray points, to a standardised trend."""
    noise = without(draw.noise(len(trend)), trend)
    # With few points, chance alone often draws an arch, which would make "linear" the wrong answer.
    bend = standardised(without([along * along for along in trend], trend))
    scatter, rest = standardised(without(noise, bend, 0.85)), math.sqrt(1 - r**2)
    return [r * along + rest * off for along, off in zip(trend, scatter, strict=True)]


def places_by_size(values: Floats) -> list[int]:
    """The place of the least value comes first."""
    return sorted(range(len(values)), key=values.__getitem__)
