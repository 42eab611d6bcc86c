"""The formula sheet and the revision notes."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from question_bank.model.blocks import Plot
from question_bank.model.record import Record
from question_bank.notes.plots import plot_of


class Note(Record):
    summary: str
    ideas: tuple[str, ...]
    formulas: dict[str, str]
    slips: tuple[str, ...]
    plot: Plot


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


def formula_sheet() -> dict[str, dict[str, str]]:
    """Under each heading, each formula's name and its LaTeX."""
    return _read("formulas")


@cache
def revision_notes() -> dict[str, Note]:
    """By topic."""
    return {topic: Note(**note | {"plot": plot_of(note["plot"])}) for topic, note in _read("topics").items()}
