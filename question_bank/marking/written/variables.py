"""Telling which variable a word is about, from the names that the question gives them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from question_bank.marking.written.lexicon import Lexicon, Phrase, Phrases
from question_bank.marking.written.number_words import SCALES
from question_bank.marking.written.spelling import with_inflections
from question_bank.marking.written.tokens import Token
from question_bank.model.parts import Subject

# A concept with this prefix says what sort of thing a variable is, and does not stop a word from naming one.
KIND = "KIND_"
# A concept with this prefix still holds inside a name, as that of a rate does in "germination rate".
_ALSO = "ALSO_"
_GROUPS = ("FIRST_GROUP", "SECOND_GROUP")
_DENIAL = re.compile(r"\b(?:no|not|non|without)\b", re.IGNORECASE)
_SHARED_START = 5
# A name such as "DO" cannot be told from the ordinary word.
_GRAMMAR = frozenset({"AUXILIARY", "GLUE", "PRONOUN", "NEG"})


class _Called(NamedTuple):
    name: str
    unit: str
    aliases: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Variables:
    phrases: Phrases
    words: frozenset[str]
    scales: dict[str, Decimal]
    """1000 for a variable that is counted in thousands."""
    conversions: dict[str, dict[str, Decimal]]
    """For each variable, what one of another unit is worth in its own."""
    kinds: frozenset[str]
    """Such as Y_KIND_DURATION."""
    y_stems: frozenset[str] = frozenset()
    """Of the words in y's name, even those that are too common to stand for it."""

    def worths(self, number: Token, axis: str) -> set[Decimal]:
        """What 1 in the number's unit may be in the variable's: 0.001 for grams against kg, or against thousands."""
        if factor := self.conversions.get(axis, {}).get(number.unit):
            return {factor}
        return {Decimal(1), 1 / self.scales.get(axis, Decimal(1))}

    def tag_relatives(self, token: Token) -> None:
        """ "Adverts" and "advertisement" are about "advertising", though their stems differ."""
        if len(token.stem) < 4:
            return
        for phrase, tags in self.phrases.items():
            shorter, longer = sorted((token.stem, phrase[0]), key=len)
            if (
                len(phrase) == 1
                and len(shorter) >= 4
                and longer.startswith(shorter[: max(_SHARED_START, len(shorter) - 1)])
            ):
                token.tags |= tags
                return


NO_VARIABLES = Variables(
    Phrases({("x",): {"X", "VARIABLE"}, ("y",): {"Y", "VARIABLE"}}), frozenset(), {}, {}, frozenset()
)


def variables_of(subject: Subject, lexicon: Lexicon) -> Variables:
    # Each question has its own copy of the record, and tuples are much quicker to hash and compare.
    x, y = (_Called(names.name, names.unit, names.aliases) for names in (subject.x, subject.y))
    return _variables(x, y, subject.confounders, subject.groups, subject.swapped, lexicon)


@lru_cache(maxsize=1024)
def _variables(
    x: _Called, y: _Called, confounders: tuple[str, ...], groups: tuple[str, ...], swapped: bool, lexicon: Lexicon
) -> Variables:
    whole: dict[Phrase, set[str]] = defaultdict(set)
    partial: dict[Phrase, set[str]] = defaultdict(set)
    words, scales, conversions, kinds = set(), {}, {}, set()

    def learn(text: str, tags: set[str], *, is_name: bool, by_words: bool = True) -> list[Token]:
        tokens = [token for token in lexicon.tokens(text) if token.is_word]
        if len(tokens) == 1 and _GRAMMAR & lexicon.phrases.get((tokens[0].stem,), frozenset()):
            return tokens
        if tokens and (is_name or len(tokens) > 1):
            inside = (tag for token in tokens for tag in lexicon.phrases.get((token.stem,), ()))
            whole[tuple(token.stem for token in tokens)] |= tags | {tag for tag in inside if tag.startswith(_ALSO)}
        if not by_words:
            return tokens
        for token in tokens:
            words.add(token.word)
            concepts = lexicon.phrases.get((token.stem,), ())
            common = concepts and not any(tag.startswith(KIND) for tag in concepts)
            if not common or (not is_name and len(tokens) == 1):
                partial[token.stem,] |= tags
        return tokens

    for axis, names in (("X", x), ("Y", y)):
        for alias in names.aliases:
            learn(alias, {axis}, is_name=True)
        described = learn(names.name, {axis}, is_name=True) + learn(names.unit, {axis, f"{axis}_UNIT"}, is_name=False)
        conversions[axis] = lexicon.conversions(names.unit)
        sizes = (size for token in lexicon.tokens(names.unit)[:2] for size in token.sizes)
        scales[axis] = next((size for size in sizes if size in SCALES.values()), Decimal(1))
        kinds |= {
            f"{axis}_{tag}" for t in described for tag in lexicon.phrases.get((t.stem,), ()) if tag.startswith(KIND)
        }
    for confounder in confounders:
        learn(confounder, {"CONFOUNDER"}, is_name=True)
    # In "coated" against "not coated", the word on its own means the first.
    denied = [group for group in groups if _DENIAL.match(group)]
    for tag, group in zip(_GROUPS, groups, strict=False):
        learn(group, {tag, "GROUP"}, is_name=True, by_words=group not in denied)
    units = {phrase: {tag for tag in tags if tag.endswith("_UNIT")} for phrase, tags in partial.items()}
    phrases = {phrase: _settled(tags | units.get(phrase, set())) for phrase, tags in (partial | whole).items()}
    # A word that the question has a use for, as in a group called "late shift", is not the other outcome.
    for phrase in lexicon.opposites([y.name, *y.aliases]):
        phrases.setdefault(phrase, frozenset({"OTHER_OUTCOME"}))
    if _DENIAL.search(y.name):
        kinds.add("Y_IS_A_DENIAL")
    letters = zip("yx" if swapped else "xy", "XY", strict=True)
    phrases |= {(letter,): frozenset({axis, "VARIABLE"}) for letter, axis in letters}
    forms, y_stems = frozenset(with_inflections(words)), frozenset(lexicon.phrase(y.name))
    return Variables(Phrases(phrases), forms, scales, conversions, frozenset(kinds), y_stems)


def _settled(tags: set[str]) -> frozenset[str]:
    """A word that both variables use names neither, and likewise for the groups."""
    if tags >= set(_GROUPS) or "X" in tags:
        tags = tags - set(_GROUPS)
    if {"X", "Y"} & tags:
        tags = (tags - {"CONFOUNDER"}) | {"VARIABLE"}
    return frozenset(tags - {"X", "Y"} if {"X", "Y"} <= tags else tags)
