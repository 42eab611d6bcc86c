"""Reading a TOML file that somebody wrote by hand, and that may be anything."""

import re
import tomllib
from typing import Any

from question_bank.errors import InputError

MAX_BYTES = 200_000
# tomllib's time and memory grow with the square of the parts in a key such as a.b.c.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")
# What is likely to be wrong, by the look of the line at fault. The first that fits is said.
_CURES = {
    r"^\s*\[\[?[\w.]*(section|part|example|version)\]\s*$": "Give this heading double square brackets, every time.",
    r"^[^\"']*\xa0": "It has a no-break space, as text that is pasted may. Type its spaces again.",
    r"=\s*[“‘]|[”’]\s*$": "Text needs straight quotes.",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true or false in small letters.",
    r"[=,\[]\s*-?\.\d": "Put a 0 before the decimal point.",
    r"""=[^"']*\d,\d{3}""": "Write a number with no commas.",
    r"=\s*'[^']*\w'\w": "The apostrophe ends the text. Put three single quotation marks at each end instead.",
    r'=\s*"[^"]*\\': "Put text with a backslash in single quotation marks.",
    r'=\s*"[^"]*[(=,] ?"\w': "Inside a formula, put words in single quotation marks.",
    r"""^[^"']*\{[^}]*$""": "What is in braces must stay on one line.",
}
GROUPED_DIGITS = "Write a number with no commas, and a space after each comma that parts two numbers."
_LIST_OF_NUMBERS = re.compile(r"=[ \t]*\[[-\d.,\[\] \t]{1,5000}")
_SHORT_TEXT = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?""")


def has_grouped_digits(text: str) -> bool:
    """1,000 can only be one number. 1,500 is taken for one if other commas have a space after them."""
    return bool(re.search(r"\d,0\d\d(?!\d)", text) or (re.search(r"\d,\d{3}(?!\d)", text) and ", " in text))


def text_of(data: bytes, what: str, most_bytes: int = MAX_BYTES) -> str:
    # Slow to import, and the bank's own files do not need it.
    from question_bank.tables.reader import decode

    if len(data) > most_bytes:
        raise InputError(f"A {what} may have at most {most_bytes:,} bytes.")
    if not data.strip():
        raise InputError(f"The {what} is empty. Check that it was saved.")
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"The {what} is not plain text. Save it as plain text, in UTF-8.") from error


def parse(text: str, what: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise InputError(f"The {what} has a key with over 100 dotted parts.")
    # Lines of a long text are not told from the file's own, and seldom look like them.
    for found in _LIST_OF_NUMBERS.finditer(_SHORT_TEXT.sub('""', text)):
        if has_grouped_digits(found[0].replace("], ", "]")):
            line = found.string.count("\n", 0, found.start()) + 1
            raise InputError(f"Line {line} of the {what} is unclear. {GROUPED_DIGITS}")
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The {what} is not valid TOML: {error}. {_cure(text, str(error))}") from error
    except ValueError as error:
        raise InputError(f"The {what} has a number with too many digits.") from error


def _cure(text: str, error: str) -> str:
    place = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1 if place else -1][:500]
    usual = "Each key and each heading goes once." if error.startswith(("Cannot", "Duplicate")) else ""
    fitting = (cure for look, cure in _CURES.items() if re.search(look, line))
    return next(fitting, usual or "Text needs straight double quotes, and a list needs commas.")
