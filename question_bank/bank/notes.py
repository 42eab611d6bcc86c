"""A topic's revision note. Its plot is written as a family's is, so every line and figure comes from its data."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import TypeAdapter

from question_bank.authoring.data_names import data_names
from question_bank.authoring.lint import valid
from question_bank.model.blocks import Plot
from question_bank.model.dataset import Dataset
from question_bank.model.record import Record
from question_bank.recipes.draw import Draw
from question_bank.recipes.study import PairsRecipe, Study
from question_bank.writing.definitions import GivenEntry
from question_bank.writing.expressions import Lint
from question_bank.writing.plots import PlotEntry
from question_bank.writing.scope import Scope


class Note(Record):
    summary: str
    ideas: tuple[str, ...]
    formulas: dict[str, str] = {}
    slips: tuple[str, ...] = ()
    plot: Plot | None = None

    @classmethod
    def of(cls, written: Mapping[str, Any]) -> Self:
        plot = _plot(written["plot"], written.get("given", {})) if "plot" in written else None
        return cls.model_validate({**written, "plot": plot})


def _plot(written: dict[str, Any], given: Mapping[str, Any]) -> Plot:
    scope = Scope(Draw(0, ""), {}, None, lenient=True)
    scope.definitions = data_names(PairsRecipe, ()) | TypeAdapter(dict[str, GivenEntry]).validate_python(
        given, context=Lint()
    )
    if given.keys() >= {"x", "y"}:
        scope["data"] = Study(Dataset.from_json({name: {"name": name, "values": given[name]} for name in "xy"}))
    return valid(PlotEntry, written, Lint(), "note").value(scope)
