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

# Each word, and the power of ten that it stands for.
_MULTIPLES = {
    word: power
    for power, words in {
        2: "hundred",
        3: "thousand k grand",
        5: "lakh lac",
        6: "million mn mln mil mio m",
        7: "crore cr",
        9: "billion bn b",
        12: "trillion tn",
    }.items()
    for word in words.split()
}
# These are also metres, minutes, bytes and tons.
_ALSO_UNITS = {"m", "b", "tn"}
_MULTIPLE = re.compile(rf" ?({'|'.join(_MULTIPLES)})(?:(?<=\w{{3}})s)?(?![\w^])")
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
    power = sum(_MULTIPLES[word] for word in words)
    if not words or (words[0] in _ALSO_UNITS and unit.startswith("/s")):
        return [0]
    return [0, power] if in_multiples or words[0] in _ALSO_UNITS else [power]


@lru_cache(maxsize=256)
def counts_in_multiples(wording: str) -> bool:
    """Whether a question speaks of a unit such as thousand euros, £k or £000."""
    return bool(_COUNTED_IN_MULTIPLES.search(wording.lower()))
