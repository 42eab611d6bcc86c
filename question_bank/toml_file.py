"""Reading a TOML file that somebody wrote by hand, and that may be anything."""

import re
import tomllib
from typing import Any

from question_bank.errors import InputError
from question_bank.tables.reader import decode

MAX_BYTES = 200_000
# tomllib's time and memory grow with the square of the parts in a key such as a.b.c.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")
_CURES = {
    "Unescaped": "Put text with a backslash in single quotation marks.",
    "Invalid hex": "Put text with a backslash in single quotation marks.",
    "Cannot": "Something has been given twice. Each key goes once under its heading.",
    "Duplicate": "Something has been given twice. Each key goes once under its heading.",
    "Unclosed": "Put a comma between the items of a list, and close its brackets. Braces must close on their own line.",
}


def text_of(data: bytes, what: str) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"A {what} may have at most {MAX_BYTES:,} bytes.")
    if not data.strip():
        raise InputError(f"The {what} is empty. Check that it was saved.")
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"The {what} is not plain text. Save it as plain text, in UTF-8.") from error


def parse(text: str, what: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise InputError(f"The {what} has a key with over 100 dotted parts.")
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cure = next((cure for start, cure in _CURES.items() if str(error).startswith(start)), None)
        raise InputError(
            f"The {what} is not valid TOML: {error}. {cure or 'Text needs straight double quotes.'}"
        ) from error
    except ValueError as error:
        raise InputError(f"The {what} has a number with too many digits.") from error
