"""Numbers written in words, and the words that change a number: signs, thousands and per cent."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from text_to_num import alpha2digit

from question_bank.marking.written.tokens import Token

SCALES = {"hundred": 100, "thousand": 1000, "lakh": 100_000, "million": 1_000_000}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_LARGER = "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = frozenset(f"{_SMALL} {_LARGER}".split())
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_SIGNS = {"minus": "MINUS", "negative": "MINUS", "plus": "PLUS"}
NUMBER_WORDS = CARDINALS | {*SCALES, *_FRACTIONS}


def read_number_words(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    merged = list(_cardinals(tokens))
    for token, following in zip(merged, [*(later.word for later in merged[1:]), ""], strict=False):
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
        digits = alpha2digit(" ".join(token.word for token in run), "en", 0) if is_number and len(run) < 12 else ""
        if digits.replace(".", "", 1).isdigit():
            word = run[0].word if len(run) == 1 else digits
            yield Token(word, run[0].start, run[-1].end, {"NUMBER"}, sizes=(Decimal(digits),))
        else:
            yield from run
