"""Long lists of students come in pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import request

T = TypeVar("T")
ROWS_A_PAGE = 100


@dataclass(frozen=True)
class Pages(Generic[T]):
    every: list[Sequence[T]]
    number: int
    """Of the one that was asked for, from 1."""

    @property
    def rows(self) -> Sequence[T]:
        return self.every[self.number - 1]


def in_pages(rows: Sequence[T]) -> Pages[T]:
    pages = [rows[start : start + ROWS_A_PAGE] for start in range(0, max(len(rows), 1), ROWS_A_PAGE)]
    return Pages(pages, min(max(request.args.get("page", 1, type=int), 1), len(pages)))
