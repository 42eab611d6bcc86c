"""The topics' shared files that a family uses."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from question_bank.authoring.inheriting import INHERITED, Shelves, with_likes
from question_bank.authoring.lint import valid
from question_bank.authoring.record import Raw, TopicFile
from question_bank.errors import did_you_mean
from question_bank.toml_file import parse
from question_bank.writing.expressions import Lint
from question_bank.writing.scope import FileFault

Shared = tuple[tuple[str, str], ...]
"""The name and text of each topic's file that a family needs, each after those that it uses itself."""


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


class Topic(NamedTuple):
    file: TopicFile
    entries: Shelves


def read_topics(shared: Shared) -> list[Topic]:
    return [_read(name, text, shared_by(text, dict(shared))) for name, text in shared]


@lru_cache(maxsize=128)
def _read(name: str, text: str, shared: Shared) -> Topic:
    entries = with_likes(parsed(text), shelves_of(read_topics(shared)))
    return Topic(valid(TopicFile, parsed(text) | entries, Lint(), f"topic {name}"), entries)


def shelves_of(topics: Sequence[Topic], own: Shelves | None = None) -> Shelves:
    every = [*(topic.entries for topic in topics), own or {}]
    return {key: {name: entry for each in every for name, entry in each.get(key, {}).items()} for key in INHERITED}
