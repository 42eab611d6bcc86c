"""Writing changes back into a file's text, so that its comments and its layout stay."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from question_bank.authoring.record import Raw

# The tables in which the order of the keys matters. Every table whose keys can be renamed must be here.
_IN_ORDER = ("given", "step", "columns", "option", "wrong", "branches", "case", "convention")
# Each of TOML's four kinds of text is passed over, since a # inside one starts no comment.
_TEXTS = (r'"""(?:[^\\]|\\.)*?"{3,5}', r"'''.*?'{3,5}", r'"(?:[^"\\]|\\.)*"', r"'[^']*'")
_TEXT_OR_COMMENT = re.compile("|".join([*_TEXTS, r"(#[^\r\n]*)"]), re.DOTALL)


def rewritten(source: str, raw: Raw) -> str:
    """`source`, changed only where it differs from `raw`. A comment that loses its place goes to the top."""
    before = tomllib.loads(source)
    if _alike(before, raw):
        return source
    text = _changed_in_place(source, before, raw) or tomlkit.dumps(_held_in_order(raw))
    displaced = _comments(source) - _comments(text)
    return "".join(f"{comment}\n" for comment in displaced.elements()) + text


def _changed_in_place(source: str, before: Raw, raw: Raw) -> str | None:
    """tomlkit cannot make every change in this way, as among dotted keys."""
    with suppress(TOMLKitError, ValueError, TypeError, LookupError):
        document = tomlkit.parse(source)
        _change(document, before, raw)
        text = tomlkit.dumps(document)
        if _alike(tomllib.loads(text), raw):
            return text
    return None


def _comments(text: str) -> Counter[str]:
    return Counter(found.rstrip() for found in _TEXT_OR_COMMENT.findall(text) if found)


def _held_in_order(value: Any, key: str = "") -> Any:
    """tomlkit writes plain values before tables, so where the order matters, tables among them are made inline."""
    if isinstance(value, list):
        return list(map(_held_in_order, value))
    if not isinstance(value, dict):
        return value
    are_tables = [isinstance(each, dict) for each in value.values()]
    if key not in _IN_ORDER or all(are_tables) or not any(are_tables):
        return {name: _held_in_order(each, name) for name, each in value.items()}
    table = tomlkit.table()
    for name, each in value.items():
        table[name] = _inline(each) if isinstance(each, dict) else each
    return table


def _inline(entries: Raw) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(entries)
    return table


def _alike(one: Any, other: Any) -> bool:
    """Unlike ==, it tells 1 from true, and minds the order of keys where that matters."""
    return json.dumps(_ordered(one), default=str) == json.dumps(_ordered(other), default=str)


def _ordered(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        names = list(value) if key in _IN_ORDER else sorted(value)
        # An empty table must not be taken for an empty list.
        return [(name, _ordered(value[name], name)) for name in names] if names else {}
    return list(map(_ordered, value)) if isinstance(value, list) else value


def _change(table: MutableMapping[str, Any], before: Raw, after: Raw, key: str = "") -> None:
    if key in _IN_ORDER and len(before) == len(after):
        before = _rename(table, before, list(after))
    kept = [name for name in before if name in after]
    if key in _IN_ORDER and list(after)[: len(kept)] != kept:
        kept = []
    for name in [name for name in before if name not in kept]:
        del table[name]
    for name, new in after.items():
        old = before[name] if name in kept else None
        if isinstance(old, dict) and isinstance(new, dict):
            _change(table[name], old, new, name)
        elif _are_tables(old) and _are_tables(new):
            _change_each(table[name], old, new)
        elif not _alike(old, new):
            table[name] = new


def _rename(table: Any, before: Raw, names: list[str]) -> Raw:
    """Gives the entries these names, in order. Each is taken out and put back whole, so that its comments stay."""
    first = next((at for at, old in enumerate(before) if old != names[at]), len(names))
    moving = {old: table[old] for old in list(before)[first:]}
    for old in moving:
        del table[old]
    for new, entry in zip(names[first:], moving.values(), strict=True):
        table[new] = entry
    return dict(zip(names, before.values(), strict=True))


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _change_each(tables: Any, before: Any, after: Any) -> None:
    for place, (old, new) in enumerate(zip(before, after, strict=False)):
        _change(tables[place], old, new)
    for _ in before[len(after) :]:
        tables.pop()
    for new in after[len(before) :]:
        tables.append(new)
