"""How wide a line of text will be, in ems. Figures are exact, words lack their kerning, and symbols are estimates."""

import re
from functools import lru_cache

from question_bank.papers.pdf.compiler import letter_widths
from question_bank.papers.pdf.words import Runs

# A letter or a sign, perhaps with an index or a power, as `words` writes them.
_SYMBOL = re.compile(
    r"(?:upright\()?\\?(?P<alone>[ -~Α-ω−×…∑])\)?"
    r'|attach\(\\?(?P<base>[A-Za-zΑ-ω]), [bt]r: "?(?P<small>[A-Za-z0-9 ]{1,6})"?\)'
)
_SMALL_LETTER, _CAPITAL, _SIGN, _IN_AN_INDEX, _THIN = 0.58, 0.9, 1.2, 0.42, 0.17


class Unmeasured(Exception):
    """Only Typst can set it: another script, a control character, or a formula of more than plain symbols."""


def width_of(runs: Runs) -> float:
    return sum(text_width(run) if isinstance(run, str) else _maths_width(run[0]) for run in runs)


def fits(runs: Runs, room: float) -> bool:
    try:
        return width_of(runs) <= room
    except Unmeasured:
        return False


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    try:
        return sum(map(letter_widths().__getitem__, text))
    except KeyError:
        raise Unmeasured from None


@lru_cache(maxsize=1024)
def _maths_width(source: str) -> float:
    symbols = source.split("\n")
    # The estimates' errors would add up.
    if len(symbols) > 4:
        raise Unmeasured
    return sum(map(_symbol_width, symbols))


def _symbol_width(source: str) -> float:
    if source == "thin":
        return _THIN
    if not (found := _SYMBOL.fullmatch(source)):
        raise Unmeasured
    letter, small = found["alone"] or found["base"], (found["small"] or "").replace(" ", "")
    is_wide = letter.isupper() or letter in "mw"
    return (_SIGN if not letter.isalnum() else _CAPITAL if is_wide else _SMALL_LETTER) + _IN_AN_INDEX * len(small)
