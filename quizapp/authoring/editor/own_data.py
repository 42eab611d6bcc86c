"""The boxes for a teacher's own data."""

from collections.abc import Callable, Mapping
from functools import partial

from question_bank import Dataset
from question_bank.authoring.inheriting import table_in
from question_bank.authoring.record import Raw
from question_bank.recipes.catalogue import SHAPES
from quizapp.authoring.editor.controls import NEEDED, Action, Box, Group, box
from quizapp.authoring.editor.exhibits import add_exhibit, remove_exhibit
from quizapp.authoring.editor.typed import NUMBER, PLAIN, VALUES

SavedData = Mapping[str, Callable[[], Dataset]]
"""A teacher's datasets by title, each read only if it is chosen."""

_VARY = {
    "no": "The same for everyone",
    "nudge": "Nudged a little for each student",
    "sample": "Some of the rows for each student",
}
_COLUMNS = {"xy": "Type paired data", "x": "Type one column"}
_LONGEST_TO_WORK_BY_HAND, _USUAL_SAMPLE = 30, 8


def data_group(raw: Raw, saved: SavedData) -> Group | None:
    """None for a question whose ready-made data cannot be replaced."""
    ready_made = table_in(raw, "data")
    recipe = SHAPES.get(str(ready_made.get("shape")))
    if "data" in raw and not (recipe and "".join(recipe.columns) in _COLUMNS and not ready_made.get("hidden")):
        return None
    takes = ["".join(recipe.columns)] if recipe else list(_COLUMNS)
    offered = saved if "xy" in takes else {}
    fills = [Action(f"Use {title}", partial(_use_saved, raw, read), stays=True) for title, read in offered.items()]
    if not (own := table_in(raw, "dataset")):
        adds = [Action(_COLUMNS[columns], partial(_start_data, raw, columns)) for columns in takes]
        advice = (
            "Your own data takes the place of what is drawn." if recipe else "Formulas know its columns as x and y."
        )
        return Group("data", "Your own data", adds=[*adds, *fills], help=advice)
    columns = [
        Group(
            name,
            f"The column {name}",
            [
                box(column, "name", "What it measures", PLAIN, needed=True),
                box(column, "unit", "Unit", PLAIN),
                _values_box(column),
            ],
        )
        for name in "xy"
        if (column := table_in(own, name))
    ]
    boxes = [
        Box("For each student", str(own.get("vary", "no")), lambda chosen: own.update(vary=chosen), choices=_VARY),
        _rows_box(own),
    ]
    return Group("data", "Your own data", boxes, columns, fills, remove=Action("Remove", partial(_remove_data, raw)))


def _rows_box(own: Raw) -> Box:
    is_sample = own.get("vary") == "sample"
    made = box(own, "rows", "How many rows", NUMBER, help="If each student gets only some.")
    rows, values = own.get("rows"), table_in(own, "x").get("values")
    if is_sample and not made.value:
        made.problem = NEEDED
    elif is_sample and isinstance(rows, int) and isinstance(values, list) and 0 < len(values) <= rows:
        made.problem = f"The data has {len(values)} rows, so a sample must have fewer."
    return made


def _values_box(column: Raw) -> Box:
    made = box(column, "values", "Values", VALUES, needed=True, lines=1, help="Type them, or paste a column.")
    if made.value and not isinstance(column["values"], list):
        made.problem = "Give numbers only, with spaces or new lines between them."
    return made


def _start_data(raw: Raw, columns: str) -> None:
    listed = {f"{{{name}.heading}}": f"{{{name}}}" for name in columns}
    if "data" not in raw and "dataset" not in raw:
        add_exhibit(raw, "table", {"columns": listed})
    # One column may give way to pairs, and students must then be shown both.
    for lists in _tables_of_data(raw).values():
        lists.update({heading: values for heading, values in listed.items() if values not in lists.values()})
    # What each student gets of the data is the teacher's choice, and outlasts the data.
    raw["dataset"] = table_in(raw, "dataset") | {name: {"name": "", "values": []} for name in columns}


def _remove_data(raw: Raw) -> None:
    for name in _tables_of_data(raw):
        remove_exhibit(raw, "table", name)
    del raw["dataset"]


def _tables_of_data(raw: Raw) -> dict[str, Raw]:
    """The columns of each table that lists the teacher's data and nothing else. Ready-made data has its own."""
    if "data" in raw or "dataset" not in raw:
        return {}
    tables, whole = table_in(raw, "table"), [f"{{{name}}}" for name in "xy" if name in table_in(raw, "dataset")]
    every = {name: table_in(table_in(tables, name), "columns") for name in tables}
    return {name: lists for name, lists in every.items() if list(lists.values()) == whole}


def _use_saved(raw: Raw, read: Callable[[], Dataset]) -> None:
    data = read()
    _start_data(raw, "xy")
    for name, column in (("x", data.x), ("y", data.y)):
        raw["dataset"][name] = {key: value for key, value in column.to_json().items() if value}
    if data.n > _LONGEST_TO_WORK_BY_HAND and "vary" not in raw["dataset"]:
        raw["dataset"] |= {"vary": "sample", "rows": raw["dataset"].get("rows", _USUAL_SAMPLE)}
