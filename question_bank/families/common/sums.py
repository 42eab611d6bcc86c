"""The opening working on raw pairs, from deviations or from raw sums, for the same marks."""

from question_bank.families.common.exhibits import working_table
from question_bank.families.sheet import Sheet
from question_bank.model.question import Method

DEVIATIONS = Method(id="deviations", label="Deviations from the means")
RAW_SUMS = Method(id="sums", label="Raw sums")

# Each box of the first method: its twin in the second, the twin's column, and the route from the raw sums.
_TWINS = {
    "mean_x": ("sum_x", {"x": "x"}, "sum_x / n"),
    "mean_y": ("sum_y", {"y": "y"}, "sum_y / n"),
    "sxx": ("sum_xx", {"x^2": "x**2"}, "sum_xx - sum_x**2 / n"),
    "syy": ("sum_yy", {"y^2": "y**2"}, "sum_yy - sum_y**2 / n"),
    "sxy": ("sum_xy", {"xy": "x * y"}, "sum_xy - sum_x * sum_y / n"),
}
_DEVIATION_COLUMNS = {
    "mean_x": {r"x - \bar{x}": "x - mean_x"},
    "mean_y": {r"y - \bar{y}": "y - mean_y"},
    "sxx": {r"(x - \bar{x})^2": "(x - mean_x)**2"},
    "syy": {r"(y - \bar{y})^2": "(y - mean_y)**2"},
    "sxy": {r"(x - \bar{x})(y - \bar{y})": "(x - mean_x) * (y - mean_y)"},
}


def ask_sums(q: Sheet, **marks: float) -> None:
    """`marks` names the boxes wanted, from mean_x, mean_y, sxx, syy and sxy."""
    q.methods = [DEVIATIONS, RAW_SUMS]
    for name, worth in marks.items():
        q.box(name, worth, working=True, method=DEVIATIONS.id)
        q.box(_TWINS[name][0], worth, working=True, method=RAW_SUMS.id)
    work_deviations(q, *marks, method=DEVIATIONS.id)
    columns = {heading: text for name in marks for heading, text in _TWINS[name][1].items()}
    q.explain(working_table(q, columns, caption="The raw sums.", method=RAW_SUMS.id))
    for name in marks:
        q.work(name, route=_TWINS[name][2], method=RAW_SUMS.id)


def work_deviations(q: Sheet, *names: str, method: str | None = None) -> None:
    q.work(*names[:2], method=method)
    columns = {"x": "x", "y": "y"} | {
        heading: text for name in names for heading, text in _DEVIATION_COLUMNS[name].items()
    }
    caption = "Deviations from the means. Each column of deviations adds up to 0, which checks the means."
    q.explain(working_table(q, columns, caption=caption, method=method))
    q.work(*names[2:], method=method)
