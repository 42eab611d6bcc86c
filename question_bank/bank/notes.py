"""A topic's revision note."""

from collections.abc import Mapping
from typing import Any, Self

from question_bank.bank.note_plots import plot_of
from question_bank.model.blocks import Plot
from question_bank.model.record import Record


class Note(Record):
    summary: str
    ideas: tuple[str, ...]
    formulas: dict[str, str] = {}
    slips: tuple[str, ...] = ()
    plot: Plot | None = None

    @classmethod
    def of(cls, written: Mapping[str, Any]) -> Self:
        return cls.model_validate({**written, "plot": plot_of(written["plot"]) if "plot" in written else None})
