"""The names that a file has defined, which a new one must avoid."""

import re
from itertools import count

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw


def file_and_cases(raw: Raw) -> list[Raw]:
    cases = table_in(raw, "case")
    return [raw, *(table_in(cases, name) for name in cases)]


def names_in(raw: Raw) -> set[str]:
    names = {"x", "y"} if "data" in raw or "dataset" in raw else set()
    for scenario in tables_in(raw, "scenario"):
        names.update(scenario)
    for holder in file_and_cases(raw):
        for key in ("given", "words", "step", "table", "plot", "picture"):
            names.update(table_in(holder, key))
        for section in tables_in(holder, "section"):
            names.update(table_in(section, "given"))
            names.update(str(part.get("name")) for part in tables_in(section, "part"))
    return names


def is_made_up(name: object) -> bool:
    """Whether it is one that the editor gives to a new number."""
    return bool(re.fullmatch(r"answer\d+", str(name)))


def fresh_name(raw: Raw, stem: str) -> str:
    taken = names_in(raw)
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)
