"""The opening sentence, tables and plots of a question on paired data."""

from collections.abc import Sequence

from question_bank.datasets.shapes import Shape, Study
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Curve, Landmark, Plot, Table
from question_bank.model.dataset import Dataset, Names
from question_bank.model.formula import column_total
from question_bank.model.markup import latex_number, literal
from question_bank.model.rounding import (
    Number,
    decimal,
    decimals_for,
    for_reading,
    in_full,
    plain,
    settle,
    to_decimals,
    to_figures,
    typed,
)

_ACROSS = 14
_MOST_ROWS = 60


def present(q: Sheet, shape: Shape, *, plot: bool = True) -> Study:
    """Opens a question with fresh pairs: who recorded them, their table and their scatter plot."""
    study = q.study(shape)
    data = study.dataset
    q.prompt = introduction(q, study)
    q.exhibits += [data_table(data), scatter_plot(data)] if plot else [data_table(data)]
    return study


def introduction(q: Sheet, study: Study) -> str:
    data, scenario = study.dataset, study.scenario
    measured = f"{described(data.x, 'x')} and {described(data.y, 'y')}"
    if not scenario:
        return f"The table gives {data.n} pairs of {measured}."
    return f"{somebody(q, scenario.who)} recorded {measured} for {data.n} {scenario.items}."


def somebody(q: Sheet, who: str) -> str:
    return f"{literal(q.draw.name())}, {who},"


def give_summary(q: Sheet, **given: tuple[str, float]) -> None:
    """Sets givens from (symbol, value), and shows them in one table."""
    for name, (symbol, value) in given.items():
        q.give(name, symbol, value)
    values = tuple(for_reading(in_full(value)) for _, value in given.values())
    q.exhibits.append(Table(header=tuple(f"${symbol}$" for symbol, _ in given.values()), rows=(values,)))


def three_figures(value: Number) -> float:
    """A figure as a question would state it."""
    return plain(to_figures(decimal(value), 3))


def described(names: Names, symbol: str) -> str:
    return f"{names} (${symbol}$, in {names.units})" if names.unit else f"{names} (${symbol}$)"


def figures(values: Sequence[Number], at_most: int = 6) -> list[str]:
    """A column to the same number of decimals throughout."""
    exact = [settle(value).normalize() for value in values]
    if not all(-6 < value.adjusted() < 15 for value in exact):
        return [for_reading(in_full(value, at_most)) for value in exact]
    decimals = max(0, *(-int(value.as_tuple().exponent) for value in exact))
    decimals = min(decimals, decimals_for(max(map(abs, exact))) + at_most - 2)
    return [f"{to_decimals(value, decimals):zf}".replace("-", "−") for value in exact]


def data_table(data: Dataset) -> Table:
    x, y = (figures(variable.values, at_most=20) for variable in (data.x, data.y))
    if data.n > _ACROSS:
        return Table(header=("$x$", "$y$"), rows=tuple(zip(x, y, strict=True)))
    return Table(rows=(("$x$", *x), ("$y$", *y)), row_headings=True)


def working_table(q: Sheet, columns: dict[str, str], *, caption: str, method: str | None = None) -> Table:
    """`columns` maps each heading, in LaTeX, to its formula. The last row has the totals."""
    worked = [q.column(text) for text in columns.values()]
    shown = [figures([*column[:_MOST_ROWS], column_total(column)]) for column in worked]
    *rows, totals = zip(*shown, strict=True)
    cut = f" The first {_MOST_ROWS} rows are shown, and the totals are of all." if len(worked[0]) > _MOST_ROWS else ""
    header = tuple(f"${heading}$" for heading in columns)
    return Table(caption=caption + cut, header=header, rows=tuple(rows), totals=totals, method=method)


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


def equation(intercept: Number, *terms: tuple[Number, str], left: str = r"\hat{y}") -> str:
    """Such as ŷ = 2.2 − 0.6x, as markup."""
    right = "".join(
        f" {'-' if size < 0 else '+'} {latex_number(typed(size).lstrip('-'))}{symbol}" for size, symbol in terms
    )
    return f"${left} = {latex_number(typed(intercept))}{right}$"


def fitted_equation(q: Sheet) -> str:
    return equation(q["intercept"], (q["slope"], "x"))
