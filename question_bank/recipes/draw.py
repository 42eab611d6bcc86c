"""The random choices of one question."""

import tomllib
import zlib
from collections import deque
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Redraw(Exception):
    """The figures missed their purpose. The family starts again, further along the same random stream."""

    def __init__(self, reason: str = "its data misses the shape", near: str = "shape") -> None:
        super().__init__(reason)
        self.near = near
        """Text from the family's file, by which a message finds the line."""


class Draw:
    def __init__(self, seed: int, family: str) -> None:
        self.rng = np.random.default_rng(seed << 32 | zlib.crc32(family.encode()))
        self._recent_names: deque[str] = deque(maxlen=10)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.rng.integers(len(items)))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = list(items)
        self.rng.shuffle(order)
        return order

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        return self.shuffled(items)[:count]

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return int(self.rng.integers(low, high + 1))

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def chance(self, probability: float = 0.5) -> bool:
        return bool(self.rng.random() < probability)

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
