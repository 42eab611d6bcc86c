"""A fault in a file, in the words of the forms and traced to its box."""

import re
from string import ascii_lowercase

from question_bank import InputError
from question_bank.authoring.lint import strings_in
from quizapp.authoring.editor.controls import Box, Note

_PLACE = re.compile(r"In (?:case [^:]*|section|given|words|step|table|plot|picture|require|prefer|\w+)[^:“]*: ")
# A file's messages name its headings, which somebody who uses the forms has never seen.
_IN_FORM_WORDS = {
    r"Add it under \[given\][^.]*\.": "Add a figure of that name, or check the spelling.",
    r"Add show = .*": "Choose where it is shown.",
    r"There is no section\..*": "Add a part.",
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
    near = str(getattr(error.__cause__, "near", ""))
    texts = [(box, [*strings_in({"": box.held})][:-1] or [str(box.held)]) for box in boxes if box.held is not None]
    word = re.compile(rf"(?<!\w){re.escape(near)}(?!\w)")
    suspects = [
        *(box for box, _ in texts if box.note is Note.NAMED and box.about == near),
        *(box for box, held in texts if near in held),
        *(
            box
            for box, held in texts
            if any(word.search(text) for text in held if box.note is not Note.TEXT or "{" in text)
        ),
        *(box for box in boxes if box.id.endswith(f"-{near}")),
    ]
    return suspects[0] if near and suspects else None
