"""Presenting a question's data, and the tables of its figures."""

from collections.abc import Sequence

from question_bank.datasets.shapes import Shape, Study
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import introduction
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Table
from question_bank.model.dataset import Dataset
from question_bank.model.formula import column_total
from question_bank.model.rounding import Number, decimals_for, for_reading, in_full, settle, to_decimals

_ACROSS = 14
_MOST_ROWS = 60


def present(q: Sheet, shape: Shape, *, plot: bool = True) -> Study:
    """Opens a question with fresh pairs: who recorded them, their table and their scatter plot."""
    study = q.study(shape)
    data = study.dataset
    q.prompt = introduction(q, study)
    q.exhibits += [data_table(data), scatter_plot(data)] if plot else [data_table(data)]
    return study


def give_summary(q: Sheet, **given: tuple[str, float]) -> None:
    """Sets givens from (symbol, value), and shows them in one table."""
    for name, (symbol, value) in given.items():
        q.give(name, symbol, value)
    values = tuple(for_reading(in_full(value)) for _, value in given.values())
    q.exhibits.append(Table(header=tuple(f"${symbol}$" for symbol, _ in given.values()), rows=(values,)))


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
