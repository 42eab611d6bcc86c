"""The opening working on raw pairs, from deviations or from raw sums, for the same marks."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from question_bank.errors import InputError


class _Working(NamedTuple):
    deviations: tuple[str, str]
    """A heading in LaTeX, and the formula of its column."""
    twin: str
    """The box that takes its place when working from raw sums."""
    raw: tuple[str, str]


_WORKINGS = {
    "mean_x": _Working((r"x - \bar{x}", "x - mean_x"), "sum_x", ("x", "x")),
    "mean_y": _Working((r"y - \bar{y}", "y - mean_y"), "sum_y", ("y", "y")),
    "sxx": _Working((r"(x - \bar{x})^2", "(x - mean_x)^2"), "sum_xx", ("x^2", "x^2")),
    "syy": _Working((r"(y - \bar{y})^2", "(y - mean_y)^2"), "sum_yy", ("y^2", "y^2")),
    "sxy": _Working((r"(x - \bar{x})(y - \bar{y})", "(x - mean_x) * (y - mean_y)"), "sum_xy", ("xy", "x * y")),
}


def sums(marks: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Its parts, as a file would write them. `marks` names the boxes that are wanted."""
    if not marks or not marks.keys() <= _WORKINGS.keys():
        raise InputError(f"The recipe sums has marks for some of: {', '.join(_WORKINGS)}.")
    names, workings = list(marks), [_WORKINGS[name] for name in marks]
    caption = "Deviations from the means. Each column of deviations adds up to 0, which checks the means."
    deviations = _table(caption, [("x", "x"), ("y", "y"), *(working.deviations for working in workings)])
    solution = [
        *(block | {"method": "deviations"} for block in ({"work": names[:2]}, deviations, {"work": names[2:]})),
        _table("The raw sums.", [working.raw for working in workings]) | {"method": "sums"},
        {"work": names, "formula": 2, "method": "sums"},
    ]
    for name, working in zip(names, workings, strict=True):
        box = {"marks": marks[name], "working": True, "worked": False}
        yield box | {"name": name, "method": "deviations", "explain": solution if name == names[0] else []}
        yield box | {"name": working.twin, "method": "sums"}


def _table(caption: str, columns: list[tuple[str, str]]) -> dict[str, Any]:
    return {"caption": caption, "totals": True, "columns": {f"${head}$": f"{{{text}}}" for head, text in columns}}
