"""Splitting text into words, numbers and punctuation, each with its place in the text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from question_bank.marking.notation import Unreadable, read_number


@dataclass(slots=True)
class Token:
    word: str
    start: int
    end: int
    tags: set[str] = field(default_factory=set)
    stem: str = ""
    sizes: tuple[Decimal, ...] = ()
    """For a number, each way to read it, without its sign."""
    unit: str = ""
    """For a number, the stem of the next word."""

    @property
    def is_word(self) -> bool:
        return self.word[:1].isalpha() and not self.sizes

    def copy(self) -> "Token":
        return Token(self.word, self.start, self.end, set(self.tags), self.stem, self.sizes, self.unit)


def full_stop(place: int) -> Token:
    """One that was not typed. Each end of an answer gets one, so that patterns can match there."""
    return Token(".", place, place, {"STOP", "PUNCTUATION"})


_PUNCTUATION = {
    **dict.fromkeys(".!?\n", "STOP"),
    **dict.fromkeys(",;:-→•", "PAUSE"),
    **dict.fromkeys("([", "OPEN"),
    **dict.fromkeys(")]", "CLOSE"),
}
_LOOK_ALIKES = str.maketrans(dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("’‘`´", "'") | {"。": ".", "º": "°"})
_NUMBER = r"""
    (?:(?<![\w)%])(?P<sign>[-+]))?(?P<currency>[$€£₹¥])?
    (?P<digits>(?:\d+\.\d+(?=,\d*\.\d)|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)(?:e-\d{1,3}\b|/[1-9]\d?\b)?)
"""


class Tokeniser:
    """`shorthand` maps symbols, contractions and abbreviations to the words that they stand for."""

    def __init__(self, shorthand: Mapping[str, str]) -> None:
        self._shorthand = shorthand
        signs = sorted((short for short in shorthand if not short.isalpha()), key=len, reverse=True)
        self._pattern = re.compile(
            rf"(?P<plain>[a-z]+)(?=\ )|(?!\ )(?:(?P<sign_word>{'|'.join(map(_whole, signs))})|{_NUMBER}"
            r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)?)|(?P<joiner>(?<=\w)-(?=\w))|(?P<mark>[^\w\s]|\n))",
            re.VERBOSE,
        )

    def __call__(self, text: str) -> list[Token]:
        is_plain = text.isascii() and "`" not in text
        return list(self._tokens(text.lower() if is_plain else "".join(map(_plain_character, text))))

    def _tokens(self, text: str) -> Iterator[Token]:
        for found in self._pattern.finditer(text):
            start, end = found.span()
            if (plain := found["plain"]) and plain not in self._shorthand:
                yield Token(plain, start, end, set())
            elif found["digits"]:
                yield _number(found)
                for word in self._words(found["currency"] or ""):
                    yield Token(word, start, end)
            elif found["joiner"]:
                if text[start - 1].isdigit() and text[end].isdigit():
                    yield Token("to", start, end)
            elif found["mark"]:
                if tag := _PUNCTUATION.get(found["mark"]):
                    yield Token(found["mark"], start, end, {tag, "PUNCTUATION"})
            else:
                for word in self._words(found[0]):
                    tags = {_PUNCTUATION[word], "PUNCTUATION"} if word in _PUNCTUATION else set()
                    yield Token(word, start, end, tags)

    def _words(self, typed: str) -> list[str]:
        if typed in self._shorthand:
            return self._shorthand[typed].split()
        if typed.endswith(("n't", "'nt")):
            return [typed[:-3], "not"]
        word, _, ending = typed.partition("'")
        return (self._words(word) + self._shorthand.get(f"'{ending}", "").split()) if ending else word.split()


def _whole(short: str) -> str:
    """A pattern for shorthand that does not match inside a longer word."""
    # The look back comes after the first character, which lets `re` pass over most of these patterns untried.
    before = r"(?<![^\W_].)" if short[0].isalnum() else ""
    after = r"(?![^\W_])" if short[-1].isalnum() else ""
    return re.escape(short[0]) + before + re.escape(short[1:]) + after


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    """One character for one, so that offsets still point into the student's text."""
    plain = unicodedata.normalize("NFKC", character.translate(_LOOK_ALIKES)).lower()
    return plain if len(plain) == 1 else character


def _number(found: re.Match[str]) -> Token:
    try:
        sizes = tuple(reading.value for reading in read_number(found["digits"]))
    except Unreadable:
        sizes = ()
    tags = {"NUMBER"}
    if found["sign"]:
        tags.add("MINUS" if found["sign"] == "-" else "PLUS")
    if "/" in found["digits"]:
        tags.add("FRACTION")
    return Token(found["digits"], *found.span(), tags, sizes=sizes)
