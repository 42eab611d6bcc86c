"""Checking a family's file and joining it with the shared files that it uses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from pydantic import Field, ValidationError

from question_bank.authoring.data_names import FIXED_NAMES, data_names, variable_names
from question_bank.authoring.inheriting import (
    INHERITED,
    Shelves,
    cases_of,
    expanded,
    marks_of,
    table_in,
    tables_in,
    versions_of,
    with_likes,
)
from question_bank.authoring.record import Data, Draft, FamilyFile, Part, Raw, Script, TopicFile, Versions
from question_bank.errors import did_you_mean
from question_bank.kinds import KINDS
from question_bank.kinds.number import NumberEntry
from question_bank.marking.written import rubric
from question_bank.model.record import Entry, UnknownKey
from question_bank.model.steps import Convention
from question_bank.model.values import TooMuchWork, metered
from question_bank.recipes.catalogue import SHAPES
from question_bank.toml_file import parse
from question_bank.writing.expressions import Expression, Lint
from question_bank.writing.scope import Definition, FileFault
from question_bank.writing.sheet import PartEntry

Shared = tuple[tuple[str, str], ...]
"""The name and text of each topic's file that a family needs, each after those that it uses itself."""
E = TypeVar("E", bound=Entry)

_ALLOWANCE = 3_000_000
_NAMED = ("given", "words", "step", "table", "plot")
_EXAMPLES = {
    "marks": "1",
    "minutes": "5",
    "name": '"answer"',
    "formula": '"sd / sqrt(n)"',
    "expect": "{ answer = 2.5 }",
}


@lru_cache(maxsize=512)
def parsed(text: str) -> Raw:
    """Shared between callers, so never changed."""
    return parse(text, "file")


def shared_by(text: str, topics: Mapping[str, str]) -> Shared:
    needed: dict[str, str] = {}

    def gather(user: str, waiting: tuple[str, ...]) -> None:
        used = parsed(user).get("use", [])
        for name in map(str, used if isinstance(used, list) else [used]):
            if name not in topics:
                cure = did_you_mean(name, topics) or f" The topics are: {', '.join(topics)}."
                raise FileFault(f"There is no topic “{name}” to use.{cure}", name)
            if name not in needed and name not in waiting:
                gather(topics[name], (*waiting, name))
                needed[name] = topics[name]

    gather(text, ())
    return tuple(needed.items())


class _Shelf(NamedTuple):
    file: TopicFile
    entries: Shelves


@lru_cache(maxsize=128)
def _shelf(name: str, text: str, shared: Shared) -> _Shelf:
    entries = with_likes(parsed(text), _shelves(_shelves_of(shared)))
    return _Shelf(_valid(TopicFile, parsed(text) | entries, Lint(frozenset(), frozenset()), f"topic {name}"), entries)


def _shelves_of(shared: Shared) -> list[_Shelf]:
    return [_shelf(name, text, shared_by(text, dict(shared))) for name, text in shared]


def _shelves(shelves: Sequence[_Shelf], own: Shelves | None = None) -> Shelves:
    every = [*(shelf.entries for shelf in shelves), own or {}]
    return {key: {name: entry for each in every for name, entry in each.get(key, {}).items()} for key in INHERITED}


@lru_cache(maxsize=256)
def read_family(text: str, shared: Shared) -> Script:
    shelves, strings = _shelves_of(shared), frozenset(_strings(parsed(text)))
    try:
        with metered(_ALLOWANCE):
            cases = {name: _Case(raw, shelves) for name, raw in cases_of(parsed(text))}
            lint = Lint(frozenset(name for case in cases.values() for name in case.names()), strings)
            drafts = {name: case.draft(lint, f"case {name}" if name else "") for name, case in cases.items()}
    except (TooMuchWork, RecursionError) as error:
        raise FileFault("The file has too much in it. Use fewer cases, versions or parts.") from error
    worths = {marks_of(case.raw, method) for case in cases.values() for method in case.methods}
    if len(worths) > 1:
        listed = " and ".join(map(str, sorted(worths)))
        raise FileFault(f"Each case and each method must be worth the same, but some add up to {listed}.", "marks")
    return Script(drafts, strings)


def _strings(raw: Raw) -> Iterator[str]:
    waiting: list[Any] = [raw]
    while waiting:
        if isinstance(item := waiting.pop(), str):
            yield item
        elif isinstance(item, dict | list):
            waiting += [*item, *item.values()] if isinstance(item, dict) else item


class _Size(Entry):
    what = "[data] table"

    n: Expression | None = None
    hidden: bool = Field(default=False, strict=True)


class _Case:
    """A family with one case laid over it, first as it was written and then checked."""

    def __init__(self, raw: Raw, shelves: Sequence[_Shelf]) -> None:
        own = with_likes(raw, _shelves(shelves))
        self.raw, self._shared, every = raw | own, [shelf.file for shelf in shelves], _shelves(shelves, own)
        self._sections = tables_in(raw, "section")
        self._parts = [
            [versions_of(part, every) for part in expanded(tables_in(section, "part"))] for section in self._sections
        ]
        self._versions = [version for parts in self._parts for _, versions in parts for version in versions]
        self.methods = {str(part["method"]) for part in self._versions if "method" in part} or {""}
        shape = str(table_in(raw, "data").get("shape"))
        if "data" in raw and shape not in SHAPES:
            raise FileFault(f"[data] needs a shape, which is one of: {', '.join(SHAPES)}.", "data")
        self._recipe = SHAPES.get(shape)

    def names(self) -> Iterator[str]:
        yield from (*FIXED_NAMES, *(name for shared in self._shared for name in shared.named))
        yield from (name for key in _NAMED for name in table_in(self.raw, key))
        yield from (name for section in self._sections for name in table_in(section, "given"))
        yield from variable_names(table_in(self.raw, "variable"), own=True)
        if self._recipe:
            yield from data_names(self._recipe, () if self.raw["data"].get("hidden") else self._recipe.columns)
        for part in self._versions:
            yield from [str(part.get("name"))] if "step" in part else table_in(part, "figures")
            yield from variable_names("xy", own=False) if "about" in part else ()
            try:
                yield from rubric(str(part["rubric"])).parameters if "rubric" in part else ()
            except ValueError as error:
                raise FileFault(str(error), str(part["rubric"])) from error

    def draft(self, lint: Lint, place: str) -> Draft:
        check = partial(_valid, lint=lint)
        parts = [
            [
                self._part(choose, versions, check, f"{place}, section {at}, part {n}")
                for n, (choose, versions) in enumerate(each, 1)
            ]
            for at, each in enumerate(self._parts, 1)
        ]
        file, data = check(FamilyFile, self.raw, place=place), self._data(check, f"{place}, data")
        asked = [part.versions[0] for each in parts for part in each if len(part.versions) == 1]
        steps = file.step | {part.name: part.step for part in asked if isinstance(part, NumberEntry)}
        own: dict[str, Definition] = {}
        tables: list[Mapping[str, Definition]] = [file.given, *(section.given for section in file.section)]
        tables += (file.words, steps, file.table, file.plot)
        for table in tables:
            if twice := own.keys() & table.keys():
                raise FileFault(f"Two things are called “{min(twice)}”. Rename one of them.", min(twice))
            own |= table
        files = [*self._shared, file]
        supplied = data_names(type(data.recipe), data.columns) if data else {}
        shared = {name: entry for each in self._shared for name, entry in each.named.items()}
        return Draft(
            file=file,
            data=data,
            givens=file.given,
            parts=parts,
            definitions=FIXED_NAMES | shared | supplied | variable_names(file.variable, own=True) | own,
            symbols={name: step.symbol for each in self._shared for name, step in each.step.items() if step.symbol}
            | _joined(files, lambda each: each.symbols),
            conventions=[
                Convention(id=name, label=entry.label, givens=entry.given)
                for name, entry in _joined(files, lambda each: each.convention).items()
            ],
            methods=_joined(files, lambda each: each.methods),
            reports=_joined(files, lambda each: each.report),
        )

    @staticmethod
    def _part(choose: Any, versions: list[Raw], check: Callable[..., Any], place: str) -> Part:
        entries: list[PartEntry] = []
        for version in versions:
            kinds = (each for kind in KINDS for each in kind.entries if version.keys() & set(each.known_by))
            keys = {key: value for key, value in version.items() if key != "when"}
            entries.append(check(next(kinds, NumberEntry), keys, place=place))
        conditions = [version.get("when") for version in versions]
        return Part(entries, check(Versions, {"when": conditions, "choose": choose}, place=place))

    def _data(self, check: Callable[..., Any], place: str) -> Data | None:
        if not self._recipe:
            return None
        keys = {key: value for key, value in self.raw["data"].items() if key != "shape"}
        size = check(_Size, {key: keys.pop(key) for key in _Size.model_fields if key in keys}, place=place)
        if self._recipe.takes_n != bool(size.n):
            raise FileFault(
                f"This shape {'needs a size, such as n = 8' if not size.n else 'chooses its own n'}.", "shape"
            )
        return Data(check(self._recipe, keys, place=place), size.n, () if size.hidden else self._recipe.columns)


def _joined(files: Sequence[Any], table: Callable[[Any], Mapping[str, Any]]) -> dict[str, Any]:
    return {name: entry for file in files for name, entry in table(file).items()}


def _valid(entry: type[E], raw: Raw, lint: Lint, place: str) -> E:
    """The first fault is reported, with its place and its cure."""
    try:
        return entry.model_validate(raw, context=lint)
    except ValidationError as error:
        fault = error.errors()[0]
    keys = [step for step in fault["loc"] if isinstance(step, int) or (step.isidentifier() and step not in _UNSAID)]
    last = next((key for key in reversed(keys) if isinstance(key, str)), "")
    cause, given = fault.get("ctx", {}).get("error"), fault["input"]
    near = given if isinstance(given, str) else last
    if fault["type"] == "missing":
        keys.pop()
        message = f"{last} is missing. Add a line such as {last} = {_EXAMPLES.get(last, '“…”')}."
        message = f"There is no {last}. Start one with [[{last}]]." if last == "section" else message
        near = next((each[key] for each in (given, raw) for key in ("name", "ask", "say") if key in each), "")
    else:
        message = str(cause or fault["msg"].replace("Input should", "It should"))
        near = cause.key if isinstance(cause, UnknownKey) else getattr(cause, "near", "") or near
    steps = "".join(f" {key + 1}" if isinstance(key, int) else f", {key}" for key in keys)
    where = f"{place}{steps}".strip(", ")
    raise FileFault(
        f"{f'In {where}: ' if where else ''}{message.rstrip('.')}{'' if message.endswith('?') else '.'}", str(near)
    )


_UNSAID = ("step", "constrained", "float", "bool")
