"""Loading rubrics, and the vocabulary and claims that they share, from `question_bank/rubrics`."""

import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ConfigDict

from question_bank.errors import InputError
from question_bank.marking.written.figures import FigureRule
from question_bank.marking.written.lexicon import Lexicon
from question_bank.marking.written.patterns import Claims, Pattern
from question_bank.model.record import FormulaText, Record

ALWAYS = "1"
_FOLDER = Path(__file__).parents[2] / "rubrics"
_Table = tuple[tuple[str, str], ...]


class _Entry(Record):
    model_config = ConfigDict(extra="forbid")


class Case(_Entry):
    """How a point is earned when `when` holds for the question's figures."""

    when: FormulaText = ALWAYS
    needs: tuple[str, ...]
    lost_by: tuple[str, ...] = ()
    missing: str
    label: str = ""
    """In place of the point's own."""


class RubricPoint(_Entry):
    id: str
    label: str
    weight: float = 1
    optional: bool = False
    """It is asked for only by a question that names it."""
    attempted: tuple[str, ...] = ()
    """Signs that the student tried for this point. If it is then neither earned nor lost, a teacher should look."""
    shaky: tuple[str, ...] = ()
    """Signs that a point which was earned may not have been meant."""
    sure: tuple[str, ...] = ()
    """If given, a point that was earned without any of these is sent for review."""
    unsure: tuple[str, ...] = ()
    """Signs that the marker cannot tell. A teacher should look, whether the point was earned or not."""
    case: tuple[Case, ...]


class Misconception(_Entry):
    id: str
    report: str
    """As a report words it."""
    when: FormulaText = ALWAYS
    shown_by: tuple[str, ...]
    feedback: str


class Rubric(_Entry):
    parameters: tuple[str, ...] = ()
    settings: dict[str, Decimal] = {}
    """Figures that a question may supply, with their usual values."""
    flags: dict[str, FormulaText] = {}
    """Names that hold at every word of an answer when their condition holds for the question's figures."""
    shorthand: dict[str, str] = {}
    """As in shared/spelling.toml, and in place of it where they differ."""
    words: dict[str, str] = {}
    opposites: dict[str, str] = {}
    """Two lists of words, such as those for late and for on time, either of which may be in y's name."""
    claims: dict[str, tuple[str, ...]] = {}
    figures: dict[str, FigureRule] = {}
    point: tuple[RubricPoint, ...] = ()
    misconception: tuple[Misconception, ...] = ()


class Language(NamedTuple):
    """All that is needed to read an answer to one rubric."""

    lexicon: Lexicon
    claims: Claims


def rubric_names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.toml"))


@cache
def rubric(name: str) -> Rubric:
    if name not in rubric_names():
        raise InputError(f"There is no rubric {name!r}. The rubrics are: {', '.join(rubric_names())}.")
    return _with_bases(name)


@cache
def _with_bases(name: str) -> Rubric:
    """A base is another rubric, or a file in bases/, which has no points of its own."""
    own = _read(_FOLDER / f"{name}.toml")
    for base in map(_with_bases, own.pop("extends", ())):
        for field, inherited in base:
            added = own.get(field, type(inherited)())
            own[field] = inherited | added if isinstance(inherited, dict) else (*inherited, *added)
    return Rubric.model_validate(own)


@cache
def language(name: str) -> Language:
    own = rubric(name)
    lexicon = _lexicon(tuple(own.words.items()), tuple(own.shorthand.items()), tuple(own.opposites.items()))
    return _language(lexicon, {**_shared()["claims"], **own.claims})


@cache
def listed_language() -> tuple[Language, frozenset[str]]:
    """For points that a question lists for itself, with the concepts whose words stand for each other."""
    own = _read(_FOLDER / "listed/words.toml")
    lexicon = _lexicon(tuple(own["words"].items()))
    return _language(lexicon, _shared()["claims"]), frozenset(own["alike"].split())


def _language(lexicon: Lexicon, claims: dict[str, Any]) -> Language:
    patterns = {claim: [Pattern.parse(text, lexicon.stem) for text in texts] for claim, texts in claims.items()}
    return Language(lexicon, Claims(patterns))


@cache
def _lexicon(own_words: _Table, own_shorthand: _Table = (), opposites: _Table = ()) -> Lexicon:
    shared = _shared()
    concepts: dict[str, list[str]] = {}
    for concept, entries in (*shared["words"].items(), *own_words):
        concepts.setdefault(concept, []).extend(_entries(entries))
    meanings = (*shared["shorthand"].items(), *own_shorthand)
    shorthand = {short: meaning for meaning, shorts in meanings for short in shorts.split()}
    pairs = [(_entries(one), _entries(other)) for one, other in opposites]
    return Lexicon(shorthand, _entries(shared["stemming"]["leave"]), concepts, shared["units"].values(), pairs)


@cache
def _shared() -> dict[str, dict[str, Any]]:
    merged: dict[str, dict[str, Any]] = {}
    for file in sorted(_FOLDER.glob("shared/*.toml")):
        for table, entries in _read(file).items():
            if repeated := entries.keys() & merged.setdefault(table, {}).keys():
                raise ValueError(f"{file.name} declares {sorted(repeated)} again")
            merged[table] |= entries
    return merged


def _entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",") if entry.strip()]


def _read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))
