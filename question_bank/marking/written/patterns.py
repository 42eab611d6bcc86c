"""Patterns over tagged words. docs/developers/rubrics.md gives the notation.

A set of places in the answer is the bits of an integer, so a pattern costs a few shifts however long the answer is.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from question_bank.marking.written.tokens import Token

# Every group must hold, and a group holds when any of its names does: (is it negated, names).
Test = tuple[tuple[bool, frozenset[str]], ...]

_GAP = re.compile(r"(~{1,3})(\d+)(?:!(.+))?")
_GAP_ENDS_AT = {1: ("STOP", "BREAK"), 2: ("STOP",), 3: ()}
_POLARITY = {"+": "AFFIRMED&", "-": "NEGATED&"}


class Element(NamedTuple):
    test: Test
    gap: int
    """How many words may come between this element and the one before."""
    gap_ends_at: frozenset[str]
    focus: bool
    """The claim holds at the words that match this element. Without square brackets, every element is in focus."""


class Pattern(NamedTuple):
    text: str
    elements: tuple[Element, ...]

    @classmethod
    def parse(cls, text: str, stem: Callable[[str], str]) -> "Pattern":
        def names(alternatives: str) -> tuple[str, ...]:
            return tuple(name if name.isupper() else f"={stem(name)}" for name in alternatives.split("|") if name)

        elements, gap, ends = [], 0, tuple[str, ...]()
        for piece in text.split():
            if found := _GAP.fullmatch(piece):
                gap, ends = int(found[2]), _GAP_ENDS_AT[len(found[1])] + names(found[3] or "")
                continue
            body = piece.strip("[]")
            body = _POLARITY[body[0]] + body[1:] if body[0] in _POLARITY else body
            test = tuple((group.startswith("!"), names(group.removeprefix("!"))) for group in body.split("&"))
            # Polarity is the dearest to work out, so it is tested last.
            ordered = sorted(test, key=lambda group: group[0] or group[1][0] in ("AFFIRMED", "NEGATED"))
            groups = tuple((negated, frozenset(names)) for negated, names in ordered)
            elements.append(Element(groups, gap, frozenset(ends), focus=piece.startswith("[") or "[" not in text))
            gap, ends = 0, ()
        return cls(text, tuple(elements))

    @property
    def names(self) -> set[str]:
        tested = {name for element in self.elements for _, names in element.test for name in names}
        return tested.union(*(element.gap_ends_at for element in self.elements))


class Claims(dict[str, list[Pattern]]):
    """The patterns of each claim, with an index that rules most of them out at a glance.

    A need is a group of tags and words, one of which a pattern must find somewhere. Each need has a bit.
    """

    def __init__(self, patterns: Mapping[str, list[Pattern]]) -> None:
        super().__init__(patterns)
        self.names = frozenset(patterns)
        bits: dict[frozenset[str], int] = {}

        def needs_of(pattern: Pattern) -> int:
            wanted = {names for element in pattern.elements for negated, names in element.test if not negated}
            return sum(bits.setdefault(names, 1 << len(bits)) for names in wanted if names.isdisjoint(self.names))

        self.with_needs = {claim: [(needs_of(each), each) for each in self[claim]] for claim in self}
        self.needs_met_by: dict[str, int] = {}
        for names, bit in bits.items():
            for name in names:
                self.needs_met_by[name] = self.needs_met_by.get(name, 0) | bit


class ParsedAnswer:
    """A tagged answer. A name is a tag, a word, or a claim: a list of patterns that is matched on first use."""

    def __init__(self, tokens: Sequence[Token], claims: Claims, flags: Iterable[str]) -> None:
        self.tokens, self._claims = tokens, claims
        self._all = (1 << len(tokens)) - 1
        self._tagged = tagged = dict.fromkeys(["ANY", *flags], self._all)
        for place, token in enumerate(tokens):
            bit = 1 << place
            for name in (*token.tags, "=" + token.stem):
                tagged[name] = tagged.get(name, 0) | bit
        self._present = frozenset(tagged)
        self._unmet = ~reduce(or_, filter(None, map(claims.needs_met_by.get, tagged)), 0)
        self._found: dict[str | frozenset[str], int] = {}
        self._first_match: dict[str, tuple[Pattern, list[int]]] = {}

    def places(self, name: str) -> int:
        """Where a name holds, with bit i set for token i. So it is 0 if it holds nowhere."""
        if (places := self._found.get(name)) is not None:
            return places
        places, unmet = self._tagged.get(name, 0), self._unmet
        for needs, pattern in self._claims.with_needs.get(name, ()):
            if not needs & unmet and (matched := self._match(pattern)):
                self._first_match.setdefault(name, (pattern, matched))
                for element, element_places in zip(pattern.elements, matched, strict=True):
                    if element.focus:
                        places |= element_places
        self._found[name] = places
        return places

    def sentences_with(self, names: Iterable[str]) -> int:
        """How many sentences any of these holds in."""
        starts = [-1, *(place for place, token in enumerate(self.tokens) if "STOP" in token.tags)]
        words = self._any_of(frozenset(names)) & ~self.places("STOP")
        return len({bisect(starts, place) for place in range(len(self.tokens)) if words >> place & 1})

    def evidence(self, name: str) -> tuple[str, list[Token]]:
        """The first of a claim's patterns that matched, and the words that it matched."""
        rule, places = name, self.places(name)
        if name in self._first_match:
            pattern, matched = self._first_match[name]
            rule, places = f"{name}: {pattern.text}", 0
            for element, element_places in zip(pattern.elements, matched, strict=True):
                # An element that only rules something out is not evidence.
                if not all(negated for negated, _ in element.test):
                    places |= element_places
        return rule, [
            token for place, token in enumerate(self.tokens) if places >> place & 1 and "PUNCTUATION" not in token.tags
        ]

    def _any_of(self, names: frozenset[str]) -> int:
        if (places := self._found.get(names)) is None:
            places = 0
            for name in names & self._present:
                places |= self._tagged[name]
            for name in names & self._claims.names:
                places |= self.places(name)
            self._found[names] = places
        return places

    def _match(self, pattern: Pattern) -> list[int]:
        """For each element, the places at which it takes part in a whole match. Empty if there is none."""
        matched: list[int] = []
        for element in pattern.elements:
            places = self._across(matched[-1], element, forwards=True) if matched else self._all
            for negated, names in element.test:
                places &= ~self._any_of(names) if negated else self._any_of(names)
                if not places:
                    return []
            matched.append(places)
        for index in range(len(matched) - 1, 0, -1):
            matched[index - 1] &= self._across(matched[index], pattern.elements[index], forwards=False)
        return matched

    def _across(self, places: int, element: Element, *, forwards: bool) -> int:
        """The places that can be reached from these over the gap before an element."""
        reached = frontier = places << 1 if forwards else places >> 1
        if not element.gap:
            return reached
        open_places = self._all & ~self._any_of(element.gap_ends_at)
        for _ in range(element.gap):
            frontier &= open_places
            if not frontier:
                break
            frontier = frontier << 1 if forwards else frontier >> 1
            reached |= frontier
        return reached
