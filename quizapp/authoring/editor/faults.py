"""A fault in a file, in the words of the forms and traced to its box."""

import re
from string import ascii_lowercase

from question_bank import InputError
from question_bank.authoring.lint import strings_in
from quizapp.authoring.editor.controls import Box, Note

_PLACE = re.compile(r"In (?:case [^:]*|\w[^:“]*): ")
_LETTERED = re.compile(r"In part \((\w)\)(?:, answer (\d+))?:")
_ABOUT_A_NAME = re.compile(r"cannot be a name|Two \w+ are called")
# A file's messages name its headings, which somebody who uses the forms has never seen.
_IN_FORM_WORDS = {
    r"Add it under \[given\][^.]*\.": "Add a figure of that name, or check the spelling.",
    r"Add show = .*": "Choose where it is shown.",
    r"There is no section\..*": "Add a part.",
    r"a valid integer.*": "a whole number.",
    r"\bgivens\b": "figures",
    r"\bgiven\b(?= “|,|\.)": "figure",
}


def in_form_words(error: Exception) -> str:
    said = str(error.__cause__ if isinstance(error.__cause__, InputError) else error)
    for pattern, words in _IN_FORM_WORDS.items():
        said = re.sub(pattern, words, said)
    return re.sub(r"In section (\d+)(?:, part (\d+))?[^:]*:", _as_lettered, said)


def _as_lettered(place: re.Match[str]) -> str:
    answer = f", answer {place[2]}" if place[2] else ""
    return f"In part ({ascii_lowercase[(int(place[1]) - 1) % 26]}){answer}:"


def without_place(said: str) -> str:
    return _PLACE.sub("", said, 1)


def box_at_fault(boxes: list[Box], error: InputError) -> Box | None:
    """The box that holds the text near which the error arose. The surest signs are tried first."""
    if not (near := str(getattr(error.__cause__, "near", ""))):
        return None
    said = in_form_words(error)
    suspects = [
        *(box for box in reversed(boxes) if box.is_name and box.held == near and _ABOUT_A_NAME.search(said)),
        *(box for box in boxes if box.note is Note.NAMED and box.about == near),
        *(box for box in boxes if near in _texts_in(box)),
        *(box for box in boxes if _uses(box, near)),
        *(box for box in boxes if box.id.endswith(f"-{near}")),
    ]
    in_its_part = [box for box in suspects if box.id.startswith(_group_named_in(said))]
    return next(iter(in_its_part or suspects), None)


def _group_named_in(said: str) -> str:
    """How the ids of its boxes begin, or nothing if no part is named."""
    if not (place := _LETTERED.match(said)):
        return ""
    return f"{place[1]}-answer{place[2]}-" if place[2] else f"{place[1]}-"


def _texts_in(box: Box) -> list[str]:
    if box.held is None:
        return []
    return [text for text in strings_in({"": box.held}) if text] or [str(box.held)]


def _uses(box: Box, name: str) -> bool:
    """Text uses a name only in braces."""
    texts = (text for text in _texts_in(box) if box.note is not Note.TEXT or "{" in text)
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for text in texts)
