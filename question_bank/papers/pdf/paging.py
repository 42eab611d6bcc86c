"""Sharing a question's sections among pages. Heights are estimates in mm, as measuring in Typst doubles the time."""

from typing import Any

Drawn = dict[str, Any]
_LINE, _LETTERS_A_LINE = 5.2, 88
# What fits on a Letter page, which is the shorter, given that the estimates run high.
_PAGE = 250


def in_pages(opening: Drawn, sections: list[Drawn]) -> list[Drawn]:
    """A page that is nearly `full` starts afresh and may run on, so that a low estimate loses nothing."""
    pages: list[list[Drawn]] = [[]]
    heights = [_text(opening["prompt"]) + _exhibits(opening["exhibits"]) + 10]
    for section in sections:
        if heights[-1] + _section(section) > _PAGE:
            pages.append([])
            heights.append(10 + _exhibits(opening["repeated"]))
        pages[-1].append(section | {"runs_on": _section(section) > 0.75 * _PAGE})
        heights[-1] += _section(section)
    return [{"sections": page, "full": height > 0.75 * _PAGE} for page, height in zip(pages, heights, strict=True)]


def _text(runs: list[Any]) -> float:
    letters = sum(len(run) if isinstance(run, str) else len(run[0]) // 4 for run in runs)
    return _LINE * -(-letters // _LETTERS_A_LINE)


def _exhibits(exhibits: list[Drawn]) -> float:
    return sum(5 + _exhibit(each) for each in exhibits)


def _exhibit(exhibit: Drawn) -> float:
    if exhibit["kind"] == "picture":
        return float(exhibit["height"])
    if exhibit["kind"] == "plot":
        return float(exhibit["zoom"] * 57 + 4 * (len(exhibit["titles"][0]) // 50))
    return 6 * int(exhibit.get("row_count", 0)) + _text(exhibit.get("text") or exhibit["caption"])


def _section(section: Drawn) -> float:
    grids = sum(10 + 7.2 * count for grid in section["grids"] for count in grid["row_counts"])
    answers = sum(
        2 + _text([*part["label"], part.get("unit", "")]) + part["height"] + sum(_text(o) for _, o in part["options"])
        for part in section["parts"]
    )
    return float(4 + _text(section["prompt"]) + _exhibits(section["exhibits"]) + grids + section["room"] + answers)
