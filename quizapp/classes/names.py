"""People's names, as lists write them."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent. Case folding turns ß into ss.
_PLAIN_LETTERS = str.maketrans(dict(zip("ıøłđðħ", "iolddh", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_SURNAME = re.compile(r"((?:(?:d[aeiou]s?|de[lnr]|della|l[ae]|van|von|te[nr]|al|el|bin) )*\S+) (.+)", re.IGNORECASE)


def ascii_letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS))


def words_of(name: str) -> frozenset[str]:
    """The same however the name is ordered, cased or punctuated."""
    spaced = "".join(" " if unicodedata.category(each)[0] == "P" else each for each in name.casefold())
    return frozenset(spaced.split())


def first_name_first(name: str, *, starts_with_surname: bool = False) -> str:
    """Turns "King, Martin, Jr." into "Martin King Jr."."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if starts_with_surname and len(parts) == 1 and (halves := _SURNAME.fullmatch(parts[0])):
        parts = list(halves.groups())
    return " ".join([*parts[1:], *parts[:1], *suffixes])
