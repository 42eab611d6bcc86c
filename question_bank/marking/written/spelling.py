"""Word forms and misspellings. A real English word is never changed, so "casual" stays "casual".

The dictionaries are slow to import, and most commands need none.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

_NEGATING_PREFIXES = ("un", "non")
_LONGEST_WORD = 24
_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
# Not "no": a slip must never be mended into a denial.
_SHORT_WORDS = [
    "up",
    "by",
    "is",
    "in",
    "of",
    "to",
    "on",
    "or",
    "it",
    "if",
    "as",
    "at",
    "be",
    "we",
    "so",
    "an",
    "do",
    "go",
    "my",
    "us",
]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    import snowballstemmer

    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


@lru_cache(maxsize=50_000)
def is_english(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, lang="en", low_memory=True)


def with_inflections(words: Iterable[str]) -> set[str]:
    forms = set()
    for word in words:
        root = word.removesuffix("e")
        forms |= {word, *filter(is_english, (f"{word}s", f"{root}ed", f"{root}ing"))}
    return forms


def respell_short(word: str) -> str | None:
    """Two letters are too few to go by likeness, so one must be the key beside the right one, or the two swapped."""
    if len(word) != 2 or word in _SHORT_WORDS:
        return None
    for meant in _SHORT_WORDS:
        changed = [typed + due for typed, due in zip(word, meant, strict=True) if typed != due]
        if word == meant[::-1] or (len(changed) == 1 and (changed[0] in _KEYS or changed[0][::-1] in _KEYS)):
            return meant
    return None


def respell(word: str, *word_lists: Collection[str]) -> list[str] | None:
    """The known word that was meant, if one is near enough. Earlier lists win a tie."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA, Indel

    if not 3 <= len(word) <= _LONGEST_WORD:
        return None
    reach = 1 if len(word) < 6 else 2 if len(word) < 11 else 3
    # The least of these is the best: fewest edits, the same first letter, the same letters, then the most alike.
    near = [
        (
            distance,
            known[0] != word[0],
            sorted(known) != sorted(word),
            -Indel.normalized_similarity(word, known),
            rank,
            known,
        )
        for rank, words in enumerate(word_lists)
        for known, distance, _ in process.extract(word, words, scorer=OSA.distance, score_cutoff=reach, limit=None)
        # Keeping the first letter stops a prefix such as "in" from being dropped as a slip of the finger.
        if len(known) > 2 and (known[0] == word[0] or (distance == 1 and len(word) > 4))
    ]
    if near and min(near)[0] == 1:
        return [min(near)[-1]]
    for prefix in _NEGATING_PREFIXES:
        if word.startswith(prefix) and any(word.removeprefix(prefix) in words for words in word_lists):
            return ["not", word.removeprefix(prefix)]
    return [min(near)[-1]] if near else None
