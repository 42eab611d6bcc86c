"""The random choices of one question."""

import random
import tomllib
import zlib
from collections import deque
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class Redraw(Exception):
    """The figures missed their purpose. The family starts again, further along the same random stream."""

    def __init__(self, reason: str = "its data misses the shape", near: str = "shape") -> None:
        super().__init__(reason)
        self.near = near
        """Text from the family's file, by which a message finds the line."""


class Draw:
    def __init__(self, seed: int, family: str) -> None:
        self._random = random.Random(seed << 32 | zlib.crc32(family.encode()))
        self._recent_names: deque[str] = deque(maxlen=10)

    def pick(self, items: Sequence[T]) -> T:
        return self._random.choice(items)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = list(items)
        self._random.shuffle(order)
        return order

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """All of them, if there are too few."""
        return self._random.sample(items, min(count, len(items)))

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return self._random.randint(low, high)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.random()

    def normal(self, mean: float, sd: float) -> float:
        if sd < 0:
            raise ValueError("a standard deviation cannot be negative")
        return self._random.gauss(mean, sd)

    def noise(self, count: int) -> list[float]:
        """Spread evenly from −1 to 1."""
        share = self._random.random
        return [2 * share() - 1 for _ in range(count)]

    def chance(self, probability: float = 0.5) -> bool:
        return self._random.random() < probability

    def name(self, *, full: bool = False) -> str:
        """The people in one question have different first names."""
        group, number = self.pick(_groups_of_names()), self.whole(0, 2**32)
        unused = [name for name in group["first"] if name not in self._recent_names]
        number, place = divmod(number, len(unused))
        self._recent_names.append(first := unused[place])
        surnames = group["last"]
        return f"{first} {surnames[number % len(surnames)]}" if full else first


@cache
def _groups_of_names() -> list[dict[str, list[str]]]:
    groups = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))["group"]
    return [{which: group[which].split() for which in ("first", "last")} for group in groups]
