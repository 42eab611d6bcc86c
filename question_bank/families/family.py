"""What a family is, and finding the ones in the bank."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from question_bank.errors import InputError
from question_bank.families.sheet import Sheet

TOPICS = {
    "scatter": "Scatter plots",
    "correlation": "Correlation",
    "ranks": "Rank correlation",
    "regression": "Regression",
    "two-lines": "Two regression lines",
    "curves": "Curve fitting",
    "fit": "Residuals and fit",
    "inference": "ANOVA and tests",
    "multiple": "Multiple regression",
}

Write = Callable[[Sheet], None]


@dataclass(frozen=True)
class Family:
    id: str
    topic: str
    title: str
    marks: int
    minutes: int
    write: Write


def family(title: str, *, marks: int, minutes: int) -> Callable[[Write], Family]:
    """The file's name gives the id, and its folder the topic."""

    def declare(write: Write) -> Family:
        *_, topic, name = write.__module__.replace("_", "-").split(".")
        return Family(name, topic, title, marks, minutes, write)

    return declare


@cache
def _bank() -> dict[str, Family]:
    package = importlib.import_module("question_bank.families")
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    found = [
        value
        for module in modules
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Family)
    ]
    found.sort(key=lambda family: (family.marks, list(TOPICS).index(family.topic), family.id))
    return {family.id: family for family in found}


def list_families() -> list[Family]:
    return list(_bank().values())


def find_family(name: str) -> Family:
    if name not in _bank():
        raise InputError(f"There is no family {name!r}. The families are: {', '.join(_bank())}.")
    return _bank()[name]
