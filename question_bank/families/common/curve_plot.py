"""A fitted curve drawn against the straight line."""

from question_bank.families.common.exhibits import line_between, scatter_plot
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Curve, Plot
from question_bank.model.dataset import Dataset
from question_bank.model.formula import cells, formula

_PIECES = 20


def curve_plot(q: Sheet, data: Dataset, curve: str) -> Plot:
    """`curve` is a formula in x and the fitted coefficients."""
    low, high = q["min(x)"], q["max(x)"]
    along = tuple(low + (high - low) * piece / _PIECES for piece in range(_PIECES + 1))
    heights = cells(formula(curve)(q.workings.values | {"x": along}))
    fitted = Curve(
        points=tuple((float(x), float(f"{y:.6g}")) for x, y in zip(along, heights, strict=True)), label="curve"
    )
    line = line_between(low, high, q["intercept"], q["slope"], "line", dashed=True)
    return scatter_plot(data, fitted, line, showing=", with the fitted curve and the least-squares line")
