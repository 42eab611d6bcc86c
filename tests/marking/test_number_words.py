from decimal import Decimal

import pytest

from question_bank.marking.written.number_words import read_number_words
from question_bank.marking.written.tokens import Token


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("zero", "0"),
        ("nineteen", "19"),
        ("ninety nine", "99"),
        ("two hundred and six", "206"),
        ("fifteen hundred forty", "1540"),
        ("zero point zero five", "0.05"),
        ("twenty one point four thousand", "21400"),
        ("between two and three", "2 3"),
        ("two six", ""),
        ("twenty ten", ""),
        ("one point twenty", ""),
    ],
)
def test_words_are_read_only_when_they_spell_one_number(words, numbers):
    tokens = read_number_words([Token(word, place, place + 1) for place, word in enumerate(words.split())])
    assert [size for token in tokens for size in token.sizes] == list(map(Decimal, numbers.split()))
