"""Numbers written in words, and the words that change a number: signs, thousands and per cent."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from question_bank.marking.written.tokens import Token

SCALES = {"hundred": 100, "thousand": 1000, "lakh": 100_000, "million": 1_000_000}
_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = dict(zip(f"zero {_UNITS} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
CARDINALS = frozenset(_VALUES)
_UNIT, _TEEN, _TEN = (f"(?:{words.replace(' ', '|')})" for words in (_UNITS, _TEENS, _TENS))
_BELOW_100 = f"(?:{_TEN}(?: {_UNIT})?|{_TEEN}|{_UNIT})"
_SPELT_NUMBER = re.compile(
    f"(?P<whole>(?:zero )*(?:zero|{_BELOW_100}(?: hundred(?:(?: and)? {_BELOW_100})?)?))"
    f"(?: point(?P<decimals>(?: zero| {_UNIT})+))?"
)
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_SIGNS = {"minus": "MINUS", "negative": "MINUS", "plus": "PLUS"}
NUMBER_WORDS = CARDINALS | {*SCALES, *_FRACTIONS}
_CHANGE_A_NUMBER = {"percent", *(word + ending for word in (*SCALES, *_FRACTIONS) for ending in ("", "s"))}


def read_number_words(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    merged = tokens if CARDINALS.isdisjoint([token.word for token in tokens]) else list(_cardinals(tokens))
    for place, token in enumerate(merged):
        if not token.sizes and token.word not in _CHANGE_A_NUMBER:
            result.append(token)
            continue
        following = merged[place + 1].word if place + 1 < len(merged) else ""
        last = result[-1] if result else Token("", 0, 0)
        singular = token.word.removesuffix("s")
        if singular in SCALES and last.word not in (*SCALES, "in"):
            _scale(result, token, SCALES[singular])
        elif singular in _FRACTIONS and (token.word == "half" or following in ("of", "is", ".", ",", "")):
            count = result.pop().sizes[0] if last.sizes and last.word in CARDINALS else Decimal(1)
            token.sizes, token.tags = (count / _FRACTIONS[singular],), {"NUMBER", "FRACTION"}
            result.append(token)
        else:
            if token.sizes and last.word in _SIGNS:
                token.tags.add(_SIGNS[last.word])
            if token.word == "percent" and last.sizes:
                last.tags.add("PERCENT")
            result.append(token)
    return result


def _scale(result: list[Token], token: Token, factor: int) -> None:
    """ "1.7 thousand" is one number, and so is the "thousand" of "each thousand"."""
    number = next((earlier for earlier in result[-2:] if earlier.sizes and earlier.end == result[-1].end), None)
    if number:
        number.sizes, number.end = tuple(size * factor for size in number.sizes), token.end
    else:
        result.append(Token(token.word, token.start, token.end, {"NUMBER"}, sizes=(Decimal(factor),)))


def _cardinals(tokens: list[Token]) -> Iterator[Token]:
    words = ["", *(token.word for token in tokens), ""]

    def spells(index: int) -> bool:
        before, word, after = words[index : index + 3]
        joins = (word == "point" and before in CARDINALS) or (word == "and" and before == "hundred")
        return word in CARDINALS or (word == "hundred" and before in CARDINALS) or (joins and after in CARDINALS)

    for is_number, indexes in groupby(range(len(tokens)), key=spells):
        run = [tokens[index] for index in indexes]
        digits = _in_digits(" ".join(token.word for token in run)) if is_number and len(run) < 12 else ""
        if digits:
            word = run[0].word if len(run) == 1 else digits
            yield Token(word, run[0].start, run[-1].end, {"NUMBER"}, sizes=(Decimal(digits),))
        else:
            yield from run


def _in_digits(words: str) -> str:
    """Empty unless the words spell one number, as "two hundred and six point five" does and "two six" does not."""
    if not (number := _SPELT_NUMBER.fullmatch(words)):
        return ""
    whole = 0
    for word in number["whole"].split():
        whole = whole * 100 if word == "hundred" else whole + _VALUES.get(word, 0)
    decimals = "".join(str(_VALUES[word]) for word in (number["decimals"] or "").split())
    return f"{whole}.{decimals}" if decimals else str(whole)
