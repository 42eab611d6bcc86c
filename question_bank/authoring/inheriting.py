"""Putting together what a file leaves to be filled in: its case, what is `like` something else, and its recipes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from question_bank.authoring.record import Raw
from question_bank.errors import did_you_mean
from question_bank.kinds import KINDS
from question_bank.model.marks import total
from question_bank.model.values import charge
from question_bank.recipes.sums import sums
from question_bank.writing.conditions import with_reasons
from question_bank.writing.scope import FileFault
from question_bank.writing.steps import StepEntry, renamed

INHERITED = ("step", "part", "table", "plot")
_MERGED = ("given", "symbols", "words", "variable", *INHERITED)
_CASE_KEYS = (*_MERGED, "text", "show", "data", "require", "prefer", "section")
_PART_RECIPES = {"sums": sums}

Shelves = Mapping[str, Raw]
"""For each of `INHERITED`, the entries that there are to be like, by name."""


def table_in(raw: Raw, key: str) -> Raw:
    if not isinstance(found := raw.get(key, {}), dict):
        raise FileFault(f"Write {key} as a heading in single square brackets, such as [{key}] or [{key}.name].", key)
    return found


def tables_in(raw: Raw, key: str) -> list[Raw]:
    found = raw.get(key, [])
    found = [found] if isinstance(found, dict) else found
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise FileFault(f"Start each {key} with a heading in double square brackets.", key)
    charge(100 * len(found))
    return found


def cases_of(raw: Raw) -> Iterator[tuple[str, Raw]]:
    """The file with each case laid over it. The case's givens are drawn just after it is chosen."""
    if not (cases := table_in(raw, "case")):
        yield "", raw
    given = table_in(raw, "given")
    if "case" not in given:
        given = {"case": f"pick({', '.join(map(repr, cases))})"} | given
    before = list(given)[: list(given).index("case") + 1]
    for name in cases:
        case = table_in(cases, name)
        if unknown := [key for key in case if key not in _CASE_KEYS]:
            cure = did_you_mean(unknown[0], _CASE_KEYS) or f" Put it under [case.{name}.given] or [case.{name}.words]."
            raise FileFault(f"“{unknown[0]}” is not a key of a case.{cure}", unknown[0])
        merged = {key: table_in(raw, key) | table_in(case, key) for key in _MERGED}
        # The first dict only fixes the order of the keys, which is the order of drawing.
        merged["given"] = dict.fromkeys([*before, *table_in(case, "given")]) | given | table_in(case, "given")
        for key in ("require", "prefer"):
            merged[key] = _conditions(raw, key) | _conditions(case, key)
        yield name, raw | case | merged | {"section": tables_in(raw, "section") + tables_in(case, "section")}


def _conditions(raw: Raw, key: str) -> Raw:
    if not isinstance(found := with_reasons(raw.get(key, {})), dict):
        raise FileFault(f'Write a condition in quotation marks, such as {key} = "n > 5".', key)
    return found


def with_likes(raw: Raw, shared: Shelves) -> dict[str, Raw]:
    """The file's own steps, parts, tables and plots, each with the keys of what it is like."""
    return {key: _resolved(table_in(raw, key), shared[key], key) for key in INHERITED}


def _resolved(own: Raw, shared: Raw, sort: str) -> Raw:
    def entry(name: str, waiting: tuple[str, ...]) -> Raw:
        charge(100)
        found = table_in(own, name)
        like = found.get("like")
        if isinstance(like, str) and like in own and like not in waiting:
            return _over(entry(like, (*waiting, like)), found)
        # A part may be like a step, which is looked up when the part is asked.
        return found if like is None or (sort == "part" and str(like) not in shared) else _like(like, shared, found)

    return {name: entry(name, (name,)) for name in own}


def _like(name: Any, among: Raw, entry: Raw) -> Raw:
    if not isinstance(name, str) or name not in among:
        cure = did_you_mean(str(name), among) or " Add its topic to use = […]."
        raise FileFault(f"There is nothing called “{name}” to be like.{cure}", str(name))
    return _over(among[name], entry)


def _over(base: Raw, entry: Raw) -> Raw:
    """The entry's keys laid over the base's. Its `using` renames what the base's formulas refer to."""
    if using := {name: str(other) for name, other in table_in(entry, "using").items()}:

        def changed(holder: Raw) -> Raw:
            texts = holder.get("formula", [])
            texts = texts if isinstance(texts, list) else [texts]
            return holder | {"formula": [renamed(str(text), using) for text in texts]}

        def renamed_in(holder: Raw, *keys: str) -> Raw:
            return holder | {key: renamed(str(holder[key]), using) for key in keys if key in holder}

        if isinstance(limits := base.get("limits"), dict):
            base = base | {"limits": renamed_in(limits, "least", "most")}
        base = renamed_in(changed(base), "within", "rounded_like") | {
            "slips": list(map(changed, tables_in(base, "slips")))
        }
    return base | {key: value for key, value in entry.items() if key not in ("like", "using")}


def expanded(parts: Sequence[Raw]) -> Iterator[Raw]:
    """With each recipe replaced by its parts."""
    for part in parts:
        if "recipe" not in part:
            yield part
        elif part.keys() == {"recipe", "marks"} and str(part["recipe"]) in _PART_RECIPES:
            yield from _PART_RECIPES[part["recipe"]](table_in(part, "marks"))
        else:
            raise FileFault(f"A recipe has only its marks, and is one of: {', '.join(_PART_RECIPES)}.", "recipe")


def versions_of(part: Raw, shelves: Shelves) -> tuple[Any, list[Raw]]:
    """What chooses among a part's versions, and each of them in full."""
    whole = _with_shared_part(part, shelves)
    common = {key: value for key, value in whole.items() if key not in ("version", "choose")}
    versions = tables_in(whole, "version")
    if any("marks" in version for version in versions):
        raise FileFault("Every version is worth the same, so put marks on the part itself.", "version")
    merged = [_with_shared_part(common | version, shelves) for version in versions] or [common]
    return whole.get("choose"), [each if _has_kind(each) else _with_step(each, shelves) for each in merged]


def _has_kind(part: Raw) -> bool:
    return any(key in part for kind in KINDS for entry in kind.entries for key in entry.known_by)


def _with_shared_part(part: Raw, shelves: Shelves) -> Raw:
    says_nothing = not (_has_kind(part) or {"formula", "version"} & part.keys())
    like = str(part.get("like", part.get("name") if says_nothing else ""))
    if like in shelves["part"]:
        return _over(shelves["part"][like], part)
    return _like(like, shelves["part"], part) if "like" in part and _has_kind(part) else part


def _with_step(part: Raw, shelves: Shelves) -> Raw:
    """A number part is its step's keys and its own, side by side. With no formula, it asks for the step of its name."""
    step = {key: value for key, value in part.items() if key in (*StepEntry.model_fields, "using")}
    name = str(part.get("name"))
    if "like" in part:
        step = _like(part["like"], shelves["step"] | shelves["part"], step)
    elif "formula" not in part and name in shelves["step"]:
        step = _like(name, shelves["step"], step)
    return {key: value for key, value in part.items() if key not in (*step, "like", "using")} | {"step": step}


def marks_of(raw: Raw, method: str | None = None) -> float:
    """What one case is worth, under a method of working or else the first."""
    parts = [part for section in tables_in(raw, "section") for part in expanded(tables_in(section, "part"))]
    method = method or next((part["method"] for part in parts if "method" in part), None)
    marks = (part.get("marks", 0) for part in parts if part.get("method", method) == method)
    return total(share for each in marks for share in (each.values() if isinstance(each, dict) else [each]))
