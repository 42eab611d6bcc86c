"""The plots of a question on paired data."""

from collections.abc import Sequence

from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Curve, Landmark, Plot
from question_bank.model.dataset import Dataset
from question_bank.model.formula import cells, formula
from question_bank.model.rounding import Number, decimal

_CURVE_PIECES = 20


def scatter_plot(data: Dataset, *curves: Curve, landmarks: Sequence[Landmark] = (), showing: str = "") -> Plot:
    return Plot(
        description=f"Scatter plot of {data.y.name} against {data.x.name}{showing}.",
        x_label=data.x.heading,
        y_label=data.y.heading,
        points=tuple(zip(data.x.values, data.y.values, strict=True)),
        curves=curves,
        landmarks=tuple(landmarks),
    )


def line_between(
    low: Number, high: Number, intercept: Number, slope: Number, label: str = "", *, dashed: bool = False
) -> Curve:
    points = tuple((float(x), float(intercept) + float(slope) * float(x)) for x in (low, high))
    return Curve(points=points, label=label, dashed=dashed)


def line_plot(q: Sheet, data: Dataset, at: Number | None = None) -> Plot:
    """The fitted line through the means. It is dashed where it runs beyond the data to reach `at`."""
    low, high, a, b = q["min(x)"], q["max(x)"], q["intercept"], q["slope"]
    curves = [line_between(low, high, a, b)]
    landmarks = [Landmark(x=float(q["mean_x"]), y=float(q["mean_y"]), label="means")]
    if at is not None:
        label = "prediction" if at else "intercept"
        landmarks.append(Landmark(x=float(at), y=float(a + b * decimal(at)), label=label))
        if not low <= at <= high:
            curves.append(line_between(low if at < low else high, at, a, b, dashed=True))
    return scatter_plot(data, *curves, landmarks=landmarks, showing=", with the least-squares line")


def residual_plot(q: Sheet) -> Plot:
    fitted = [float(value) for value in q.column("intercept + slope * x")]
    residuals = map(float, q.column("y - (intercept + slope * x)"))
    return Plot(
        description="Residuals against fitted values, with a line at zero.",
        x_label="Fitted value",
        y_label="Residual",
        points=tuple(zip(fitted, residuals, strict=True)),
        curves=(line_between(min(fitted), max(fitted), 0, 0, dashed=True),),
    )


def curve_plot(q: Sheet, data: Dataset, curve: str) -> Plot:
    """`curve` is a formula in x and the fitted coefficients."""
    low, high = q["min(x)"], q["max(x)"]
    along = tuple(low + (high - low) * piece / _CURVE_PIECES for piece in range(_CURVE_PIECES + 1))
    heights = cells(formula(curve)(q.workings.values | {"x": along}))
    fitted = Curve(
        points=tuple((float(x), float(f"{y:.6g}")) for x, y in zip(along, heights, strict=True)), label="curve"
    )
    line = line_between(low, high, q["intercept"], q["slope"], "line", dashed=True)
    return scatter_plot(data, fitted, line, showing=", with the fitted curve and the least-squares line")
