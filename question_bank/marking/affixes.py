"""What people type around a figure: a currency before it, and a multiple or a unit after it.

The patterns are for lower-case text.
"""

import re
from functools import lru_cache

_CURRENCY_SIGNS = r"$¢-¥৳฿\u20a0-\u20c0"
# A sign, perhaps with its country, or a code.
CURRENCY = (
    rf"(?:(?:us|ca?|au?|nz|hk|sg?|r)?[{_CURRENCY_SIGNS}]"
    r"|(?:rs|re|inr|pkr|lkr|npr|tk|usd|eur|gbp|aud|cad|nzd|sgd|chf|jpy|cny|rmb|zar|ngn|ksh|kes|aed|php|rm|rp|kr)\.?+)"
)
# Money as it is written where a point parts thousands. In English the euro sign comes first, with no space.
POINT_GROUPING_MONEY = re.compile(r"^-? ?(?:rp|r\$|kr|₺|€ )|(?:€|eur|kr|₫|₺)\.?$")

# Each word, and the power of ten that it stands for.
_MULTIPLES = {
    word: power
    for power, words in {
        2: "hundred 百",
        3: "thousand k grand tsd tausend mille duizend ribu hazar 千",
        4: "万 萬 만",
        5: "lakh lac l",
        6: "million mn mln mil mio m millionen millón millon millones milhão milhao milhões milhoes milione milioni"
        " miljoen juta",
        7: "crore cr",
        8: "億 亿 억",
        9: "billion bn b milliard milliarde milliarden mrd mld miliardo miliardi miljard miliar bilhão bilhões",
        12: "trillion tn billón billones",
    }.items()
    for word in words.split()
}
# The other power that a word may stand for: metres, bytes, tons and litres, and the Spanish for a thousand.
_OTHER_MEANINGS = {"m": 0, "b": 0, "tn": 0, "l": 0, "mil": 3}
# Chinese, Japanese and Korean put no space before the next word, but 千克 is a kilogram.
_WORD_END = r"(?:(?![\w^])|(?<=[万萬만億亿억])|(?<=[百千])(?=[万萬億亿円元]))"
_MULTIPLE = re.compile(rf" ?({'|'.join(_MULTIPLES)})(?:(?<=\w{{3}})s)?{_WORD_END}")
_COUNTED_IN_MULTIPLES = re.compile(
    rf"\b(?:{'|'.join(word for word in _MULTIPLES if len(word) > 1)}|kelvin)s?\b|(?:\bin|\()\W*k\b|(?<![\d,.])000|000s"
)

# Letters, with a small power such as the 2 of cm^2.
UNIT = rf"(?:[^\W\d_]|[ /°.()%{_CURRENCY_SIGNS}]|(?<=[^\W\d_])(?:-(?=[^\W\d_])|\^?-?[123]\b)|(?<=per\ )10+\b)*"
# Words that change what the figure means, so that it would be wrong to drop them.
NOT_A_UNIT = re.compile(
    r"\b(?:or|not|negative|minus|plus|ve|less|more|over|under|pi|π|sqrt)\b"
    r"|^(?:[eo]\b|/ ?$|squared|cubed|dozen|(?:ten|hundred|thousand|million)ths?\b|(?:and a )?(?:half|quarter|third)\b)"
)


def powers_of(unit: str, *, in_multiples: bool) -> list[int]:
    """The powers of ten that the words after a figure may stand for, likeliest first.

    Where the question counts in thousands or the like, "2.5 thousand" may be just 2.5 with its unit.
    """
    words = []
    while found := _MULTIPLE.match(unit):
        words.append(found[1])
        unit = unit[found.end() :]
    if not words:
        return [0]
    power = sum(_MULTIPLES[word] for word in words)
    other = _OTHER_MEANINGS.get(words[0])
    if other == 0:
        return [0] if unit.startswith("/s") else [0, power]
    powers = [power] if other is None else [power, power - _MULTIPLES[words[0]] + other]
    return [0, *powers] if in_multiples else powers


@lru_cache(maxsize=256)
def counts_in_multiples(wording: str) -> bool:
    """Whether a question speaks of a unit such as thousand euros, £k or £000."""
    return bool(_COUNTED_IN_MULTIPLES.search(wording.lower()))
