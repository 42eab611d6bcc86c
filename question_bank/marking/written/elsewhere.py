"""Telling that an answer is about another study, as one is that was learnt from another variant."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from question_bank.model.parts import Subject

_WORD = re.compile("[a-z0-9]+")


class OtherStudy(NamedTuple):
    """What a sibling of the question calls its variables."""

    x: str
    y: str


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


_name_in_words = lru_cache(maxsize=4096)(_words)


def study_named_in(text: str, subject: Subject, others: Sequence[OtherStudy]) -> OtherStudy | None:
    """One whose two variables are named in full, in an answer that names neither of its own.

    A name that holds one of the question's own, or is part of one, names nothing else.
    """
    said = _words(text)
    own = [_name_in_words(name) for each in (subject.x, subject.y) for name in (each.name, *each.aliases)]
    if any(name in said for name in own):
        return None
    known = [*own, *map(_name_in_words, subject.confounders)]

    def is_foreign(name: str) -> bool:
        return name in said and not any(name in each or each in name for each in known)

    return next(
        (other for x, y, other in _in_words(tuple(others)) if x in said and is_foreign(x) and is_foreign(y)), None
    )


@lru_cache(maxsize=4)
def _in_words(others: tuple[OtherStudy, ...]) -> list[tuple[str, str, OtherStudy]]:
    return [(_words(other.x), _words(other.y), other) for other in others]


def names_any(text: str, study: OtherStudy) -> bool:
    return any(_words(name) in _words(text) for name in study)
