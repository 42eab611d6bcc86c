"""Tagging words and phrases with the concepts that they stand for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache

from question_bank.marking.written.number_words import NUMBER_WORDS, read_number_words
from question_bank.marking.written.spelling import is_english, respell, respell_short, stem, with_inflections
from question_bank.marking.written.tokens import Token, Tokeniser
from question_bank.model.rounding import decimal

Phrase = tuple[str, ...]


class Phrases(dict[Phrase, frozenset[str]]):
    """The tags of each phrase."""

    def __init__(self, tags: Mapping[Phrase, Iterable[str]]) -> None:
        super().__init__({phrase: frozenset(its_tags) for phrase, its_tags in tags.items()})
        # The length of the longest phrase that starts with each pair of words.
        self.longest = {phrase[:2]: len(phrase) for phrase in sorted(self, key=len)}


class Lexicon:
    """`unstemmed` words keep their endings, because their stems mean something else ("direction", "direct")."""

    def __init__(
        self,
        shorthand: Mapping[str, str],
        unstemmed: Iterable[str],
        concepts: Mapping[str, list[str]],
        units: Iterable[Mapping[str, float]],
        opposites: Iterable[tuple[list[str], list[str]]] = (),
    ) -> None:
        self._split = Tokeniser(shorthand)
        self._unstemmed = frozenset(unstemmed)
        self.stem = lru_cache(maxsize=5000)(self._stem)
        self._units = [{self.stem(unit): decimal(size) for unit, size in sizes.items()} for sizes in units]
        self._opposites = [[set(map(self.phrase, side)) for side in sides] for sides in opposites]
        phrases: dict[Phrase, set[str]] = defaultdict(set)
        words = {*NUMBER_WORDS, *self._unstemmed, "the"}
        for concept, entries in concepts.items():
            for entry in entries:
                tokens = self.tokens(entry)
                phrases[tuple(token.stem for token in tokens)].add(concept)
                words.update(token.word for token in tokens if token.is_word)
        self.phrases = Phrases(phrases)
        self._words = with_inflections(words)
        self._respell = lru_cache(maxsize=20_000)(self._respelt)
        self._word_list = sorted(self._words)

    def _stem(self, word: str) -> str:
        return word if word in self._unstemmed or not word.isalpha() else stem(word)

    def phrase(self, text: str) -> Phrase:
        return tuple(token.stem for token in self.tokens(text))

    def opposites(self, names: Iterable[str]) -> set[Phrase]:
        """The phrases that mean the opposite of some phrase in these names."""
        said = runs_in(map(self.phrase, names)) if self._opposites else set()
        both_ways = (sides for one, other in self._opposites for sides in ((one, other), (other, one)))
        return {phrase for one, other in both_ways if one & said and not other & said for phrase in other}

    def conversions(self, unit: str) -> dict[str, Decimal]:
        """What one of each related unit is worth in this one, by stem."""
        own = next((token.stem for token in self.tokens(unit)), "")
        sizes = next((sizes for sizes in self._units if own in sizes), {})
        return {other: size / sizes[own] for other, size in sizes.items() if other != own}

    def tokens(self, text: str, own_words: frozenset[str] | None = None) -> list[Token]:
        """Given the question's `own_words`, misspellings are mended too."""
        split = self._split(text)
        if own_words is not None:
            split = self._all_mended(split, own_words)
        tokens: list[Token] = []
        definite = False
        for token in read_number_words(split):
            # Students drop "the" freely, so phrases and patterns never mention it.
            if token.word == "the":
                definite = True
                continue
            token.stem = self.stem(token.word)
            if definite:
                token.tags.add("DEFINITE")
            if tokens and tokens[-1].sizes:
                tokens[-1].unit = token.stem
            definite = False
            tokens.append(token)
        return tokens

    def _all_mended(self, tokens: list[Token], own_words: frozenset[str]) -> list[Token]:
        mended = []
        for token in tokens:
            if token.word in self._words or token.word in own_words or not token.is_word:
                mended.append(token)
            else:
                mended += self._mended(token, own_words)
        return mended

    def _mended(self, token: Token, own_words: frozenset[str]) -> list[Token]:
        word = token.word
        if meant := respell_short(word):
            return [Token(meant, token.start, token.end, {"RESPELT"})]
        if is_english(word):
            return [token]
        if words := self._respell(word, own_words):
            return [Token(meant, token.start, token.end, {"RESPELT"}) for meant in words]
        token.tags.add("UNKNOWN")
        return [token]

    def _respelt(self, word: str, own_words: frozenset[str]) -> list[str] | None:
        shortened = [own for own in sorted(own_words) if len(word) > 2 and own.startswith(word)]
        return shortened[:1] or respell(word, sorted(own_words), self._word_list)


def runs_in(phrases: Iterable[Phrase]) -> set[Phrase]:
    """Every run of up to three words."""
    return {phrase[start : start + size] for phrase in phrases for start in range(len(phrase)) for size in (1, 2, 3)}


def tag_phrases(tokens: list[Token], own: Phrases, shared: Phrases) -> list[Token]:
    """The longest phrase at each place becomes one token, so an idiom hides its words. `own` phrases win a tie."""
    stems = tuple([token.stem for token in tokens])
    tagged, place = [], 0
    while place < len(tokens):
        token, length, opening = tokens[place], 1, stems[place : place + 2]
        longest = 0
        if opening in own.longest or opening in shared.longest:
            longest = min(max(own.longest.get(opening, 0), shared.longest.get(opening, 0)), len(tokens) - place)
        for size in range(longest, 1, -1):
            phrase = stems[place : place + size]
            if tags := own.get(phrase) or shared.get(phrase):
                run = tokens[place : place + size]
                kept = {"DEFINITE"} & token.tags
                token, length = Token(" ".join(t.word for t in run), token.start, run[-1].end, kept | tags), size
                break
        else:
            word = opening[:1]
            token.tags.update(own.get(word, ()), shared.get(word, ()))
        tagged.append(token)
        place += length
    return tagged
