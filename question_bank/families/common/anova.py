"""The ANOVA table of a simple regression: as boxes, as a solution, and the tables of critical values."""

from collections.abc import Callable, Collection

from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Table
from question_bank.model.markup import latex_number
from question_bank.model.question import Slot
from question_bank.model.rounding import shown, typed
from question_bank.stats.distributions import critical_f, critical_t

_HEADER = ("Source", "SS", "df", "MS", "$F$")
_LAYOUT = {
    "Regression": ("ss_regression", "df_regression", "ms_regression", "f"),
    "Residual": ("ss_residual", "df_residual", "ms_residual", ""),
    "Total": ("ss_total", "df_total", "", ""),
}
CELLS = tuple(name for row in _LAYOUT.values() for name in row if name)
P_OF_T = "p_of_t(t, df_residual)"
P_OF_F = "p_of_t(sqrt(f), df_residual)"
HYPOTHESIS = r"$H_0{:}\ \beta_1 = 0$"


def ask_anova(q: Sheet, marks: float, blanks: Collection[str] = CELLS) -> None:
    def cell(name: str) -> str | Slot:
        return q.box(name, marks / len(blanks)) if name in blanks else q.shown(name)

    q.grid(_HEADER, [(source, *(cell(name) if name else "" for name in row)) for source, row in _LAYOUT.items()])


def anova_table(q: Sheet) -> Table:
    rows = tuple((source, *(q.shown(name) if name else "" for name in row)) for source, row in _LAYOUT.items())
    return Table(caption="Analysis of variance.", header=_HEADER, rows=rows, row_headings=True)


def work_anova(q: Sheet) -> None:
    q.work("ss_total", "ss_regression", "ss_residual", "df_residual", "ms_residual", "f")
    q.explain(anova_table(q))


def check_t_squared(q: Sheet) -> None:
    q.work("se_slope", "t")
    t = latex_number(typed(q["t"], max(4, 3 - q["t"].adjusted())))
    q.check(f"$t^2 = ({t})^2 \\approx {latex_number(typed(q['f']))} = F$")


def check_r_squared(q: Sheet) -> None:
    q.check(f"$r^2 = ({typed(q['pearson_r'], 5)})^2 \\approx {latex_number(typed(q['r_squared']))} = R^2$")


def _critical_values(q: Sheet, df: int, caption: str, heading: str, value: Callable[[int], float]) -> Table:
    """An extract around `df`, at a random offset so that it does not give the degrees of freedom away."""
    first = max(1, df - q.draw.whole(1, 3))
    span = range(first, first + 6)
    rows = ((heading, *map(str, span)), ("Critical value", *(shown(value(each), 2) for each in span)))
    return Table(caption=caption, rows=rows, row_headings=True)


def f_table(q: Sheet) -> Table:
    caption = "Upper 5% points of $F$ with 1 degree of freedom in the numerator."
    return _critical_values(q, int(q["df_residual"]), caption, "Denominator df", lambda df: critical_f(1, df))


def t_table(q: Sheet) -> Table:
    return _critical_values(q, int(q["df_residual"]), "Two-sided 5% points of $t$.", "df", critical_t)


def compare_with_critical_f(q: Sheet) -> None:
    """Drawn data stays clear of the critical value, so that rounding never decides the test."""
    df, f = int(q["df_residual"]), float(q["f"])
    critical = critical_f(1, df)
    q.prefer(abs(f / critical - 1) > 0.1)
    q.explain(
        f"With 1 and {df} degrees of freedom the critical value is {shown(critical, 2)}, "
        f"and $F = {latex_number(typed(q['f']))}$ is {'above' if f > critical else 'below'} it."
    )
